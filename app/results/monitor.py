"""How collection is going. Nothing here shows what people rated."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median

from causelab.results.selection import Selection
from causelab.runs import allocation
from causelab.runs.answers import Answers
from causelab.store import fills, monitoring
from causelab.store.run_search import USUAL_COUNT
from causelab.store.runs import Run
from causelab.study.design import Cell
from causelab.study.names import FLAGS
from causelab.study.order import walk

RECENT = 100
"""Comments and frame timing come from this many runs: those last heard from."""
MOST_COMMENTS = 20
LEFT = ("dropped", "failed_comprehension", "failed_attention", "screened_out", "withdrawn")


@dataclass(frozen=True)
class Condition:
    name: str
    cells: list[tuple[Cell, fills.Fill]]
    statuses: Counter[str]

    @property
    def counted(self) -> int:
        return sum(fill.counted for _, fill in self.cells)

    @property
    def left(self) -> int:
        return sum(self.statuses[status] for status in LEFT)


@dataclass(frozen=True)
class Timing:
    trials: int
    median_error_ms: float
    worst_error_ms: float
    frame_rate: float | None


@dataclass(frozen=True)
class Comment:
    participant: str
    at: float
    question: str
    text: str


class Monitor:
    """The runs of the selection's mode and design. Read it while the selection is open."""

    def __init__(self, selection: Selection) -> None:
        self.selection, self.design = selection, selection.design
        self._conn, self._pool = selection.conn, selection.pool
        self._groups = monitoring.groups(self._conn, self._pool, selection.now)
        self._filled = fills.of_pool(self._conn, self._pool, selection.now)

    @cached_property
    def statuses(self) -> Counter[str]:
        return sum((condition.statuses for condition in self.conditions), Counter())

    @property
    def flooded(self) -> bool:
        return self._pool.mode == "live" and allocation.flooded(self.design.study, self._filled)

    @cached_property
    def conditions(self) -> list[Condition]:
        conditions = {name: Condition(name, [], Counter()) for name in self.design.conditions}
        for cell in self.design.cells:
            conditions[cell.condition].cells.append((cell, self._filled[cell.number]))
        for group in self._groups:
            conditions[group.condition].statuses[group.status] += group.people
        return list(conditions.values())

    @property
    def counted(self) -> int:
        return sum(condition.counted for condition in self.conditions)

    @property
    def still_wanted(self) -> int:
        """How many more runs would fill every cell. A surplus in one cell does not count towards another."""
        cells = (fill for condition in self.conditions for _, fill in condition.cells)
        return sum(max(0, self.design.quota - fill.counted) for fill in cells)

    @cached_property
    def surplus(self) -> set[int]:
        """The ids of the runs that finished after their cell was full."""
        over = any(fill.counted > self.design.quota for fill in self._filled.values())
        return self.selection.surplus if over else set()

    @cached_property
    def unconfirmed(self) -> int:
        return monitoring.unconfirmed(self._conn, self._pool)

    @property
    def left(self) -> int:
        return sum(condition.left for condition in self.conditions)

    @cached_property
    def left_at(self) -> dict[str, Counter[str]]:
        """By step, in the study's order: how many ended there, by status."""
        steps: dict[str, Counter[str]] = {name: Counter() for name, _ in walk(self.design.study.order)}
        for group in self._groups:
            if group.status in LEFT:
                steps.setdefault(group.last_step or "after the end", Counter())[group.status] += group.people
        return steps

    @cached_property
    def turned_away(self) -> dict[str, int]:
        return fills.turned_away(self._conn, self._pool.study_id, self._pool.mode)

    @cached_property
    def median_seconds(self) -> float | None:
        return monitoring.median_seconds(self._conn, self._pool)

    @cached_property
    def flags(self) -> dict[str, int]:
        """How many runs have each flag, for those that any has."""
        people: Counter[str] = Counter()
        for (flag, count), runs in monitoring.flagged(self._conn, self._pool).items():
            people[flag] += runs if count > USUAL_COUNT.get(flag, 0) else 0
        return {flag: people[flag] for flag in FLAGS if people[flag]}

    @cached_property
    def recent(self) -> list[tuple[Run, Answers]]:
        runs = monitoring.last_heard_from(self._conn, self._pool, RECENT)
        return [(run, answers) for run, answers in self.selection.with_answers(runs) if answers.data]

    @cached_property
    def timing(self) -> Timing | None:
        """None if no recent trial was timed."""
        trials = (row for _, answers in self.recent for _, row in answers.trials())
        timed = [row for row in trials if row["planned_ms"] is not None and row["shown_ms"] is not None]
        if not timed:
            return None
        errors = [abs(row["shown_ms"] - row["planned_ms"]) for row in timed]
        rates = [row["frame_rate"] for row in timed if row["frame_rate"]]
        return Timing(len(timed), median(errors), max(errors), median(rates) if rates else None)

    @cached_property
    def comments(self) -> list[Comment]:
        """The latest answers to free-text questions."""
        return [
            Comment(run.participant, run.seen_at, answer.question, str(answer.value))
            for run, answers in self.recent
            for _, answer in answers.questions()
            if answers.design.study.questions[answer.question].summary == "quotes"
            and str(answer.value).strip()
        ][:MOST_COMMENTS]
