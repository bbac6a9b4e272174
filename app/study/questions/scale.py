"""A rating on a row of points."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, model_validator

from causelab.spec import Json, Line, Problem, Wording
from causelab.study import markup
from causelab.study.questions.base import Answer, Fill
from causelab.study.questions.rating import Rating
from causelab.study.stage import Drafting

MOST_POINTS = 21


class Points(Rating):
    worded: ClassVar = Rating.worded | {"labels"}

    low: Annotated[Wording, Field(max_length=300)] = ""
    """The label of the end that scores 0. Needed unless there are `labels`."""
    high: Annotated[Wording, Field(max_length=300)] = ""
    """The label of the end that scores 1."""
    labels: Annotated[list[Line], Field(max_length=11)] = []
    """A label for each point, from low to high. The points then count from 1, unless you give `min`."""
    min: Annotated[int, Field(ge=-100, le=100)] = 0
    """The value of the leftmost point."""
    max: Annotated[int, Field(ge=-100, le=100)] = 10
    """The value of the rightmost point."""
    numbered: bool = False
    """Show each point's number."""

    @model_validator(mode="before")
    @classmethod
    def _follow_labels(cls, given: Any) -> Any:
        labels = given.get("labels") if isinstance(given, dict) else None
        if not (isinstance(labels, list) and labels and isinstance(first := given.get("min", 1), int)):
            return given
        return {"min": first, "max": first + len(labels) - 1} | given

    @property
    def ends(self) -> tuple[str, str]:
        return (self.labels[0], self.labels[-1]) if self.labels else super().ends

    @property
    def spacing(self) -> float:
        return 1

    @property
    def instrument(self) -> str:
        return f"a scale of {self.steps + 1} {'labelled ' * bool(self.labels)}points"

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.steps >= MOST_POINTS:
            yield Problem(
                ("max",), f"A scale has room for {MOST_POINTS} points.", "Use `type: slider` for more."
            )
        if self.numbered and self.orientation != "ascending":
            message = "Numbers rise from the left, so they would contradict reversed labels."
            yield Problem(("numbered",), message, "Remove it, or set `orientation: ascending`.")
        if self.labels and len(self.labels) != self.steps + 1:
            yield Problem(
                ("labels",), f"The scale has {self.steps + 1} points.", "Give each a label, or remove `max`."
            )
        for key in ("low", "middle", "high"):
            if self.labels and getattr(self, key):
                yield Problem((key,), "`labels` already names every point.", "Remove one of the two.")
            elif not (self.labels or getattr(self, key) or key == "middle"):
                yield Problem((key,), f"`{key}` is missing.", "Add it, or name every point under `labels`.")

    def wording(self, fill: Fill) -> str:
        points = "; ".join(markup.plain_line(fill(label)) for label in self.labels)
        return super().wording(fill) + (f" Points: {points}." if points else "")

    def shown_labels(self, show: Json) -> Json:
        return {str(self.min + place): label for place, label in enumerate(show.get("labels", ()))}

    def quote(self, answer: Answer, sent: object, labels: Mapping[str, str]) -> str:
        return super().quote(answer, round(float(answer.value)), labels)

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        show, key = super().build(drafting)
        labels = [drafting.line(label) for label in self.labels]
        return show | ({"labels": labels[::-1] if key["reversed"] else labels} if labels else {}), key


class Scale(Points):
    """A row of points, one per whole number from `min` to `max`."""

    takes_one_press: ClassVar = True

    type: Literal["scale"]
