import asyncio
from contextlib import ExitStack

import pytest

from causelab.web.server import messages
from causelab.web.server.messages import SMALL_BYTES, Body, RefusedError


def read(stack, *sizes, limit=10**6):
    """A body that arrives in pieces of these sizes, and is held until `stack` closes."""
    pieces = list(sizes)

    async def receive():
        return {"type": "http.request", "body": b"x" * pieces.pop(0), "more_body": bool(pieces)}

    body = Body(receive)
    stack.callback(body.release)
    return len(asyncio.run(body.read(limit, "Too large.")))


def test_large_bodies_cannot_fill_the_memory_or_keep_out_saves(monkeypatch):
    monkeypatch.setattr(messages, "MOST_HELD_BYTES", 100_000)
    for _ in range(2):
        with ExitStack() as stack:
            assert read(stack, 45_000, 45_000) == 90_000
            with pytest.raises(RefusedError, match="busy"):
                read(stack, 20_000)
            assert read(stack, SMALL_BYTES) == SMALL_BYTES
            assert read(stack, 50_000, limit=60_000) == 50_000


def test_a_body_that_only_trickles_is_given_up(monkeypatch):
    monkeypatch.setattr(messages, "BODY_SECONDS", 0)
    with ExitStack() as stack, pytest.raises(RefusedError, match="too long"):
        read(stack, 1, 1)
