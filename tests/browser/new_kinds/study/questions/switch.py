"""A question that is not scored."""

from random import Random
from typing import ClassVar, Literal

from causelab.spec import Json
from causelab.study.questions.base import Answer, Fill, Question, Values
from causelab.study.stage import Drafting


class Switch(Question):
    """On or off."""

    summary: ClassVar = "counts"

    type: Literal["switch"]

    def values(self, fill: Fill) -> Values:
        return Values(labels={"on": "Switched on", "off": "Left off"})

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        return {}, {}

    def read(self, name: str, value: object, key: Json) -> Answer:
        if not isinstance(value, bool):
            raise ValueError("must be true or false")
        return Answer(name, "on" if value else "off")

    def simulate(self, key: Json, score: float, rng: Random) -> bool:
        return True
