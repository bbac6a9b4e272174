"""Whole requests and responses, over ASGI."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, ClassVar

import orjson

from causelab.spec import Json

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Json]]
Send = Callable[[Json], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]

SMALL_BYTES = 16 * 1024
MOST_HELD_BYTES = 256 * 1024 * 1024
"""Of larger bodies in one process, counted apart for uploads and saves. Small ones are always taken."""
SPARE_BYTES = 8 * 1024 * 1024
BODY_SECONDS, SLOWEST_BYTES_A_SECOND = 60, 2000

_JSON = [
    (b"content-type", b"application/json"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]


class RefusedError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def busy() -> RefusedError:
    return RefusedError(503, "The server is busy. Try again in a moment.")


def header(scope: Scope, name: bytes) -> bytes:
    return next((value for key, value in scope["headers"] if key == name), b"")


def encoded(headers: Iterable[tuple[str, str]]) -> Headers:
    return [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in headers]


async def respond(send: Send, status: int, headers: Headers, body: bytes) -> None:
    headers = headers if status == 304 else [*headers, (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def respond_json(send: Send, status: int, content: Json) -> None:
    await respond(send, status, _JSON, orjson.dumps(content))


class Body:
    """A request's body. It is read to its end before any thread sees the request, however slowly it comes."""

    _held_by_limit: ClassVar[Counter[int]] = Counter()

    def __init__(self, receive: Receive) -> None:
        self._receive, self._limit, self._held = receive, 0, 0

    async def read(self, limit: int, too_large: str) -> bytes:
        """Raises RefusedError."""
        self._limit = limit
        parts, size, began = [], 0, time.monotonic()
        while True:
            message = await self._receive()
            late = time.monotonic() - began > BODY_SECONDS + size / SLOWEST_BYTES_A_SECOND
            if late or message["type"] != "http.request":
                raise RefusedError(408, "The request took too long to arrive.")
            size += len(message["body"])
            if size > limit:
                # A client that is cut off while it sends never reads why, so a little more is let by.
                if message["more_body"] and size < limit + SPARE_BYTES:
                    continue
                raise RefusedError(413, too_large)
            parts.append(message["body"])
            if size > SMALL_BYTES:
                self._hold(size)
                if self._held_by_limit[limit] > MOST_HELD_BYTES:
                    raise busy()
            if not message["more_body"]:
                return b"".join(parts)

    def release(self) -> None:
        self._hold(0)

    def _hold(self, size: int) -> None:
        self._held_by_limit[self._limit] += size - self._held
        self._held = size
