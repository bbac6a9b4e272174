"""Experimenters, and what lets them in."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from causelab.store.tables.base import metadata

users = Table(
    "users",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("email", Text, nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("admin", Boolean, nullable=False),
    Column("disabled", Boolean, nullable=False),
    Column("lab_details", JSON, nullable=False),
    Column("password_hash", Text, nullable=False),
    sqlite_autoincrement=True,
)

members = Table(
    "members",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("role", Text, nullable=False),
)

# Logins, one-time links and tokens are stored as digests, so a copy of the database opens none of them.
logins = Table(
    "logins",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("expires_at", Double, nullable=False),
)

login_attempts = Table(
    "login_attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("account", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("at", Double, nullable=False),
)

links = Table(
    "links",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("made_by", ForeignKey("users.id")),
    Column("user_id", ForeignKey("users.id")),
    Column("study_id", ForeignKey("studies.id")),
    Column("role", Text),
    Column("note", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("user_id", ForeignKey("users.id")),
    Column("study_ids", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    sqlite_autoincrement=True,
)

# The key that signs logins, where several machines share the database. No backup holds it.
shared_secret = Table(
    "shared_secret",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
    info={"backed_up": False},
)
