"""Which cell the next person gets, and for how long."""

import math
from collections import Counter
from collections.abc import Mapping
from random import Random

from causelab.store.fills import Fill
from causelab.store.runs import Run
from causelab.study.course import OPEN
from causelab.study.design import Cell, Design
from causelab.study.schema import Study

LONGEST_HOLD = 3
"""No run holds its cell for longer than this many of the study's leases, however busy it is."""
UNCOUNTED_PER_PLACE, LEAST_UNCOUNTED = 5, 1000


def flooded(study: Study, fills: Mapping[int, Fill]) -> bool:
    """Whether far more runs have begun and not come to count than real people leave behind."""
    uncounted = sum(fill.begun - fill.counted for fill in fills.values())
    return uncounted >= max(LEAST_UNCOUNTED, UNCOUNTED_PER_PLACE * study.target)


def overbooking(study: Study) -> int:
    chosen = study.admission.overbooking
    return max(10, math.ceil(study.target / 4)) if chosen is None else chosen


def open_cells(design: Design, fills: Mapping[int, Fill]) -> list[Cell]:
    """The cells that a live arrival may get; none if the study is full.

    A cell stays open until enough runs count in it, because any lease may yet lapse.
    """
    short = [cell for cell in design.cells if fills[cell.number].counted < design.quota]
    spare = sum(max(0, fills[cell.number].load - design.quota) for cell in short)
    if spare < overbooking(design.study):
        return short
    return [cell for cell in short if fills[cell.number].load < design.quota]


def fully_booked(design: Design, candidates: list[Cell], fills: Mapping[int, Fill]) -> bool:
    """Whether each of these cells is short, but would be full if everyone under way finished."""
    return all(fills[cell.number].counted < design.quota <= fills[cell.number].load for cell in candidates)


def choose_cell(design: Design, candidates: list[Cell], fills: Mapping[int, Fill], rng: Random) -> Cell:
    """The emptiest cell, in the emptiest condition, with the least used counterbalancing levels."""
    least = min(fills[cell.number].load for cell in candidates)
    emptiest = [cell for cell in candidates if fills[cell.number].load == least]
    rng.shuffle(emptiest)

    conditions: Counter[str] = Counter()
    levels: Counter[tuple[str, str, str]] = Counter()
    for cell in design.cells:
        load = fills[cell.number].load
        conditions[cell.condition] += load
        for factor, level in cell.levels.items():
            levels[cell.condition, factor, level] += load

    def crowding(cell: Cell) -> tuple[int, int]:
        return conditions[cell.condition], sum(levels[cell.condition, *pair] for pair in cell.levels.items())

    return min(emptiest, key=crowding)


def time_limit_minutes(minutes: float) -> float:
    """The time that Prolific allows for a study with this estimate."""
    return 2 + 2 * minutes + 2 * math.sqrt(minutes)


def lease_minutes(study: Study) -> float:
    """How long a silent run keeps its cell once it has passed the comprehension check."""
    return study.admission.lease_minutes or time_limit_minutes(study.minutes or 1)


def renew_lease(run: Run, study: Study, now: float) -> None:
    full = lease_minutes(study) * 60
    silence = full if run.answered[run.gate] != OPEN else min(full, study.admission.early_lease_minutes * 60)
    longest = LONGEST_HOLD * max(full, time_limit_minutes(study.minutes or 1) * 60)
    run.lease_until = min(now + silence, run.started_at + longest)
