"""Group commit: the saves that arrive during one transaction share the next."""

import asyncio
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from causelab.lab import Lab
from causelab.runs.events import MOST_BYTES
from causelab.web.participant.saving import Reply, save_all
from causelab.web.server.messages import busy

LARGEST_GROUP = 64
"""In saves. A group also ends at the size of one full request, so that none holds the write lock for long."""
MOST_WAITING = 10_000
GATHERING_SECONDS = 0.001


class _Waiting(NamedTuple):
    token: str
    body: bytes
    reply: asyncio.Future[Reply]


class Saver:
    """Commits at once whatever has arrived. Only after saves have overlapped does it wait, for a millisecond
    at most, until as many are there again."""

    def __init__(self, lab: Lab, loop: asyncio.AbstractEventLoop) -> None:
        self._lab, self._loop = lab, loop
        self._queue: SimpleQueue[_Waiting] = SimpleQueue()
        threading.Thread(target=self._work, name="saver", daemon=True).start()

    async def save(self, token: str, body: bytes) -> Reply:
        """Returns only after the commit, or its failure."""
        if self._queue.qsize() >= MOST_WAITING:
            raise busy()
        waiting = _Waiting(token, body, self._loop.create_future())
        self._queue.put(waiting)
        return await waiting.reply

    def _work(self) -> None:
        expected = 1
        while True:
            group = self._next_group(expected)
            replies = save_all(self._lab, [(waiting.token, waiting.body) for waiting in group])
            expected = len(group) + self._queue.qsize()
            if self._loop.is_closed():
                return
            self._loop.call_soon_threadsafe(_deliver, group, replies)

    def _next_group(self, expected: int) -> list[_Waiting]:
        group = [self._queue.get()]
        until, size = time.monotonic() + GATHERING_SECONDS, len(group[0].body)
        # The first save has to wait for this anyway, and those that arrive meanwhile can share its commit.
        self._lab.db.wait_for_writer()
        with suppress(Empty):
            while len(group) < LARGEST_GROUP and size < MOST_BYTES:
                patience = max(0, until - time.monotonic()) if len(group) < expected else 0
                group.append(self._queue.get(timeout=patience))
                size += len(group[-1].body)
        return group


def _deliver(group: list[_Waiting], replies: list[Reply]) -> None:
    for waiting, reply in zip(group, replies, strict=True):
        if not waiting.reply.cancelled():
            waiting.reply.set_result(reply)
