"""Questions that are answered with a number: scales, sliders and typed numbers."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.spec import Json, Line, Name, Problem, Spec
from causelab.study.questions.base import Answer, Question
from causelab.study.stage import Drafting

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
        return _plain(min(max(value, self.min), self.max))


class Rating(Numeric):
    """A question whose answers are scored and go into the `ratings` table."""

    seconds: ClassVar[float] = 7

    low: Line
    """The label of the end that scores 0."""
    high: Line
    """The label of the end that scores 1."""
    middle: Line | None = None
    """The label of the midpoint."""
    orientation: Literal["ascending", "descending", "random", "counterbalanced"] = "ascending"
    """`descending` puts `high` first; `counterbalanced` follows the factor `orientation`."""
    models: list[Name] = []
    """The models that predict it. Simulated participants follow the first."""
    direction: Literal["same", "opposite"] = "same"
    """Whether a higher prediction means a higher score, or a lower one."""
    model_range: tuple[float, float] = (0, 1)
    """The lowest and highest prediction, which correspond to the ends of the scale."""

    @property
    def steps(self) -> int:
        """The number of the scale's points, less one."""
        return round((self.max - self.min) / (self.spacing or 1))

    @property
    def model_ends(self) -> tuple[float, float]:
        """The predictions that stand for the scores 0 and 1."""
        low, high = self.model_range
        return (low, high) if self.direction == "same" else (high, low)

    def expected_score(self, prediction: float) -> float:
        """A model's prediction on the scale of scores. Takes arrays too."""
        at_0, at_1 = self.model_ends
        return (prediction - at_0) / (at_1 - at_0)

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.model_range[0] >= self.model_range[1]:
            yield Problem(("model_range",), "The lower end must come first.", "To reverse, use `direction`.")

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        orientation: str = self.orientation
        if orientation == "counterbalanced":
            orientation = drafting.stage.levels["orientation"]
        flipped = drafting.rng.random() < 0.5 if orientation == "random" else orientation == "descending"
        left, right = (self.high, self.low) if flipped else (self.low, self.high)
        show = {
            "min": _plain(self.min),
            "max": _plain(self.max),
            "left": drafting.line(left),
            "middle": self.middle and drafting.line(self.middle),
            "right": drafting.line(right),
        }
        return show | self.model_dump(include={"step", "numbered"}), {"reversed": flipped}

    def _oriented(self, value: float, key: Json) -> float:
        return _plain(self.min + self.max - value) if key["reversed"] else value

    def read(self, name: str, value: object, key: Json) -> Answer:
        clicked = self._checked(value)
        meant = self._oriented(clicked, key)
        if self.correct:
            return Answer(name, meant, right=self._passes(meant))
        return Answer(name, clicked, (meant - self.min) / (self.max - self.min), key["reversed"])

    def simulate(self, key: Json, score: float, rng: Random) -> float:
        return self._oriented(self._nearest(score), key)


class Scale(Rating):
    """A row of points, one per whole number from `min` to `max`."""

    type: Literal["scale"]
    min: Annotated[int, Field(ge=-100, le=100)] = 0
    """The value of the leftmost point."""
    max: Annotated[int, Field(ge=-100, le=100)] = 10
    """The value of the rightmost point."""
    numbered: bool = False
    """Show each point's number."""

    @property
    def spacing(self) -> float:
        return 1

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.max - self.min > 20:
            yield Problem(("max",), "A scale has room for 21 points.", "Use `type: slider` for more.")
        if self.numbered and self.orientation != "ascending":
            message = "Numbers rise from the left, so they would contradict reversed labels."
            yield Problem(("numbered",), message, "Remove it, or set `orientation: ascending`.")


class Slider(Rating):
    """A slider that shows no thumb until it is touched."""

    type: Literal["slider"]
    step: Annotated[float, Field(ge=0.001)] = 1
    """The distance between its values."""

    @property
    def spacing(self) -> float:
        return self.step

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        show, key = super().build(drafting)
        return show | {"descending": key["reversed"]}, key


class Number(Numeric):
    """A typed number."""

    type: Literal["number"]
    integer: bool = True
    """Take whole numbers only."""

    @property
    def spacing(self) -> float | None:
        return 1 if self.integer else None

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        return {"min": _plain(self.min), "max": _plain(self.max), "integer": self.integer}, {}

    def read(self, name: str, value: object, key: Json) -> Answer:
        number = self._checked(value)
        return Answer(name, number, right=self._passes(number))

    def simulate(self, key: Json, score: float, rng: Random) -> float:
        return self._nearest(rng.betavariate(2, 7))


def _plain(value: float) -> float:
    """Without rounding dust, and as an int where it is whole."""
    rounded = round(value, 9)
    return int(rounded) if math.isclose(rounded, round(rounded), abs_tol=1e-9, rel_tol=0) else rounded
