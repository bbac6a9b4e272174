"""What the questions that are answered with a number share."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from random import Random
from typing import Annotated

from pydantic import Field

from causelab.spec import Json, Placeholder, Problem, Spec
from causelab.study.branching import Wanted
from causelab.study.questions.base import Fill, Values
from causelab.study.questions.graded import Graded
from causelab.study.stage import Drafting, DraftingError
from causelab.study.typesetting import Typeset

Bound = Annotated[float, Field(ge=-1e9, le=1e9)]
_IMPOSSIBLE = Problem(("correct",), "No possible answer passes this check.", "Widen the range.")


class Range(Spec):
    """The values that are right."""

    at_least: Bound | Placeholder = -1e9
    """The lowest value that is right."""
    at_most: Bound | Placeholder = 1e9
    """The highest value that is right."""


class Numeric(Graded):
    min: Bound = 0
    """The lowest value."""
    max: Bound = 100
    """The highest value."""
    correct: Range | Bound | Placeholder | None = None
    """The right value or range, counted from the `low` end. A rating with one has no score."""

    @property
    def is_check(self) -> bool:
        return self.correct is not None

    @property
    def _correct(self) -> tuple[float | str, ...]:
        """The ends of the right range, as written."""
        if isinstance(self.correct, Range):
            return self.correct.at_least, self.correct.at_most
        return () if self.correct is None else (self.correct,) * 2

    @property
    def correct_varies(self) -> bool:
        return any(isinstance(end, str) for end in self._correct)

    def _right_range(self, key: Json) -> tuple[float, float]:
        low, high = key.get("correct", self._correct)
        return max(low, self.min), min(high, self.max)

    def checking(self, drafting: Drafting) -> Json:
        """Its part of the key."""
        if not self.correct_varies:
            return {}
        key = {"correct": [drafting.number(end, ("correct",)) for end in self._correct]}
        if not self._passes(self._right_value(key), key):
            raise DraftingError(_IMPOSSIBLE)
        return key

    def solution(self, show: Json, key: Json) -> list[Typeset]:
        return [" – ".join(dict.fromkeys(str(tidy(end)) for end in self._right_range(key)))]

    @property
    @abstractmethod
    def spacing(self) -> float | None:
        """The distance between possible answers, or None if any number will do."""

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.min >= self.max:
            yield Problem(("max",), "`max` must be above `min`.", "Raise it.")
        elif not self._on_grid(self.max):
            yield Problem(("max",), f"Steps of {self.spacing:g} from `min` miss it.", "Change one of them.")
        elif self.is_check and not self.correct_varies and not self._passes(self._right_value({}), {}):
            yield _IMPOSSIBLE

    def demand_problems(self, demand: Wanted) -> Iterator[Problem]:
        yield from super().demand_problems(demand)
        if isinstance(demand, dict):
            low, high = demand.get("at_least", self.min), demand.get("at_most", self.max)
            if max(low, self.min) > min(high, self.max):
                fix = f"Its answers run from {self.min:g} to {self.max:g}."
                yield Problem((), "No answer is in this range.", fix)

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

    def _passes(self, value: float, key: Json) -> bool | None:
        if not self.is_check:
            return None
        low, high = self._right_range(key)
        return low - 1e-9 <= value <= high + 1e-9

    def _nearest(self, value: float) -> float:
        """The possible answer nearest to `value`."""
        if self.spacing:
            value = self.min + round((value - self.min) / self.spacing) * self.spacing
        return tidy(min(max(value, self.min), self.max))

    def _right_value(self, key: Json) -> float:
        return self._nearest(sum(self._right_range(key)) / 2)

    def _simulated(self, key: Json, score: float, rng: Random) -> float:
        return (
            self._right_value(key)
            if self.knows(key, rng)
            else self._nearest(self.min + score * (self.max - self.min))
        )


def tidy(value: float) -> float:
    """Rounded to nine decimals, which removes floating-point error, and as an int where it is whole."""
    rounded = round(value, 9)
    return int(rounded) if math.isclose(rounded, round(rounded), abs_tol=1e-9, rel_tol=0) else rounded
