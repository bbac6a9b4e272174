"""A ledger by person and purpose, requests to Prolific with their outcomes, and unconfirmed runs."""

from collections import Counter

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

OLD_TOP_UP = ":top-up:"


def upgrade() -> None:
    for table, name in [
        ("runs", "unconfirmed"),
        ("prolific_listings", "project"),
        ("prolific_listings", "wallet"),
        ("prolific_payments", "listing"),
    ]:
        op.add_column(table, sa.Column(name, sa.Text(), nullable=False, server_default=""))
    for name, empty in [("filters", "[]"), ("rules", "{}")]:
        op.add_column("prolific_listings", sa.Column(name, sa.JSON(), nullable=False, server_default=empty))
    op.add_column(
        "prolific_submissions",
        sa.Column("timed_out", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.execute("UPDATE prolific_submissions SET timed_out = (status = 'TIMED OUT')")
    op.create_table(
        "prolific_attempts",
        sa.Column("study_id", sa.Integer(), sa.ForeignKey("studies.id"), primary_key=True),
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("target", sa.Text(), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("actor", sa.Text(), nullable=False),
        sa.Column("began_at", sa.Double(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
    )
    ledger = op.create_table(
        "prolific_ledger",
        sa.Column("study_id", sa.Integer(), sa.ForeignKey("studies.id"), primary_key=True),
        sa.Column("person", sa.Text(), primary_key=True),
        sa.Column("purpose", sa.Text(), primary_key=True),
        sa.Column("part", sa.Integer(), primary_key=True),
        sa.Column("submission", sa.Text(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("payment", sa.Text(), nullable=False),
        sa.Column("unsure", sa.Boolean(), nullable=False),
    )
    # "paid" meant that Prolific had accepted the call. The next sync reads these back.
    op.execute("UPDATE prolific_payments SET state = 'accepted' WHERE state = 'paid'")
    op.execute("UPDATE prolific_listings SET due_at = 0")
    # An approval that was never applied is proposed again.
    op.execute("UPDATE prolific_submissions SET asked = '' WHERE asked = 'approve'")
    op.bulk_insert(ledger, _ledger())
    _name_people_in_payments()
    op.drop_table("prolific_bonuses")


def _purpose(label: str) -> tuple[str, int]:
    return ("top up", int(label.removeprefix(OLD_TOP_UP))) if label.startswith(OLD_TOP_UP) else (label, 0)


def _ledger() -> list[dict[str, object]]:
    query = """
        SELECT b.study_id, s.person, b.label, b.submission, b.amount, p.state, p.id, s.status, l.reward,
            s.timed_out OR (l.limit_minutes > 0 AND s.seconds >= 60 * l.limit_minutes) AS late
        FROM prolific_bonuses b
        JOIN prolific_payments p ON p.id = b.payment_id
        JOIN prolific_submissions s ON s.study_id = b.study_id AND s.id = b.submission
        LEFT JOIN prolific_listings l ON l.id = s.listing
        ORDER BY p.at, b.submission, b.label
    """
    old = op.get_bind().execute(sa.text(query)).all()
    sums: Counter[tuple[int, str]] = Counter()
    for row in old:
        sums[row.study_id, row.submission] += row.amount
    whole = [row for row in old if row.late or row.amount >= (row.reward or 0)]
    rewarded = {(row.study_id, row.submission) for row in whole if row.label == "reward"}
    new: dict[tuple[int, str, str, int], dict[str, object]] = {}
    for row in old:
        (purpose, part), own = _purpose(row.label), (row.study_id, row.submission)
        if purpose == "reward" and own not in rewarded:
            purpose = "reward bonus"
        # Whether such a bonus was meant as the reward, only the lab can say.
        large = 0 < (row.reward or 0) <= sums[own] if row.late else row.amount == row.reward
        unsure = large and row.status in ("TIMED OUT", "AWAITING REVIEW") and own not in rewarded
        while (key := (row.study_id, row.person, purpose, part)) in new:
            part += 1
        new[key] = dict(zip(("study_id", "person", "purpose", "part"), key, strict=True))
        new[key] |= {
            "submission": row.submission,
            "amount": row.amount,
            "state": row.state,
            "payment": row.id,
            "unsure": unsure,
        }
    return list(new.values())


def _name_people_in_payments() -> None:
    conn = op.get_bind()
    query = "SELECT study_id, id, person, listing FROM prolific_submissions"
    known = {(row.study_id, row.id): row for row in conn.execute(sa.text(query))}
    payments = sa.table(
        "prolific_payments", *map(sa.column, ("id", "study_id", "listing")), sa.column("lines", sa.JSON())
    )
    for row in conn.execute(sa.select(payments)).all():
        lines = [
            [known[row.study_id, to].person, *_purpose(label), to, amount]
            for to, label, amount, _ in row.lines
        ]
        listing = known[row.study_id, row.lines[0][0]].listing
        conn.execute(sa.update(payments).where(payments.c.id == row.id).values(lines=lines, listing=listing))
