"""How likely the runs under way are to finish, and so which fully booked cell is likeliest to end short."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping

from causelab.store.fills import Fill, Lease

LEAVING = 0.15
"""The share of people who are taken to leave somewhere on the way."""
SLACK_SECONDS = 2
STEEPNESS = 2.5
"""Of the log-logistic time over a step: one in seven takes over twice its estimate, one in 300 ten times."""
MOST_LEASES = 500
"""Only the longest silences are weighed, so that a crowd does not slow enrolment."""


def chance(lease: Lease, step_seconds: Mapping[str, float], now: float) -> float:
    """By Bayes' rule: a silence means either a slow step, or that the person left during it."""
    usual = step_seconds.get(lease.step or "", max(step_seconds.values())) + SLACK_SECONDS
    as_slow = 1 / (1 + (max(0, now - lease.seen_at) / usual) ** STEEPNESS)
    stays = (1 - LEAVING) ** (1 / len(lease.answered))
    still_there = stays * as_slow / (stays * as_slow + 1 - stays)
    return float(still_there * stays ** (lease.answered.count("0") - 1))


def risks(
    quota: int,
    fills: Mapping[int, Fill],
    leases: Iterable[Lease],
    step_seconds: Mapping[str, float],
    now: float,
) -> dict[int, float]:
    """By cell, how many standard deviations below its quota it is expected to end."""
    chances = defaultdict(list)
    for lease in leases:
        chances[lease.cell].append(chance(lease, step_seconds, now))

    def risk(cell: int) -> float:
        lost = sum(1 - each for each in chances[cell])
        variance = sum(each * (1 - each) for each in chances[cell])
        return (lost - (fills[cell].load - quota) - 0.5) / math.sqrt(variance + 1e-6)

    return {cell: risk(cell) for cell in fills}
