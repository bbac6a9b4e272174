"""The rows of the `ratings` table that a number of participants would leave."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from causelab.analysis.inference.layout import Indices
from causelab.analysis.planning.experiments import Ratings
from causelab.errors import UserError
from causelab.study.assumptions import Assumption
from causelab.study.conditions import asked_on, first_cells, inner_levels
from causelab.study.design import Design
from causelab.study.occasion import Occasion
from causelab.study.route import Route

MOST_RATINGS = 300_000


class _Rows(NamedTuple):
    people: Indices
    places: Indices
    occasions: list[Occasion]
    rated: Indices
    """Each row's place among `occasions`."""


class Sample:
    """`n` people, dealt to the conditions in turn and within each to its cells, as enrolment does."""

    def __init__(self, design: Design, questions: Sequence[Assumption], n: int) -> None:
        if n > (most := most_people(design, questions)):
            raise UserError(f"At most {most:,} participants of this study can be simulated.")
        self.design, self.questions, self.n = design, questions, n
        self._rows = {question.name: self._rows_of(question) for question in questions}

    def _rows_of(self, question: Assumption) -> _Rows:
        design, groups = self.design, len(self.design.conditions)
        # The deal's pattern comes again, so later people can take the items of earlier ones.
        turns = min(design.items.period(len(design.rounds)), math.ceil(self.n / groups))
        people, places, occasions = [], [], []
        for group, cell in enumerate(first_cells(design)):
            for turn in range(turns):
                for at, _ in _asked(design, cell.number, turn).get(question.name, ()):
                    people.append(np.arange(group + turn * groups, self.n, turns * groups))
                    places.append(question.place_of(cell.number, at) or 0)
                    occasions.append(at)
        order = np.argsort(places, kind="stable")
        sizes = [people[each].size for each in order]
        rated = np.repeat(order, sizes)
        return _Rows(
            np.concatenate([people[each] for each in order]), np.array(places)[rated], occasions, rated
        )

    def rows_of(self, question: Assumption) -> tuple[Indices, Indices]:
        """For each rating of a question: who gives it, and the place of its condition."""
        return self._rows[question.name][:2]

    @cached_property
    def ratings(self) -> list[Ratings]:
        return [
            Ratings(people, each.expected[places], each.response, each.question.steps)
            for each, (people, places) in zip(self.questions, map(self.rows_of, self.questions), strict=True)
        ]

    @cached_property
    def columns(self) -> dict[str, NDArray[np.object_]]:
        """`participant`, `question` and a column per factor, in the order of `ratings`."""
        parts = [self._columns_of(question) for question in self.questions]
        return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}

    def _columns_of(self, question: Assumption) -> dict[str, NDArray[np.object_]]:
        design, (people, _, occasions, rated) = self.design, self._rows[question.name]
        turn, group = np.divmod(people, len(design.conditions))
        per_group = len(design.cells) // len(design.conditions)
        cells = group * per_group + turn % per_group
        columns = {
            "participant": people.astype(object),
            "question": np.full(people.size, question.name, object),
        }
        for name in design.between:
            columns[name] = np.array([cell.levels[name] for cell in design.cells], object)[cells]
        inner = [design.items.levels(at) | inner_levels(design, at, by_item=False) for at in occasions]
        for name in design.scope.analysable.keys() - design.between.keys():
            columns[name] = np.array([levels.get(name) for levels in inner], object)[rated]
        return columns


@lru_cache(maxsize=20_000)
def _asked(design: Design, cell: int, turn: int) -> dict[str, list[tuple[Occasion, int | None]]]:
    return asked_on(
        Route(design, {name: design.cell(cell).levels[name] for name in design.study.factors}, turn)
    )


def ratings_per_person(design: Design, questions: Sequence[Assumption]) -> float:
    asked = [_asked(design, cell.number, 0) for cell in first_cells(design)]
    return sum(len(own.get(question.name, ())) for own in asked for question in questions) / len(asked)


def most_people(design: Design, questions: Sequence[Assumption]) -> int:
    return int(MOST_RATINGS / max(1, ratings_per_person(design, questions)))
