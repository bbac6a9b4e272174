"""A rating on a slider."""

from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Json
from causelab.study.questions.rating import Rating
from causelab.study.stage import Drafting


class Slider(Rating):
    """A slider that shows no thumb until it is touched."""

    type: Literal["slider"]
    step: Annotated[float, Field(ge=0.001)] = 1
    """The distance between its values."""

    @property
    def spacing(self) -> float:
        return self.step

    @property
    def instrument(self) -> str:
        return f"a slider from {self.min:g} to {self.max:g}"

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        show, key = super().build(drafting)
        return show | {"descending": key["reversed"]}, key
