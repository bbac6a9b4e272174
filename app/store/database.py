"""Connections and transactions, for SQLite and PostgreSQL alike."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import orjson
from sqlalchemy import Connection, Table, bindparam, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from causelab.errors import UserError
from causelab.locks import locked
from causelab.store.sqlite_file import SqliteFile

PATIENCE_SECONDS = 30
"""How long a transaction waits for another's lock."""
POOLED = 5
_READ_ONLY, _TIMED_OUT = "25006", "25P03"
_POSTGRES_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY"
# A machine that dies in mid-transaction closes no connection, and would otherwise keep its locks for hours.
_POSTGRES_WRITE = (
    "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout='20s'; "
    # Writes find their rows by key. A plan that was prepared while the tables were small would go on reading
    # them whole. Where that cannot be avoided, its penalty would set off the compiler.
    "SET LOCAL enable_seqscan=off; SET LOCAL enable_hashjoin=off; SET LOCAL enable_mergejoin=off; "
    "SET LOCAL jit=off"
)
_POSTGRES_NETWORK = {"connect_timeout": "10", "tcp_user_timeout": "30000", "keepalives_idle": "30"}

UPSERTS: dict[str, Callable[[Table], sqlite.Insert | postgresql.Insert]] = {
    "sqlite": sqlite.insert,
    "postgresql": postgresql.insert,
}

log = logging.getLogger(__name__)


class UnavailableError(UserError):
    """The database is down, full, locked or read-only. The same request may succeed later."""

    status = 503

    def __init__(self, cause: str = "") -> None:
        super().__init__("The database cannot be used just now. Try again in a moment.")
        self.cause = cause
        """For the operator alone: it can name hosts and files."""


class Database:
    def __init__(self, address: str, on_erasure: Callable[[list[str]], None] = lambda _names: None) -> None:
        """`on_erasure` is told, after the commit, what a transaction has passed to `note_erasure`."""
        try:
            url = make_url(address)
        except (ArgumentError, ValueError):
            url = None
        if not url or not url.drivername.startswith(("sqlite", "postgres")) or not url.database:
            raise UserError("DATABASE_URL must look like postgresql://USER@HOST/NAME or sqlite:///FILE.")
        self.is_sqlite = url.drivername.startswith("sqlite")
        self.file = file = SqliteFile(url.database, PATIENCE_SECONDS) if self.is_sqlite else None
        self._on_erasure, self._trouble = on_erasure, ""
        if not file:
            url = url.set(drivername="postgresql+psycopg", query=_POSTGRES_NETWORK | dict(url.query))
        self.engine = create_engine(
            url,
            json_serializer=lambda value: orjson.dumps(value).decode(),
            json_deserializer=orjson.loads,
            # Parameters hold tokens, recruiter ids and answers, which must not reach a log.
            hide_parameters=True,
            # Threads are few. Downloads keep a connection each, and must leave some for the rest.
            max_overflow=-1,
            pool_size=POOLED,
            **({"creator": lambda: file.connect()} if file else {}),
        )
        event.listen(self.engine, "connect", self._configure)

    def _configure(self, connection: Any, record: Any) -> None:
        if self.file:
            record.info["identity"] = self.file.identity()
            return
        connection.commit()
        connection.autocommit = True
        connection.execute(f"SET lock_timeout='{PATIENCE_SECONDS}s'")
        if connection.execute("SHOW synchronous_commit").fetchone()[0] == "off":
            connection.execute("SET synchronous_commit=on")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent snapshot, which never blocks a writer. Raises UnavailableError."""
        try:
            with self._available(), self._begin("BEGIN" if self.file else _POSTGRES_READ) as conn:
                yield conn
                if not self.file:
                    # After a rollback, psycopg prepares all its statements anew.
                    conn.commit()
        finally:
            if self.file:
                self.file.scrub()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that is on disk when the block ends, and undone if the block raises.

        Raises UnavailableError, after which it may or may not have been committed.
        """
        file = self.file
        with (
            self._available(),
            locked(file.lock) if file else nullcontext(),
            self._begin("BEGIN IMMEDIATE" if file else _POSTGRES_WRITE) as conn,
        ):
            erased = conn.info["erased"] = []
            yield conn
            if erased and file:
                file.note_erasure()
            conn.commit()
            self._check_file(conn)
        self._trouble = ""
        if erased:
            self._on_erasure(erased)
        if file:
            file.scrub()

    def wait_for_writer(self) -> None:
        """Return once whoever is writing has finished. Only SQLite has one writer at a time."""
        if self.file:
            with suppress(OSError), locked(self.file.lock):
                pass

    def _begin(self, sql: str, retries: int = POOLED) -> Connection:
        conn = self.engine.connect()
        try:
            self._check_file(conn)
            conn.begin()
            conn.connection.cursor().execute(sql)
        except (self.engine.dialect.loaded_dbapi.Error, UnavailableError):
            conn.invalidate()
            conn.close()
            if self.file or not retries:
                raise
            # None of the connections that lay in the pool outlasts a restart of the database.
            return self._begin(sql, retries - 1)
        return conn

    def _check_file(self, conn: Connection) -> None:
        try:
            replaced = self.file and self.file.identity() != conn.info["identity"]
        except OSError as error:
            raise UnavailableError(str(error)) from error
        if replaced:
            raise UnavailableError("its file was replaced")

    @contextmanager
    def _available(self) -> Iterator[None]:
        driver = self.engine.dialect.loaded_dbapi
        try:
            yield
        except UnavailableError as error:
            self._report(error.cause)
            raise
        except (DBAPIError, driver.Error, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            of_lock = self.file and getattr(cause, "filename", None) == self.file.lock
            # SQLite raises the base class for a damaged file.
            down = isinstance(cause, driver.OperationalError) or type(cause) is driver.DatabaseError
            ended = getattr(cause, "sqlstate", None) in (_READ_ONLY, _TIMED_OUT)
            if not (of_lock or down or ended):
                raise
            unavailable = UnavailableError(str(cause).partition("\n")[0])
            self._report(unavailable.cause)
            raise unavailable from error

    def _report(self, cause: str) -> None:
        """Once an outage, not once a request."""
        if cause != self._trouble:
            self._trouble = cause
            log.error("The database cannot be used: %s", cause)

    def close(self) -> None:
        self.engine.dispose()


def note_erasure(conn: Connection, what: str) -> None:
    """Say that this transaction erases something, of which no copy may stay in SQLite's files."""
    conn.info["erased"].append(what)


def upsert(conn: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return UPSERTS[conn.dialect.name](table)


def parameters(*names: str) -> dict[str, Any]:
    """For `filter_by`, in a statement that is built once: each column equals the parameter of its name."""
    return {name: bindparam(name) for name in names}


def put_rows(conn: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    """Add whole rows, each in place of any with the same key."""
    if rows:
        new = upsert(conn, table)
        replaced = {column.name: new.excluded[column.name] for column in table.c if not column.primary_key}
        conn.execute(new.on_conflict_do_update(index_elements=list(table.primary_key), set_=replaced), rows)
