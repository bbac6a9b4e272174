"""Serving the application with gunicorn.

Workers take the requests. One more process, the back office, runs heavy work in a pool of its own, so that an
export or a report competes with nobody for Python's interpreter lock.
"""

import errno
import gc
import os
import resource
import socket
from collections.abc import Callable
from contextlib import suppress

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from causelab.errors import UserError
from causelab.lab import Lab, serving
from causelab.paradigms import paradigms
from causelab.study.schema import Study
from causelab.web import create_app
from causelab.web.server import connection, logs
from causelab.web.server.back_office import BackOffice
from causelab.web.server.front import Front
from causelab.web.server.worker import Worker

BACKLOG = 4096
MOST_OPEN_FILES = 65536


class Server(BaseApplication):  # type: ignore[misc]
    """Takes no settings or modules from the working folder, whatever that holds."""

    def __init__(self, lab: Lab, host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
        listener = _listen(host, port)
        self.lab, self.back_office = lab, BackOffice(lab)
        self._children: list[Worker] = []
        self.settings = {
            "bind": f"fd://{listener.detach()}",
            "backlog": BACKLOG,
            "workers": workers + 1,
            "worker_class": Worker,
            "keepalive": connection.IDLE_SECONDS,
            "timeout": 60,
            "preload_app": True,
            "loglevel": "warning",
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "when_ready": lambda _arbiter: when_ready(),
            "pre_fork": self._prepare,
            "child_exit": self._note_exit,
            "on_reload": lambda _arbiter: self._children.clear(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.settings.items():
            self.cfg.set(name, value)

    def load(self) -> Front:
        logs.configure()
        # Done before the fork, these are shared, and no worker's first participant waits for them.
        paradigms()
        Study.model_rebuild()
        return Front(self.lab, create_app(self.lab), self.back_office.door)

    def _prepare(self, _arbiter: Arbiter, new: Worker) -> None:
        if not any(other.office for other in self._children):
            new.office = self.back_office.run
        self._children.append(new)
        # A database connection must not be shared with a forked worker.
        self.lab.close()
        # What is loaded by now stays. Collections that pass it by are shorter, and leave its memory shared.
        gc.freeze()

    def _note_exit(self, arbiter: Arbiter, gone: Worker) -> None:
        if gone not in self._children:
            return
        self._children.remove(gone)
        # Told to have fewer workers, gunicorn ends the oldest. With one too many again, it ends the next.
        if gone.office and len(self._children) >= arbiter.num_workers > 1:
            arbiter.spawn_worker()

    def run(self) -> None:
        _allow_many_connections()
        with serving.mark(self.lab):
            super().run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UserError(
                f"Port {port} is in use. Stop the program that has it, or choose another with --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such host"
        raise UserError(f"Cannot listen on {host}, port {port}: {cause}. Check --host and --port.") from None


def _allow_many_connections() -> None:
    """Each takes a file descriptor, and the usual allowance is 1,024 or fewer."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_OPEN_FILES)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
