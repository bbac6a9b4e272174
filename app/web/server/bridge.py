"""Flask behind the front. A thread is used to make each piece of a response, never to wait for its reader."""

import asyncio
import contextvars
import io
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from causelab.spec import Json
from causelab.web.server.messages import Scope, Send, encoded


class Bridge:
    def __init__(self, app: WSGIApplication, threads: int) -> None:
        self._app, self._threads = app, ThreadPoolExecutor(threads)

    async def serve(self, scope: Scope, body: bytes, send: Send) -> None:
        """If the application fails midway, the response is left without its end, which clients notice."""
        call, loop = _Call(self._app, _environ(scope, body)), asyncio.get_running_loop()
        try:
            piece = await loop.run_in_executor(self._threads, call.next_piece)
            await send(call.start)
            while not call.ended:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
                piece = await loop.run_in_executor(self._threads, call.next_piece)
            await send({"type": "http.response.body", "body": piece})
        finally:
            if not call.ended:
                self._threads.submit(call.close)


class _Call:
    """One call of a WSGI application, which any thread may move on."""

    def __init__(self, app: WSGIApplication, environ: WSGIEnvironment) -> None:
        self._app, self._environ = app, environ
        self._context, self._turn = contextvars.Context(), threading.RLock()
        self._response: Iterable[bytes] = ()
        self._pieces: Iterator[bytes] | None = None
        self._left = sys.maxsize
        self.start: Json = {}
        self.ended = False

    def next_piece(self) -> bytes:
        with self._turn:
            piece = None if self.ended else self._context.run(self._advance)
            self._left -= len(piece or b"")
            if piece is None or self._left <= 0:
                self.close()
            return piece or b""

    def _advance(self) -> bytes | None:
        if self._pieces is None:
            self._response = self._app(self._environ, self._start_response)
            self._pieces = iter(self._response)
        return next(self._pieces, None)

    def _start_response(
        self, status: str, headers: list[tuple[str, str]], _error: object = None, /
    ) -> Callable[[bytes], object]:
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": encoded(headers)}
        self._left = int(dict(self.start["headers"]).get(b"content-length", self._left))
        return _no_write

    def close(self) -> None:
        with self._turn:
            if not self.ended:
                self.ended = True
                self._context.run(getattr(self._response, "close", lambda: None))


def _no_write(_data: bytes) -> None:
    raise NotImplementedError("Return the body, or yield it.")


def _environ(scope: Scope, body: bytes) -> WSGIEnvironment:
    environ: dict[str, Any] = {}
    for raw, value in scope["headers"]:
        # With an underscore, a header could pass for one that only a proxy may set.
        if b"_" not in raw and raw != b"transfer-encoding":
            name = "HTTP_" + raw.decode("latin-1").upper().replace("-", "_")
            before = environ[name] + ("; " if raw == b"cookie" else ",") if name in environ else ""
            environ[name] = before + value.decode("latin-1")
    environ.pop("HTTP_CONTENT_LENGTH", None)
    environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE", "")
    return environ | {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
