"""Backups. Each is one SQLite file, whichever database it came from or goes to."""

import shutil
import sqlite3
from pathlib import Path

from causelab.errors import UserError
from causelab.lab import Lab, serving
from causelab.runs import review
from causelab.store import audit, copying, runs
from causelab.store.database import Database
from causelab.store.migrate import migrate


def back_up(lab: Lab, path: Path, actor: str) -> None:
    """Save everything as of one moment, while collection goes on."""
    if path.exists():
        raise UserError(f"{path} exists, and a backup replaces nothing. Choose another name.")
    try:
        copying.write_file(lab.db, path)
    except (OSError, sqlite3.Error) as error:
        raise UserError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None
    with lab.db.write() as conn:
        audit.log(conn, actor, None, "backed up")


def restore(lab: Lab, path: Path, actor: str, *, replace: bool = False) -> tuple[Path | None, int]:
    """Make the lab what the backup holds, in one transaction. The backup itself is not changed.

    Returns where the lab's earlier data were saved, if it had any, and how many runs were erased again.
    """
    with copying.scratch_file(lab.home) as copy, serving.unserved_write(lab) as conn:
        occupied = not copying.is_empty(conn)
        if occupied and not replace:
            raise UserError("This lab already has data. To back that up and then replace it, add --replace.")
        _take_copy(path, copy)
        with copying.open_file(copy) as backup:
            migrate(backup)
            known = lab.erasures()
            lab.remember_erasures(sorted(set(runs.erasures(conn)) - set(known)))
            erased = _erase_again(backup, lab.erasures())
            kept = lab.backup_path("before-restore") if occupied else None
            if kept:
                copying.write_file(lab.db, kept)
            with backup.read() as source:
                copying.replace_rows(source, conn)
        audit.log(conn, actor, None, "restored a backup")
    return kept, erased


def _take_copy(path: Path, copy: Path) -> None:
    try:
        # The live file of another lab keeps its latest commits beside it.
        for suffix in ("", "-wal") if Path(f"{path}-wal").exists() else ("",):
            shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if not copying.is_whole(copy):
        raise UserError(f"{path} is not a causelab backup, or it is damaged or cut short.")


def _erase_again(backup: Database, erasures: list[str]) -> int:
    """Before any row is copied, so that erased answers never reach the lab's own files."""
    count = 0
    with backup.write() as conn:
        for erasure in erasures:
            participant, _, status = erasure.partition(" ")
            if (run := runs.with_name(conn, participant)) and not run.erased:
                if status == "withdrawn" and run.status == "active":
                    run.status = "withdrawn"
                review.erase_answers(conn, run)
                count += 1
    return count
