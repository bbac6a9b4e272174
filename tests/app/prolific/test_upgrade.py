"""The bonuses that revision 0003 stored, by submission and label, become accounts."""

import json
from contextlib import closing

import pytest
from sqlalchemy import text

from causelab.lab import Lab
from causelab.store.database import Database
from causelab.store.prolific import ledger, payments, submissions
from tests.support import both_databases
from tests.support.databases import migrate_to

PEOPLE = {"s1": "ann", "s2": "ann", "s3": "late", "s4": "named", "s5": "waiting"}
STATUSES = ["APPROVED", "APPROVED", "TIMED OUT", "TIMED OUT", "AWAITING REVIEW"]
PAYMENTS = {
    "b1": ("paid", [["s1", "speed", 50, 0], ["s2", "speed", 50, 0], ["s3", "speed", 80, 0]]),
    "b2": ("sent", [["s1", ":top-up:20", 30, 0]]),
    "b3": ("paid", [["s5", "reward", 20, 0], ["s4", "reward", 80, 0]]),
    "b4": ("unpaid", [["s1", "failed", 10, 0]]),
}


@pytest.fixture
def environment(database, tmp_path, request):
    address = f"sqlite:///{tmp_path}/old.db"
    if database == "postgresql":
        address = request.getfixturevalue("postgres").new_database()
    with closing(Database(address)) as db, db.write() as conn:
        migrate_to(conn, "0003")

        def add(table, **row):
            conn.execute(text(f"INSERT INTO {table} ({', '.join(row)}) VALUES (:{', :'.join(row)})"), row)

        conn.execute(text("INSERT INTO studies VALUES (1, 'old', 'draft', '', NULL, '{}', 'key', 0)"))
        times = dict.fromkeys(("created_at", "synced_at", "due_at", "keys_until", "limit_minutes"), 9)
        texts = dict.fromkeys(("status", "url", "workspace", "trouble"), "") | {
            "currency": "GBP",
            "public_keys": "[]",
        }
        add("prolific_listings", id="l", study_id=1, places=5, reward=80, signed=False, **times, **texts)
        for (key, person), status in zip(PEOPLE.items(), STATUSES, strict=True):
            asked = "approve" if person == "waiting" else ""
            add(
                "prolific_submissions",
                study_id=1,
                id=key,
                person=person,
                status=status,
                code="",
                listing="l",
                asked=asked,
            )
        for at, (key, (state, lines)) in enumerate(PAYMENTS.items()):
            add(
                "prolific_payments",
                id=key,
                study_id=1,
                quote=key,
                state=state,
                total=1,
                at=at,
                lines=json.dumps(lines),
            )
            for to, label, amount, _ in lines if state != "unpaid" else ():
                add("prolific_bonuses", study_id=1, submission=to, label=label, amount=amount, payment_id=key)
    return {"CAUSELAB_HOME": str(tmp_path / "home"), "DATABASE_URL": address}


@both_databases
def test_every_bonus_is_kept_and_one_that_may_be_the_reward_is_marked(environment):
    with closing(Lab(environment)) as lab, lab.db.read() as conn:
        assert ledger.of_study(conn, 1) == [
            ("ann", "speed", 0, "s1", 50, "accepted", "b1", False),
            ("ann", "speed", 1, "s2", 50, "accepted", "b1", False),
            ("ann", "top up", 20, "s1", 30, "sent", "b2", False),
            ("late", "speed", 0, "s3", 80, "accepted", "b1", True),
            ("named", "reward", 0, "s4", 80, "accepted", "b3", False),
            ("waiting", "reward bonus", 0, "s5", 20, "accepted", "b3", False),
        ]
        assert [(each.state, each.currency, each.lines[-1][:5]) for each in payments.of_study(conn, 1)] == [
            ("accepted", "GBP", ("late", "speed", 0, "s3", 80)),
            ("sent", "GBP", ("ann", "top up", 20, "s1", 30)),
            ("accepted", "GBP", ("named", "reward", 0, "s4", 80)),
            ("unpaid", "GBP", ("ann", "failed", 0, "s1", 10)),
        ]
        assert submissions.of_study(conn, 1)["s5"].asked == ""
