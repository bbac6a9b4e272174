"""What a database in a file needs beyond SQL: privacy, turns for writers, and thorough erasure."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from causelab.locks import locked

# With secure_delete, erased answers are overwritten rather than left in free pages.
# Without fullfsync, macOS reports a write as done while it is still in the drive's cache.
SETTINGS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")
QUICKLY_REBUILT_BYTES = 16_000_000


class SqliteFile:
    def __init__(self, path: str, patience: float) -> None:
        self.path, self._patience = Path(path).resolve(), patience
        self._log = Path(f"{self.path}-wal")
        self.lock = f"{self.path}-lock"
        """Writers queue on this, and wake the moment it is free. On SQLite's own lock they sleep and poll."""
        # Empty files that say what an erasure has left to do, so that a crash does not cancel it.
        self._scrub_due, self._rebuild_due = Path(f"{self.path}-scrub"), Path(f"{self.path}-rebuild")
        with suppress(FileExistsError):
            # SQLite gives its other files the same permissions.
            self.path.touch(0o600, exist_ok=False)

    def connect(self, patience: float | None = None) -> sqlite3.Connection:
        """Fails if the file has gone, rather than begin an empty one."""
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode=rw",
            uri=True,
            timeout=self._patience if patience is None else patience,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                # SQLite does not wait for its lock here, so of several that start together all but one fail.
                with locked(f"{self.path}-start"):
                    connection.execute("PRAGMA journal_mode=WAL").fetchall()
            for pragma in (*SETTINGS, "schema_version"):
                connection.execute(f"PRAGMA {pragma}").fetchall()
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def identity(self) -> tuple[int, int]:
        """Changes if the files are replaced. SQLite itself would go on writing to files that were deleted."""
        return self.path.stat().st_ino, self._log.stat().st_ino

    def note_erasure(self) -> None:
        """Call it while holding the lock, before the commit."""
        self._scrub_due.touch(0o600)
        self._rebuild_due.touch(0o600)

    @property
    def needs_rebuild(self) -> bool:
        """When SQLite moves rows between pages, it can leave copies that secure_delete never reaches."""
        return self._rebuild_due.exists()

    def scrub(self, *, however_large: bool = False) -> None:
        """After an erasure, rebuild the file if that is quick, and empty the write-ahead log.

        Another writer or an older snapshot can prevent it, so every transaction ends by calling this.
        """
        if not (however_large or self._scrub_due.exists()):
            return
        with (
            suppress(OSError, sqlite3.OperationalError),
            locked(self.lock, wait=False),
            closing(self.connect(patience=0)) as connection,
        ):
            self._scrub_due.touch(0o600)
            if self.needs_rebuild and (however_large or self.path.stat().st_size < QUICKLY_REBUILT_BYTES):
                with suppress(sqlite3.OperationalError):
                    connection.execute("VACUUM")
                    self._rebuild_due.unlink()
            busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not busy:
                self._scrub_due.unlink()
