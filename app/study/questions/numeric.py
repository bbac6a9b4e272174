"""What the questions that are answered with a number share."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from causelab.spec import Problem, Spec
from causelab.study.questions.base import Fill, Question, Values

Bound = Annotated[float, Field(ge=-1e9, le=1e9)]


class Range(Spec):
    """The values that pass an attention check."""

    at_least: Bound = -1e9
    """The lowest value that passes."""
    at_most: Bound = 1e9
    """The highest value that passes."""


class Numeric(Question):
    min: Bound = 0
    """The lowest value."""
    max: Bound = 100
    """The highest value."""
    correct: Range | None = None
    """Makes this an attention check, passed within this range (counted from the `low` end)."""

    @property
    def is_check(self) -> bool:
        return self.correct is not None

    @property
    @abstractmethod
    def spacing(self) -> float | None:
        """The distance between possible answers, or None if any number will do."""

    def problems(self) -> Iterator[Problem]:
        if self.min >= self.max:
            yield Problem(("max",), "`max` must be above `min`.", "Raise it.")
        elif not self._on_grid(self.max):
            yield Problem(("max",), f"Steps of {self.spacing:g} from `min` miss it.", "Change one of them.")
        elif self.correct and not self._passes(self._nearest(1)):
            yield Problem(("correct",), "No possible answer passes this check.", "Widen the range.")

    def values(self, fill: Fill) -> Values:
        return Values("number", bounds=(self.min, self.max))

    def _on_grid(self, value: float) -> bool:
        steps = (value - self.min) / self.spacing if self.spacing else 0
        return abs(steps - round(steps)) < 1e-6

    def _checked(self, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise ValueError("must be a number")
        if not self.min <= value <= self.max:
            raise ValueError(f"must be between {self.min:g} and {self.max:g}")
        if not self._on_grid(value):
            raise ValueError(f"must be in steps of {self.spacing:g}")
        return value

    def _passes(self, value: float) -> bool | None:
        if not self.correct:
            return None
        return self.correct.at_least - 1e-9 <= value <= self.correct.at_most + 1e-9

    def _nearest(self, score: float) -> float:
        """The possible answer nearest to `score`, or to the middle of what passes a check."""
        value = self.min + min(max(score, 0), 1) * (self.max - self.min)
        if self.correct:
            value = (max(self.correct.at_least, self.min) + min(self.correct.at_most, self.max)) / 2
        if self.spacing:
            value = self.min + round((value - self.min) / self.spacing) * self.spacing
        return tidy(min(max(value, self.min), self.max))


def tidy(value: float) -> float:
    """Rounded to nine decimals, which removes floating-point error, and as an int where it is whole."""
    rounded = round(value, 9)
    return int(rounded) if math.isclose(rounded, round(rounded), abs_tol=1e-9, rel_tol=0) else rounded
