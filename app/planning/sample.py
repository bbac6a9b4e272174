"""The rows of the `ratings` table that a number of participants would leave."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from causelab.analysis.inference.layout import Indices
from causelab.analysis.planning.experiments import Ratings
from causelab.errors import UserError
from causelab.study.assumptions import Assumption
from causelab.study.design import Design

MOST_RATINGS = 300_000


class Sample:
    """`n` people, dealt to the conditions in turn and within each to its cells, as enrolment does."""

    def __init__(self, design: Design, questions: Sequence[Assumption], n: int) -> None:
        if n > (most := most_people(design, questions)):
            raise UserError(f"At most {most:,} participants of this study can be simulated.")
        self.design, self.questions, self.n = design, questions, n
        self._group = {condition: place for place, condition in enumerate(design.conditions)}

    def rows_of(self, question: Assumption) -> tuple[Indices, Indices]:
        """For each rating of a question: who gives it, and the place of its condition."""
        firsts = [self._group[self.design.cell(each.cell).condition] for each in question.conditions]
        people = [np.arange(first, self.n, len(self._group)) for first in firsts]
        return np.concatenate(people), np.repeat(np.arange(len(people)), [each.size for each in people])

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
        design, (people, places) = self.design, self.rows_of(question)
        turn, group = np.divmod(people, len(self._group))
        per_group = len(design.cells) // len(self._group)
        cells = group * per_group + turn % per_group
        columns = {
            "participant": people.astype(object),
            "question": np.full(people.size, question.name, object),
        }
        for name in design.between:
            columns[name] = np.array([cell.levels[name] for cell in design.cells], object)[cells]
        for name in design.study.within:
            columns[name] = np.array([each.levels.get(name) for each in question.conditions], object)[places]
        return columns


def ratings_per_person(design: Design, questions: Sequence[Assumption]) -> float:
    return sum(len(question.conditions) for question in questions) / len(design.conditions)


def most_people(design: Design, questions: Sequence[Assumption]) -> int:
    return int(MOST_RATINGS / max(1, ratings_per_person(design, questions)))
