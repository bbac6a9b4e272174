"""Copying a whole database, within one kind or between the two."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, LargeBinary, Table, delete, func, insert, literal, select, text

from causelab.scratch import scratch_folder
from causelab.store.database import Database
from causelab.store.migrate import migrate
from causelab.store.tables import metadata

ROWS_AT_A_TIME, BLOBS_AT_A_TIME = 2000, 20


def tables() -> list[Table]:
    """Every table that a backup holds, each after those that it refers to."""
    return [table for table in metadata.sorted_tables if table.info.get("backed_up", True)]


def is_empty(conn: Connection) -> bool:
    return not any(conn.scalar(select(literal(1)).select_from(table).limit(1)) for table in tables())


def open_file(path: Path) -> closing[Database]:
    return closing(Database(f"sqlite:///{quote(str(path))}"))


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It goes, with SQLite's others, when the block ends."""
    with scratch_folder(folder) as private:
        path = private / "copy.db"
        path.touch(0o600)
        yield path


def write_file(db: Database, path: Path) -> None:
    """Save one snapshot as a SQLite file, without holding up writers. `path` is never half written."""
    with scratch_file(path.parent) as new:
        if db.file:
            with closing(db.file.connect()) as connection:
                connection.execute("VACUUM INTO ?", [str(new)])
            db.file.scrub()
        else:
            with open_file(new) as copy:
                migrate(copy)
                with db.read() as source, copy.write() as target:
                    replace_rows(source, target)
                with closing(copy.engine.raw_connection()) as raw:
                    raw.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with new.open("rb+") as file:
            os.fsync(file.fileno())
        new.replace(path)


def replace_rows(source: Connection, target: Connection) -> None:
    """Make `target` hold what `source` holds, in flat memory. Both must be migrated."""
    for table in reversed(tables()):
        target.execute(delete(table))
    for table in tables():
        large = any(isinstance(column.type, LargeBinary) for column in table.c)
        query = select(table).order_by(*table.primary_key)
        options = {"yield_per": BLOBS_AT_A_TIME if large else ROWS_AT_A_TIME}
        for rows in source.execute(query, execution_options=options).mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
        column = table.autoincrement_column
        if column is not None and target.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            target.execute(select(func.setval(sequence, func.coalesce(func.max(column), 0) + 1, False)))


def lock_all(conn: Connection) -> None:
    """Keep every other writer out until the transaction ends. On SQLite, any write does."""
    if conn.dialect.name == "postgresql":
        conn.execute(text("SET LOCAL idle_in_transaction_session_timeout=0"))
        names = ", ".join(conn.dialect.identifier_preparer.format_table(table) for table in tables())
        conn.execute(text(f"LOCK TABLE {names} IN EXCLUSIVE MODE"))


def others_named(conn: Connection, application: str) -> bool:
    """Whether a program of this name is connected to this PostgreSQL database."""
    query = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = :name"
    return conn.dialect.name == "postgresql" and bool(conn.scalar(text(query), {"name": application}))


def is_whole(path: Path) -> bool:
    """Whether this is a sound SQLite file that some release of causelab wrote."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as connection:
        connection.execute("SELECT version_num FROM alembic_version, studies, runs LIMIT 1")
        return connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    return False
