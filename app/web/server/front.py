"""The first code that a request meets. It waits for slow clients, which costs no thread, and hands on whole
requests: saves to the saver, the dashboard and API to the back office, and other pages to Flask."""

import asyncio

from flask import Flask

from causelab import locations
from causelab.lab import Lab
from causelab.prolific import sync
from causelab.runs import events, upkeep
from causelab.web import proxy
from causelab.web.participant.saving import ADDRESS
from causelab.web.server.bridge import Bridge
from causelab.web.server.messages import Body, Receive, RefusedError, Scope, Send, respond_json
from causelab.web.server.office import Relay, as_received
from causelab.web.server.saver import Saver
from causelab.web.server.static_files import StaticFiles

OFFICE_PATHS = ("/admin", "/api/")
MOST_OFFICE_BYTES = 64 * 1024 * 1024
PAGE_THREADS, OFFICE_THREADS = 2, 8


class Front:
    def __init__(self, lab: Lab, app: Flask, office_port: int) -> None:
        self._lab, self._app, self._office_port = lab, app, office_port
        self._prefix = proxy.prefix(lab)
        self._files = StaticFiles(locations.STATIC, "/static/")

    def start(self, loop: asyncio.AbstractEventLoop, *, is_office: bool) -> None:
        """Call it in the worker: threads do not survive a fork."""
        self._is_office = is_office
        self._flask = Bridge(self._app, OFFICE_THREADS if is_office else PAGE_THREADS)
        self._saver = Saver(self._lab, loop)
        self._office = Relay(self._office_port)
        if is_office:
            sync.keep_in_sync(self._lab)
            upkeep.start(self._lab)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        body = Body(receive)
        try:
            await self._route(scope, body, send)
        except RefusedError as refused:
            await respond_json(send, scope, refused.status, {"error": str(refused), "index": None})
        finally:
            body.release()

    async def _route(self, scope: Scope, body: Body, send: Send) -> None:
        path, method = proxy.within(self._prefix, scope["path"]), scope["method"]
        if method == "POST" and (save := ADDRESS.fullmatch(path)):
            content = await body.read(events.MOST_BYTES, events.TOO_LARGE)
            await respond_json(send, scope, *await self._saver.save(save["token"], content))
        elif method in ("GET", "HEAD") and path in self._files:
            await self._files.serve(path, scope, send)
        elif path.startswith(OFFICE_PATHS):
            content = await body.read(
                MOST_OFFICE_BYTES, f"An upload may have at most {MOST_OFFICE_BYTES >> 20} MB."
            )
            if self._is_office:
                await self._flask.serve(as_received(scope), content, send)
            else:
                await self._office.serve(scope, content, send)
        else:
            await self._flask.serve(scope, await body.read(events.MOST_BYTES, events.TOO_LARGE), send)
