"""Bring a database up to this release's tables."""

from collections.abc import Callable

from sqlalchemy import Connection, func, inspect, select, text

from causelab.errors import UserError
from causelab.locations import MIGRATIONS
from causelab.store.database import Database

MIGRATION_LOCK = 0x63617573


def revisions() -> list[str]:
    """Every revision, oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision(conn: Connection) -> str | None:
    if not inspect(conn).has_table("alembic_version"):
        return None
    found: str | None = conn.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def migrate(db: Database, before: Callable[[str], object] = lambda _revision: None) -> None:
    """Safe to call from several processes at once: one migrates, and the others wait for it.

    `before` is given the old revision, if there is one, while no one else can migrate.
    """
    with db.read() as conn:
        if _is_current(revision(conn)):
            return

    from alembic import command
    from alembic.config import Config

    with db.write() as conn:
        if not db.is_sqlite:
            conn.execute(text("SET LOCAL lock_timeout=0"))
            conn.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        found = revision(conn)
        if _is_current(found):
            return
        if found:
            before(found)
        config = Config(attributes={"connection": conn})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")


def _is_current(found: str | None) -> bool:
    if found and found not in revisions():
        raise UserError("This database was written by a newer causelab. Upgrade causelab to open it.")
    return found == revisions()[-1]
