"""Studies, their versions and files, and what was done to them."""

from sqlalchemy import (
    JSON,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from causelab.store.tables.base import metadata

studies = Table(
    "studies",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("state", Text, nullable=False),
    Column("draft", Text, nullable=False),
    # Not a foreign key: that would make a cycle with `versions`.
    Column("live_version_id", Integer),
    Column("codes", JSON, nullable=False),
    Column("link_key", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("study_id", ForeignKey("studies.id"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("fingerprint", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("files", JSON, nullable=False),
    Column("created_at", Double, nullable=False),
    UniqueConstraint("study_id", "number"),
    sqlite_autoincrement=True,
)

# Files live in the database, so that every server and every backup has them.
files = Table(
    "files",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("media_type", Text, nullable=False),
    Column("size", Integer, nullable=False),
    Column("seconds", Double),
)

file_parts = Table(
    "file_parts",
    metadata,
    Column("digest", ForeignKey("files.digest"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

draft_files = Table(
    "draft_files",
    metadata,
    Column("study_id", ForeignKey("studies.id"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("digest", ForeignKey("files.digest"), nullable=False),
)

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("actor", Text, nullable=False),
    Column("study_id", ForeignKey("studies.id"), index=True),
    Column("action", Text, nullable=False),
    Column("detail", Text, nullable=False),
)
