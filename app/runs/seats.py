"""In a study that deals items: which of a cell's seats the next person gets."""

import math
import time
from collections import defaultdict
from itertools import count

from sqlalchemy import Connection

from causelab.lab import Version
from causelab.runs import prospects
from causelab.store import fills


def choose(conn: Connection, version: Version, mode: str, cell: int) -> int:
    """The first that nobody holds. In a cell that is fully booked, the one likeliest to be left empty."""
    now, quota = time.time(), version.design.quota
    counted, leases = fills.seats(conn, fills.Pool(version.study_id, mode, version.fingerprint), cell, now)
    holders = defaultdict(list)
    for seat, lease in leases:
        holders[seat].append(lease)
    free = next(seat for seat in count() if seat not in counted and seat not in holders)
    unsettled = [seat for seat in holders if seat < quota and seat not in counted]
    if free < quota or not unsettled or mode != "live":
        return free

    def left_empty(seat: int) -> float:
        return math.prod(1 - prospects.chance(lease, version.step_seconds, now) for lease in holders[seat])

    return max(unsettled, key=left_empty)
