"""A request's side of a job: it hands the job in, and waits for as long as its own client does."""

import pickle
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from causelab.errors import UserError
from causelab.jobs import Job, Status

T = TypeVar("T")

LOOK_SECONDS, OFFICE_SECONDS = 0.1, 20


class BusyError(UserError):
    status = 503


class Order(NamedTuple):
    """What the office is sent. Without a job, it asks for the user's statuses."""

    user: str
    job: bytes = b""
    """Pickled, so that the office loads none of its modules."""
    label: str = ""
    quick: bool = False
    writes_in: Path | None = None


@dataclass(frozen=True)
class Client:
    door: socket.socket
    """A request sends the office a connection through this. Only the server's processes have it."""
    user: Callable[[], str]
    gone: threading.Event
    """Set when nobody waits for the request any more."""

    @contextmanager
    def result(self, job: Job[T]) -> Iterator[T]:
        with self._reply(
            Order(self.user(), pickle.dumps(job), job.label, job.quick, job.writes_in)
        ) as outcome:
            if isinstance(outcome, Exception):
                raise outcome
            yield outcome

    def statuses(self) -> list[Status]:
        with self._reply(Order(self.user())) as found:
            return list(found)

    @contextmanager
    def _reply(self, order: Order) -> Iterator[Any]:
        """The job is wanted, and its files are kept, for as long as the connection is open."""
        with self._connect() as office:
            try:
                office.send(order)
                while not office.poll(LOOK_SECONDS):
                    if self.gone.is_set():
                        raise BusyError("Nobody is waiting for this any more.")
                reply = office.recv()
            except (EOFError, OSError):
                raise BusyError("The server's background process has restarted. Try again.") from None
            yield reply

    def _connect(self) -> Connection:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.settimeout(OFFICE_SECONDS)
            try:
                socket.send_fds(self.door, [b"."], [theirs.fileno()])
                # The office's end must stay open here until the office has it.
                ours.recv(1)
            except OSError:
                raise BusyError("The server is busy. Try again in a moment.") from None
            ours.setblocking(True)
            return Connection(ours.detach())
