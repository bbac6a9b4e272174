"""The first code that a request meets.

It reads each request whole, which costs no thread however slow the client is, and then hands it on: a save
to the saver, a static file to memory, and everything else to Flask.
"""

import asyncio
import socket
from urllib.parse import quote_from_bytes

from a2wsgi import WSGIMiddleware
from flask import Flask

from causelab import jobs, locations
from causelab.jobs.client import Client
from causelab.jobs.office import MOST_WAITING
from causelab.lab import Lab
from causelab.runs import events
from causelab.spec import Json
from causelab.web import background, proxy
from causelab.web.participant.saving import ADDRESS
from causelab.web.server.connection import Connection
from causelab.web.server.messages import Body, Receive, RefusedError, Scope, Send, respond_json
from causelab.web.server.saver import Saver
from causelab.web.server.static_files import StaticFiles

STAFF_PATHS = ("/admin", "/api/")
MOST_UPLOAD_BYTES = 64 * 1024 * 1024
PARTICIPANT_THREADS, FILE_THREADS, STAFF_THREADS = 2, 16, MOST_WAITING + 16


class Front:
    def __init__(self, lab: Lab, app: Flask, office_door: socket.socket) -> None:
        self._lab, self._door = lab, office_door
        self._prefix = proxy.prefix(lab)
        self._files = StaticFiles(locations.STATIC, "/static/")
        # The dashboard and the API have threads of their own, so that no participant waits for one of theirs.
        self._participants = WSGIMiddleware(app, PARTICIPANT_THREADS)  # type: ignore[arg-type]
        # So have a study's files: a large one holds its thread until the client has taken most of it.
        self._study_files = WSGIMiddleware(app, FILE_THREADS)  # type: ignore[arg-type]
        self._staff = WSGIMiddleware(app, STAFF_THREADS)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        connection: Connection = scope["state"]["connection"]

        async def hear() -> Json:
            connection.awaits_client()
            message = await receive()
            connection.awaits_server()
            return message

        async def tell(message: Json) -> None:
            # Of pipelined requests, uvicorn tells only the last that its client has gone.
            if not connection.lost.is_set():
                await send(message)

        body = Body(hear)
        connection.awaits_server()
        try:
            await self._route(scope, body, tell, connection)
        except RefusedError as refused:
            await respond_json(tell, refused.status, {"error": str(refused), "index": None})
        finally:
            body.release()
            connection.awaits_client()

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        # Only now is this a worker, and threads do not survive a fork.
        self._saver = Saver(self._lab, asyncio.get_running_loop())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _route(self, scope: Scope, body: Body, send: Send, connection: Connection) -> None:
        path, method = proxy.within(self._prefix, scope["path"]), scope["method"]
        if method == "POST" and (save := ADDRESS.fullmatch(path)):
            content = await body.read(events.MOST_BYTES, events.TOO_LARGE)
            await respond_json(send, *await self._saver.save(save["token"], content))
        elif method in ("GET", "HEAD") and path in self._files:
            await self._files.serve(path, scope, send)
        elif path.startswith(STAFF_PATHS):
            too_large = f"An upload may have at most {MOST_UPLOAD_BYTES >> 20} MB."
            content = await body.read(MOST_UPLOAD_BYTES, too_large)
            asking = jobs.runner.set(Client(self._door, background.user, connection.lost))
            try:
                await _call(self._staff, scope, content, send)
            finally:
                jobs.runner.reset(asking)
        else:
            flask = self._study_files if path.startswith("/pictures/") else self._participants
            await _call(flask, scope, await body.read(events.MOST_BYTES, events.TOO_LARGE), send)


async def _call(flask: WSGIMiddleware, scope: Scope, content: bytes, send: Send) -> None:
    async def receive() -> Json:
        return {"type": "http.request", "body": content}

    # With an underscore, a header could pass for one that only a proxy may set.
    framing = (b"content-length", b"transfer-encoding")
    headers = [(name, value) for name, value in scope["headers"] if b"_" not in name and name not in framing]
    headers.append((b"content-length", b"%d" % len(content)))
    query = quote_from_bytes(scope["query_string"], safe=bytes(range(128))).encode()
    await flask(scope | {"headers": headers, "query_string": query}, receive, send)  # type: ignore[arg-type]
