"""Free text."""

from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.spec import Json
from causelab.study.questions.base import Answer, Question
from causelab.study.stage import Drafting


class Text(Question):
    """Free text."""

    seconds: ClassVar[float] = 12
    summary: ClassVar = "quotes"

    type: Literal["text"]
    max_length: Annotated[int, Field(ge=1, le=10_000)] = 2000
    """The most characters that it takes."""
    lines: Annotated[int, Field(ge=1, le=20)] = 3
    """The height of the box."""

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        return {"max_length": self.max_length, "lines": self.lines}, {}

    def read(self, name: str, value: object, key: Json) -> Answer:
        if not isinstance(value, str):
            raise ValueError("must be text")
        if len(value) > self.max_length:
            raise ValueError(f"must be at most {self.max_length} characters")
        return Answer(name, value)

    def simulate(self, key: Json, score: float, rng: Random) -> str | None:
        return "Simulated answer."[: self.max_length] if self.required or rng.random() < 0.1 else None
