"""Any number of options."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Json, Problem
from causelab.study.questions.base import Answer, Fill, Values
from causelab.study.questions.options import Options
from causelab.study.stage import Drafting, DraftingError

SEPARATOR = "; "


class Checkboxes(Options):
    """Any of several options. The data have their names in the order listed, joined by semicolons."""

    type: Literal["checkboxes"]
    correct: Annotated[list[str], Field(min_length=1)] | str | None = None
    """The options that must be ticked, and no others. A placeholder may list several, with semicolons."""
    at_least: Annotated[int, Field(ge=1, le=50)] = 1
    """The fewest that make an answer."""
    at_most: Annotated[int, Field(ge=1, le=50)] = 50
    """The most."""

    @property
    def _correct(self) -> list[str]:
        return [self.correct] if isinstance(self.correct, str) else self.correct or []

    def _listed(self, text: str) -> list[str]:
        return [part.strip() for part in text.split(";") if part.strip()]

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        for name in self.options:
            if ";" in name:
                yield Problem(("options", name), "A semicolon joins the names in the data.", "Leave it out.")

    def values(self, fill: Fill) -> Values:
        return Values()

    def wording(self, fill: Fill) -> str:
        options = SEPARATOR.join(f"{name} ({label})" for name, label in self.labels(fill).items())
        return f"{super().wording(fill)} Those ticked among: {options}."

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        show, key = super().build(drafting)
        needed = len(set(self.right_options(key))) if self.is_check else self.at_least
        if not self.at_least <= needed <= min(self.at_most, len(key["options"])):
            message = f"Nobody can tick {needed} of these options."
            raise DraftingError(Problem((), message, "Check `at_least`, `at_most` and `correct`."))
        return show | {"at_least": self.at_least, "at_most": self.at_most}, key

    def read(self, name: str, value: object, key: Json) -> Answer:
        if not isinstance(value, list) or not self.at_least <= len(value) <= self.at_most:
            raise ValueError(f"must be a list of {self.at_least} to {self.at_most} options")
        if len(ticked := {self._named(each, key) for each in value}) < len(value):
            raise ValueError("must not name an option twice")
        names = tuple(option for option in self.options if option in ticked)
        right = ticked == set(self.right_options(key)) if self.is_check else None
        return Answer(name, SEPARATOR.join(names), right=right, options=names)

    def simulate(self, key: Json, score: float, rng: Random) -> list[str]:
        if self.knows(key, rng):
            return self._places(self.right_options(key), key)
        count = rng.randint(self.at_least, min(self.at_most, len(key["options"])))
        return self._places(rng.sample(key["options"], count), key)
