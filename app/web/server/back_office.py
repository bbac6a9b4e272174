"""The process that takes no requests. It runs the pool for heavy jobs, and does the periodic work."""

import socket
from collections.abc import Callable
from contextlib import closing

from causelab.errors import UserError
from causelab.jobs.office import Office
from causelab.jobs.slot import Slot
from causelab.lab import Lab
from causelab.prolific import sync
from causelab.runs import upkeep
from causelab.web.server import logs

TICK_SECONDS = 0.5


class BackOffice:
    """Make it before the workers are forked: they reach it through `door`, also after it was replaced."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._processes = _setting(lab, "CAUSELAB_JOBS", usual=3, least=2)
        self._megabytes = _setting(lab, "CAUSELAB_JOB_MB", usual=550, least=300)
        self.door, self._inside = socket.socketpair(type=socket.SOCK_DGRAM)

    def run(self, is_wanted: Callable[[], bool]) -> None:
        sync.keep_in_sync(self._lab)
        upkeep.start(self._lab)
        office = Office(self._inside, self._processes, lambda: Slot(self._megabytes, logs.configure))
        with closing(office):
            # Requests under way are finished when the server stops, and so are their jobs.
            while is_wanted() or office.is_awaited:
                office.attend(TICK_SECONDS)


def _setting(lab: Lab, name: str, usual: int, least: int) -> int:
    text = lab.environment.get(name) or str(usual)
    if not text.isdecimal() or int(text) < least:
        raise UserError(f"{name} must be a whole number of at least {least}. It is {usual} if it is not set.")
    return int(text)
