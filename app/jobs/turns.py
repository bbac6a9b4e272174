"""Whose job is next.

A user runs one long job and one quick one at a time, and long jobs never take the last process. So one user
cannot fill the pool, and long jobs cannot hold up a quick one.
"""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple


class Claim(NamedTuple):
    user: str
    quick: bool


class Turns:
    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._clock = count(1)
        self._last_turn: dict[Claim, int] = {}

    def next(self, waiting: Sequence[Claim], running: Sequence[Claim]) -> int | None:
        """The place of the job to start: the oldest of the user whose last turn is longest ago."""
        if len(running) >= self._processes:
            return None
        room_for_long = sum(not claim.quick for claim in running) < self._processes - 1
        able = [
            (self._last_turn.get(claim, 0), place)
            for place, claim in enumerate(waiting)
            if claim not in running and (claim.quick or room_for_long)
        ]
        if not able:
            return None
        _, place = min(able)
        self._last_turn[waiting[place]] = next(self._clock)
        return place
