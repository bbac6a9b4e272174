"""What every kind of question provides."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from causelab.spec import Json, Markdown, Name, Problem, Spec
from causelab.study.stage import Drafting


@dataclass(frozen=True)
class Answer:
    """What one person said to one question."""

    question: str
    value: str | float
    score: float | None = None
    """For a rating: the value on 0 to 1, with the scale's orientation undone."""
    reversed: bool = False
    right: bool | None = None
    """For a check: whether it was passed."""
    missed: bool = False
    """For a rating: whether it rests on trials that the person did not see."""

    @property
    def usable_score(self) -> float | None:
        return None if self.missed else self.score


class Question(Spec):
    seconds: ClassVar[float] = 4

    type: str
    text: Markdown
    """The question."""
    required: bool = True
    """Whether it must be answered."""
    when: dict[Name, list[str] | str] = {}
    """Ask it only at these levels, as in `{latency: slow}`."""

    @property
    def is_check(self) -> bool:
        """Whether answers can be right or wrong."""
        return False

    def problems(self) -> Iterator[Problem]:
        yield from ()

    @abstractmethod
    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        """The question's own fields for the browser, and the key that `read` needs."""

    @abstractmethod
    def read(self, name: str, value: object, key: Json) -> Answer:
        """Decode what the browser sent. Raises ValueError if it cannot be an answer."""

    @abstractmethod
    def simulate(self, key: Json, score: float, rng: Random) -> object:
        """What a browser would send for an attentive person whose belief is `score`."""
