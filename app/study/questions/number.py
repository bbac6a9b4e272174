"""A typed number."""

from random import Random
from typing import ClassVar, Literal

from causelab.spec import Json
from causelab.study.questions.base import Answer
from causelab.study.questions.numeric import Numeric, tidy
from causelab.study.stage import Drafting


class Number(Numeric):
    """A typed number."""

    summary: ClassVar = "mean"

    type: Literal["number"]
    integer: bool = True
    """Take whole numbers only."""

    @property
    def spacing(self) -> float | None:
        return 1 if self.integer else None

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        return {"min": tidy(self.min), "max": tidy(self.max), "integer": self.integer}, self.checking(
            drafting
        )

    def read(self, name: str, value: object, key: Json) -> Answer:
        number = self._checked(value)
        return Answer(name, number, right=self._passes(number, key), number=number)

    def simulate(self, key: Json, score: float, rng: Random) -> float:
        return self._simulated(key, rng.betavariate(2, 7), rng)
