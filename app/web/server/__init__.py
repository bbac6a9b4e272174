"""Serving the application with gunicorn.

Workers take participants' requests. One more process, the back office, takes those of the dashboard and
the API, so that an export or a report never competes with a save for Python's interpreter lock.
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
from causelab.web import create_app
from causelab.web.server import logs, worker
from causelab.web.server.front import Front

BACKLOG = 4096
MOST_OPEN_FILES = 65536


class Server(BaseApplication):  # type: ignore[misc]
    """Takes no settings or modules from the working folder, whatever that holds."""

    def __init__(self, lab: Lab, host: str, port: int, workers: int, when_ready: Callable[[], None]) -> None:
        self.lab = lab
        public, office = _listen(host, port), _listen("127.0.0.1", 0)
        self.office_port = office.getsockname()[1]
        self.settings = {
            "bind": [f"fd://{public.detach()}", f"fd://{office.detach()}"],
            "backlog": BACKLOG,
            "workers": workers + 1,
            "worker_class": worker.Worker,
            "asgi_lifespan": "off",
            "asgi_disconnect_grace_period": 0,
            "keepalive": worker.IDLE_SECONDS,
            "timeout": 60,
            "preload_app": True,
            "loglevel": "warning",
            "forwarded_allow_ips": "",
            "control_socket_disable": True,
            "when_ready": lambda _arbiter: when_ready(),
            "pre_fork": self._prepare,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.settings.items():
            self.cfg.set(name, value)

    def load(self) -> Front:
        logs.configure()
        return Front(self.lab, create_app(self.lab), self.office_port)

    def _prepare(self, arbiter: Arbiter, new: worker.Worker) -> None:
        new.is_office = not any(other.is_office for other in arbiter.WORKERS.values())
        # A database connection must not be shared with a forked worker.
        self.lab.close()
        # What is loaded by now stays. Collections that pass it by are shorter, and leave its memory shared.
        gc.freeze()

    def run(self) -> None:
        _allow_many_connections()
        with serving.mark(self.lab):
            _Supervisor(self).run()


class _Supervisor(Arbiter):  # type: ignore[misc]
    def _ignore(self) -> None:
        """gunicorn's ways to reload and shrink would end the back office and start no other."""

    handle_hup = handle_ttou = handle_usr2 = _ignore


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
