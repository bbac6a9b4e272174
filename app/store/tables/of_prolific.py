"""Prolific's side of a study."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from causelab.store.tables.base import metadata

# A study as Prolific has it. Money is in pence or cents.
prolific_listings = Table(
    "prolific_listings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("study_id", ForeignKey("studies.id"), nullable=False, index=True),
    Column("created_at", Double, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("status", "url", "currency", "workspace", "trouble")),
    *(Column(name, Integer, nullable=False) for name in ("places", "reward", "limit_minutes")),
    *(Column(name, Double, nullable=False) for name in ("synced_at", "due_at", "keys_until")),
    Column("signed", Boolean, nullable=False),
    Column("public_keys", JSON, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("project", "wallet")),
    *(Column(name, JSON, nullable=False) for name in ("filters", "rules")),
)

prolific_submissions = Table(
    "prolific_submissions",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("person", "status", "code", "listing", "asked")),
    Column("seconds", Integer),
    Column("timed_out", Boolean, nullable=False),
)

prolific_payments = Table(
    "prolific_payments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("study_id", ForeignKey("studies.id"), nullable=False, index=True),
    *(Column(name, Text, nullable=False) for name in ("quote", "state", "listing")),
    Column("total", BigInteger, nullable=False),
    Column("at", Double, nullable=False),
    Column("lines", JSON, nullable=False),
)

# A row is written before its bonus is sent, so that none is sent twice.
prolific_ledger = Table(
    "prolific_ledger",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("person", "purpose")),
    Column("part", Integer, primary_key=True),
    Column("submission", Text, nullable=False),
    Column("amount", Integer, nullable=False),
    *(Column(name, Text, nullable=False) for name in ("state", "payment")),
    Column("unsure", Boolean, nullable=False),
)

prolific_attempts = Table(
    "prolific_attempts",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("kind", "target")),
    *(Column(name, Text, nullable=False) for name in ("state", "actor")),
    *(Column(name, Double, nullable=False) for name in ("began_at", "changed_at")),
    Column("facts", JSON, nullable=False),
)

demographics = Table(
    "demographics",
    metadata,
    Column("run_id", ForeignKey("runs.id"), primary_key=True),
    Column("facts", JSON, nullable=False),
)
