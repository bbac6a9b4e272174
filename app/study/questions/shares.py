"""Sliders that must sum to a total."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Json
from causelab.study.questions.base import Answer, Fill, Question
from causelab.study.questions.parts import InRows
from causelab.study.questions.slider import Slider
from causelab.study.stage import Drafting


class _Share(Slider):
    def wording(self, fill: Fill) -> str:
        return f"{Question.wording(self, fill)} (a share of {self.max:g})"

    def methods(self, fill: Fill) -> str:
        return f"It was one of several sliders that had to sum to {self.max:g}."


class Shares(InRows):
    """A slider for each row, which together must reach the total. Each is a rating, scored as its share."""

    type: Literal["shares"]
    total: Annotated[int, Field(ge=2, le=1000)] = 100
    """What there is to share out, in whole points."""

    def row_rating(self, own: Json) -> Slider:
        shared = {name: getattr(self, name) for name in ("required", "when", "if_")}
        return _Share.model_construct(
            type="slider", max=self.total, low="0", high=str(self.total), **shared, **own
        )

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        return {"total": self.total} | self.shown_rows(drafting), {"reversed": False}

    def answers(self, name: str, value: object, key: Json) -> Iterator[Answer]:
        given = list(super().answers(name, value, key))
        if len(given) < len(self.rows) or sum(answer.number or 0 for answer in given) != self.total:
            raise ValueError(f"must sum to {self.total} over all of its rows")
        return iter(given)

    def respond(self, name: str, key: Json, belief: Callable[[str], float], rng: Random) -> dict[str, int]:
        weights = {row: max(belief(row), 0.001) for row in self.rows}
        given, before, whole = {}, 0.0, sum(weights.values())
        for row, weight in weights.items():
            given[row] = round((before + weight) / whole * self.total) - round(before / whole * self.total)
            before += weight
        return given
