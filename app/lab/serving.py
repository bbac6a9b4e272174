"""What keeps a restore and a running server apart."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.locks import locked
from causelab.store import copying

SERVER_NAME = "causelab serve"


@contextmanager
def mark(lab: Lab) -> Iterator[None]:
    """Mark the lab as served, on this machine by a lock and in PostgreSQL by the connections' name."""
    os.environ["PGAPPNAME"] = SERVER_NAME
    with locked(lab.home / "serving", shared=True):
        yield


@contextmanager
def unserved_write(lab: Lab) -> Iterator[Connection]:
    """A transaction with no other writer, and no server that would go on with what it has cached."""
    refusal = UserError("A server is using this lab. Stop every `causelab serve` first.")
    with ExitStack() as stack:
        try:
            stack.enter_context(locked(lab.home / "serving", wait=False))
        except BlockingIOError:
            raise refusal from None
        conn = stack.enter_context(lab.db.write())
        if copying.others_named(conn, SERVER_NAME):
            raise refusal
        copying.lock_all(conn)
        yield conn
