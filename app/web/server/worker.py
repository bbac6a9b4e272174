"""gunicorn's workers. All but one serve requests with uvicorn. That one is the back office."""

import os
import signal
from collections.abc import Callable
from typing import Any

from uvicorn_worker import UvicornWorker

from causelab.web.server.connection import Connection

Office = Callable[[Callable[[], bool]], None]
"""Runs until the function that it is given, and calls regularly, says that it should stop."""


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS: dict[str, Any] = {
        "loop": "auto",
        "http": Connection,
        "ws": "none",
        "lifespan": "on",
        "access_log": False,
        "proxy_headers": False,
        "server_header": False,
    }
    office: Office | None = None

    def run(self) -> None:
        if not self.office:
            super().run()
            return
        for listener in self.sockets:
            listener.close()
        for stop in (signal.SIGTERM, signal.SIGINT):
            signal.signal(stop, self.handle_exit)
        self.office(self._is_wanted)

    def _is_wanted(self) -> bool:
        self.notify()
        return bool(self.alive) and self.ppid == os.getppid()

    async def callback_notify(self) -> None:
        """A worker whose master was killed would otherwise keep the port."""
        if not self._is_wanted():
            signal.raise_signal(signal.SIGTERM)
