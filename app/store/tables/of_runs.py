"""Runs, their plans and events, and how full each cell is."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
    text,
)

from causelab.store.tables.base import metadata

_SEATED = text("seat IS NOT NULL")

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("token", Text, nullable=False, unique=True),
    Column("participant", Text, nullable=False, unique=True),
    Column("study_id", ForeignKey("studies.id"), nullable=False),
    Column("version_id", ForeignKey("versions.id"), nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("cell", Integer, nullable=False),
    Column("condition", Text, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("gate", Integer, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("status", Text, nullable=False),
    Column("answered", Text, nullable=False),
    Column("last_step", Text),
    Column("tries", JSON, nullable=False),
    Column("wrong", Integer),
    Column("flags", JSON, nullable=False),
    Column("event_count", Integer, nullable=False),
    Column("event_bytes", Integer, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("lease_until", Double),
    Column("finished_at", Double),
    Column("excluded", Text),
    Column("returned", Boolean, nullable=False),
    Column("erased", Boolean, nullable=False),
    Column("counted", Boolean, nullable=False),
    Column("lease_bound", Double),
    Column("unconfirmed", Text, nullable=False),
    Column("seat", Integer),
    Column("bonus", Integer, nullable=False),
    Column("decided", JSON, nullable=False),
    Index(
        "ix_runs_seats", "study_id", "mode", "cell", "seat", sqlite_where=_SEATED, postgresql_where=_SEATED
    ),
    Index(None, "study_id", "mode", "id"),
    Index(None, "study_id", "mode", "lease_bound"),
    sqlite_autoincrement=True,
)

plans = Table(
    "plans",
    metadata,
    Column("run_id", ForeignKey("runs.id"), primary_key=True),
    Column("step_keys", Text, nullable=False),
    Column("shown", LargeBinary, nullable=False),
)

events = Table(
    "events",
    metadata,
    Column("run_id", ForeignKey("runs.id"), primary_key=True),
    Column("load", BigInteger, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("step", Integer),
    Column("stands", Boolean, nullable=False),
    Column("at_ms", Double, nullable=False),
    Column("received_at", Double, nullable=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

identities = Table(
    "identities",
    metadata,
    Column("run_id", ForeignKey("runs.id"), primary_key=True),
    Column("study_id", ForeignKey("studies.id"), nullable=False),
    Column("mode", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("person", Text, nullable=False),
    Column("session", Text, nullable=False),
    Column("recruiter_study", Text),
    UniqueConstraint("person", "study_id", "mode"),
)

# How many runs have begun, and how many count, in each cell. Kept by `runs`, to spare enrolment a count.
fills = Table(
    "fills",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    Column("mode", Text, primary_key=True),
    Column("fingerprint", Text, primary_key=True),
    Column("cell", Integer, primary_key=True),
    Column("counted", Integer, nullable=False),
    Column("begun", Integer, nullable=False),
)

# People who left or were turned away before they had a run.
turnaways = Table(
    "turnaways",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    Column("mode", Text, primary_key=True),
    Column("reason", Text, primary_key=True),
    Column("people", Integer, nullable=False),
)

# The random keys of the consent pages that `turnaways` has counted. They name nobody.
ended_visits = Table(
    "ended_visits",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    Column("visit", Text, primary_key=True),
)
