import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.store.database import Database
from causelab.store.migrate import migrate, revision, revisions
from causelab.store.tables import metadata
from tests.support import both_databases
from tests.support.databases import write_oldest


@both_databases
def test_migrations_give_exactly_the_declared_tables(lab):
    with lab.db.read() as conn:
        assert compare_metadata(MigrationContext.configure(conn), metadata) == []
        for table in metadata.sorted_tables:
            assert (
                inspect(conn).get_pk_constraint(table.name)["constrained_columns"]
                == table.primary_key.columns.keys()
            )


@both_databases
def test_servers_that_start_together_migrate_once(database, tmp_path, request, monkeypatch):
    address = f"sqlite:///{tmp_path}/new.db"
    if database == "postgresql":
        address = request.getfixturevalue("postgres").new_database()
    upgrades, upgrade, together = [], command.upgrade, threading.Barrier(4)
    monkeypatch.setattr(command, "upgrade", lambda *arguments: upgrades.append(upgrade(*arguments)))

    def start(_):
        with closing(Database(address)) as db:
            together.wait()
            migrate(db)
            with db.read() as conn:
                return revision(conn)

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(start, range(4))) == {revisions()[-1]}
    assert len(upgrades) == 1


def test_a_sqlite_database_is_backed_up_before_it_is_migrated(tmp_path):
    write_oldest(tmp_path / "causelab.db")
    for _ in range(2):
        Lab({"CAUSELAB_HOME": str(tmp_path)}).close()
    [backup] = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("SELECT version_num, name FROM alembic_version, studies").fetchall() == [
            ("0001", "old")
        ]
    assert backup.stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_release_is_refused(lab, environment):
    with lab.db.write() as conn:
        conn.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UserError, match="newer causelab"):
        Lab(environment)
