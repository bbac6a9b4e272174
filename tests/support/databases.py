"""Databases as a whole."""

import subprocess

from alembic import command
from alembic.config import Config
from sqlalchemy import select, text

from causelab.locations import MIGRATIONS
from causelab.store.copying import open_file
from causelab.store.tables import metadata


def migrate_to(conn, revision):
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(MIGRATIONS))
    command.upgrade(config, revision)


def write_oldest(path):
    """A SQLite file as the first migration left it, with one study called `old`."""
    with open_file(path) as db, db.write() as conn:
        migrate_to(conn, "0001")
        conn.execute(text("INSERT INTO studies VALUES (1, 'old', 'draft', '', NULL, '{}', 'key', 0)"))


def contents(lab):
    """Every row of every table, but for what a backup and a restore add or leave out."""
    with lab.db.read() as conn:
        found = {
            t.name: conn.execute(select(t).order_by(*t.primary_key)).all() for t in metadata.sorted_tables
        }
    found["audit"] = [row for row in found["audit"] if row.action not in ("backed up", "restored a backup")]
    del found["shared_secret"]
    return found


def files_holding(folder, words):
    """Read by another process: closing a file here would drop this process's SQLite locks on it."""
    search = ["grep", "--recursive", "--files-with-matches", "--text", "--fixed-strings", words, folder]
    return subprocess.run(search, capture_output=True, text=True, check=False).stdout.split()
