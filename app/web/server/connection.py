"""Limits on a client that stalls, or whose headers never end. uvicorn times only idle connections."""

import asyncio
import threading
import time
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

IDLE_SECONDS = 130
"""For a request to arrive, or a response to be read on. Proxies close an idle connection sooner."""
MOST_UNREAD_BYTES = 1024 * 1024


class Connection(asyncio.Protocol):
    """Passes everything on to uvicorn's protocol. A request finds it in `scope["state"]["connection"]`."""

    def __init__(self, *, app_state: dict[str, Any], **options: Any) -> None:
        self._http = HttpToolsProtocol(app_state=app_state | {"connection": self}, **options)
        self._awaited_since: float | None = time.monotonic()
        self._unread_since: float | None = None
        self._unread_bytes = 0
        self.lost = threading.Event()

    def awaits_client(self) -> None:
        self._awaited_since = time.monotonic()

    def awaits_server(self) -> None:
        """What has arrived so far has been taken."""
        self._awaited_since, self._unread_bytes = None, 0

    def _watch(self) -> None:
        now = time.monotonic()
        left = min(self._awaited_since or now, self._unread_since or now) + IDLE_SECONDS - now
        if left > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._watch)
        else:
            self._transport.abort()

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self._http.connection_made(transport)
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self.lost.set()
        self._http.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unread_bytes += len(data)
        if self._unread_bytes > MOST_UNREAD_BYTES:
            self._transport.abort()
        else:
            self._http.data_received(data)

    def pause_writing(self) -> None:
        self._unread_since = time.monotonic()
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._unread_since = None
        self._http.resume_writing()
