"""Work that would hold up saves, and so waits until nobody is taking part."""

import threading
import time
from contextlib import suppress

from causelab.lab import Lab
from causelab.store import runs
from causelab.store.database import UnavailableError

QUIET_SECONDS, LOOK_SECONDS = 600, 60


def finish_erasures(lab: Lab) -> None:
    """Rebuild a SQLite file that was too large to be rebuilt at the moment of an erasure."""
    if not (lab.db.file and lab.db.file.needs_rebuild):
        return
    with lab.db.read() as conn:
        busy = runs.any_seen_since(conn, time.time() - QUIET_SECONDS)
    if not busy:
        lab.db.file.scrub(however_large=True)


def start(lab: Lab) -> None:
    def work() -> None:
        while True:
            with suppress(UnavailableError):
                finish_erasures(lab)
            time.sleep(LOOK_SECONDS)

    threading.Thread(target=work, name="upkeep", daemon=True).start()
