"""What every kind of question provides."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Literal

from causelab.spec import Json, Markdown, Name, Problem, Spec
from causelab.study import markup
from causelab.study.scope import Scope
from causelab.study.stage import Drafting

Fill = Callable[[str], str]
"""Fills in a text's placeholders."""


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


@dataclass(frozen=True)
class Values:
    """What a question's column holds."""

    kind: Literal["string", "number"] = "string"
    labels: Mapping[str, str] = field(default_factory=dict)
    """Every value that it can have, if they are few, each with the words that people read."""
    bounds: tuple[float, float] | None = None


class Question(Spec):
    """The browser shows a question with `static/runner/questions/TYPE.js`."""

    seconds: ClassVar[float] = 4
    """About how long an answer takes, after the text has been read."""
    summary: ClassVar[Literal["mean", "counts", "quotes"] | None] = None
    """How unscored answers are summed up: in the report by their mean or counts, or quoted on the monitor."""
    worded: ClassVar[frozenset[str]] = frozenset()
    """The keys of what `build` shows whose values people read, besides `label`."""
    for_analysis: ClassVar[frozenset[str]] = frozenset()
    """Its keys in the study file that change nothing on screen."""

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

    @property
    def factors_used(self) -> set[str]:
        """The factors whose levels decide whether or how it is shown."""
        return set(self.when)

    def outline(self) -> Json | None:
        """The parts that belong to the design: changing them makes runs incomparable."""
        return None

    def problems(self) -> Iterator[Problem]:
        """Faults that lie between its own keys. Paths start at the question."""
        yield from ()

    def problems_in(self, scope: Scope, *, in_rounds: bool) -> Iterator[Problem]:
        """Faults in what it needs from the rest of the study."""
        yield from ()

    def values(self, fill: Fill) -> Values:
        """Its column in the tables, unless it is scored."""
        return Values()

    def wording(self, fill: Fill) -> str:
        """How the codebook describes it."""
        return markup.plain(fill(self.text))

    def methods(self, fill: Fill) -> str:
        """How it was answered, in a sentence. A methods section quotes only the questions that have one."""
        return ""

    @abstractmethod
    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        """The question's own fields for the browser, and the key that `read` needs."""

    @abstractmethod
    def read(self, name: str, value: object, key: Json) -> Answer:
        """Decode what the browser sent. Raises ValueError if it cannot be an answer."""

    @abstractmethod
    def simulate(self, key: Json, score: float, rng: Random) -> object:
        """What a browser would send for an attentive person whose belief is `score`."""
