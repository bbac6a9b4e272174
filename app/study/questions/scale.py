"""A rating on a row of points."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Problem
from causelab.study.questions.rating import Rating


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

    @property
    def instrument(self) -> str:
        return f"a scale of {self.steps + 1} points"

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.max - self.min > 20:
            yield Problem(("max",), "A scale has room for 21 points.", "Use `type: slider` for more.")
        if self.numbered and self.orientation != "ascending":
            message = "Numbers rise from the left, so they would contradict reversed labels."
            yield Problem(("numbered",), message, "Remove it, or set `orientation: ascending`.")
