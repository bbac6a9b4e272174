"""A choice between options."""

from random import Random
from typing import ClassVar, Literal

from causelab.spec import Json
from causelab.study.questions.base import Answer
from causelab.study.questions.options import Options


class Choice(Options):
    """One of several options."""

    takes_one_press: ClassVar = True

    type: Literal["choice"] = "choice"
    correct: str | None = None
    """The right option, or a placeholder for its name or label. Outside a quiz, see `attention`."""

    @property
    def _correct(self) -> list[str]:
        return [] if self.correct is None else [self.correct]

    def read(self, name: str, value: object, key: Json) -> Answer:
        option = self._named(value, key)
        return Answer(
            name,
            option,
            right=option in self.right_options(key) if self.is_check else None,
            options=(option,),
        )

    def simulate(self, key: Json, score: float, rng: Random) -> str:
        return self._places(
            self.right_options(key) if self.knows(key, rng) else [rng.choice(key["options"])], key
        )[0]
