import os
from contextlib import closing
from random import Random

import psycopg
import pytest
from sqlalchemy import select, text

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.runs import review, upkeep
from causelab.store import events, sqlite_file
from causelab.store.events import StoredEvent
from causelab.store.tables import runs
from tests.support import both_databases
from tests.support.databases import files_holding
from tests.support.people import consent
from tests.support.server import free_port
from tests.support.studies import opened


def say(conn, run, seq, words):
    events.append(conn, StoredEvent(run.id, 1, seq, seq, "answer", 0, False, 0, 0, f'"{words}"'))


def talkative_people(lab):
    """Their events arrive mixed, so SQLite splits pages and moves rows. Returns 40 of them."""
    study, rng = opened(lab, target=100), Random(1)
    people = [consent(lab, study) for _ in range(60)]
    with lab.db.write() as conn:
        for seq in range(30):
            for run in rng.sample(people, len(people)):
                say(conn, run, seq, f"said by {run.participant} " * rng.choice([1, 2, 5, 9, 100]))
    return rng.sample(people, 40)


def test_erased_answers_leave_a_small_sqlite_file_at_once(lab):
    for run in talkative_people(lab):
        assert files_holding(lab.home, f"said by {run.participant}")
        review.erase(lab, run.id, "test")
        assert files_holding(lab.home, f"said by {run.participant}") == []


def test_the_last_traces_leave_a_large_sqlite_file_once_nobody_is_taking_part(lab, monkeypatch):
    monkeypatch.setattr(sqlite_file, "QUICKLY_REBUILT_BYTES", 0)
    people = talkative_people(lab)
    for run in people:
        review.erase(lab, run.id, "test")
    upkeep.finish_erasures(lab)
    assert lab.db.file.needs_rebuild
    monkeypatch.setattr(upkeep, "QUIET_SECONDS", 0)
    upkeep.finish_erasures(lab)
    assert files_holding(lab.home, "\n".join(f"said by {run.participant}" for run in people)) == []


def test_an_erasure_during_an_export_leaves_the_files_when_the_export_ends(lab):
    run = consent(lab, opened(lab))
    with lab.db.write() as conn:
        say(conn, run, 0, "a private matter")
    with lab.db.read() as export:
        export.execute(select(runs)).all()
        review.erase(lab, run.id, "test")
        assert len(events.of_runs(export, [run.id])) == 1
    assert files_holding(lab.home, "a private matter") == []


def test_only_their_owner_can_read_a_labs_files(tmp_path):
    before = os.umask(0)
    try:
        with closing(Lab({"CAUSELAB_HOME": str(tmp_path)})) as lab:
            assert lab.secret
            review.erase(lab, consent(lab, opened(lab)).id, "test")
            modes = {path.name: path.stat().st_mode & 0o077 for path in tmp_path.iterdir()}
    finally:
        os.umask(before)
    assert {"causelab.db", "causelab.db-wal", "secret", "erasures"} <= modes.keys()
    assert set(modes.values()) == {0}


@pytest.mark.parametrize("name", ["50% of a lab", "what?", "a#b", "läb"])
def test_the_home_folder_may_have_any_name(tmp_path, name):
    Lab({"CAUSELAB_HOME": str(tmp_path / name)}).close()
    assert [path.parent.name for path in tmp_path.rglob("*.db")] == [name]


@both_databases
def test_commits_wait_for_the_disk_whatever_the_databases_default(lab, database, postgres):
    if database == "postgresql":
        with psycopg.connect(postgres.url(), autocommit=True) as conn:
            conn.execute(f"ALTER DATABASE {lab.db.engine.url.database} SET synchronous_commit = off")
        lab.close()
    question, full = ("PRAGMA synchronous", 2) if database == "sqlite" else ("SHOW synchronous_commit", "on")
    with lab.db.write() as conn:
        assert conn.scalar(text(question)) == full


@pytest.mark.parametrize("database", ["postgresql"])
def test_machines_that_share_a_database_share_their_secret(lab, environment, tmp_path):
    with closing(Lab(environment | {"CAUSELAB_HOME": str(tmp_path / "other")})) as other:
        assert len(lab.secret) == 64
        assert other.secret == lab.secret


def test_a_database_that_cannot_be_opened_is_named_without_its_password(tmp_path, caplog):
    (tmp_path / "causelab.db").write_text("Not a database. " * 100)
    with pytest.raises(UserError, match=r"causelab\.db.*not a database"):
        Lab({"CAUSELAB_HOME": str(tmp_path)})
    address = f"postgresql://lab:hunter2@127.0.0.1:{free_port()}/lab"
    with pytest.raises(UserError, match="Connection refused") as refused:
        Lab({"CAUSELAB_HOME": str(tmp_path), "DATABASE_URL": address})
    assert "hunter2" not in str(refused.value) + caplog.text
