"""A choice between options."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.spec import Json, Line, Problem, suggest
from causelab.study import markup
from causelab.study.questions.base import Answer, Fill, Question, Values
from causelab.study.stage import Drafting


class Choice(Question):
    """One of several options."""

    summary: ClassVar = "counts"

    type: Literal["choice"] = "choice"
    options: Annotated[dict[Line, Line], Field(min_length=2, max_length=50)]
    """Each option's name in the data, and its label."""
    shuffle: bool = False
    """Show the options in random order."""
    correct: str | None = None
    """The right option. Outside a quiz, this makes the question an attention check."""

    @property
    def is_check(self) -> bool:
        return self.correct is not None

    def problems(self) -> Iterator[Problem]:
        if self.correct is not None and self.correct not in self.options:
            fix = suggest(self.correct, self.options)
            yield Problem(("correct",), f"`{self.correct}` is not one of the options.", fix)

    def values(self, fill: Fill) -> Values:
        return Values(labels={name: markup.plain_line(fill(text)) for name, text in self.options.items()})

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        names = list(self.options)
        if self.shuffle:
            drafting.rng.shuffle(names)
        # The browser gets places, since an option's name could give the right answer away.
        labels = [drafting.line(self.options[name]) for name in names]
        options = [{"value": str(place), "label": label} for place, label in enumerate(labels, 1)]
        return {"options": options}, {"options": names}

    def read(self, name: str, value: object, key: Json) -> Answer:
        for place, option in enumerate(key["options"], 1):
            if value == str(place):
                return Answer(name, option, right=option == self.correct if self.is_check else None)
        raise ValueError("must be one of the options")

    def simulate(self, key: Json, score: float, rng: Random) -> str:
        return str(key["options"].index(self.correct or rng.choice(key["options"])) + 1)
