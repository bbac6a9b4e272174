"""What every kind of question provides."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, Literal

from pydantic import Field

from causelab.spec import Json, Markdown, Name, Problem, Spec
from causelab.study import markup
from causelab.study.branching import If, Wanted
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
    options: tuple[str, ...] = ()
    """The names of those that were chosen."""
    number: float | None = None
    """What was typed, or a rating as counted from its `low` end."""
    ms: float | None = None
    """The response time."""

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
    takes_one_press: ClassVar[bool] = False
    """Whether a single click answers it."""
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
    if_: If = Field({}, alias="if")
    """Ask it only after these answers, on this page or an earlier one, as in `{noticed: "yes"}`."""

    @property
    def is_check(self) -> bool:
        """Whether answers can be right or wrong."""
        return False

    @property
    def is_attention_check(self) -> bool:
        return self.is_check

    def parts(self, name: str) -> Mapping[str, "Question"]:
        """The questions that it is in the data, by name. Most are just one."""
        return {name: self}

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

    def demand_problems(self, demand: Wanted) -> Iterator[Problem]:
        """Why an `if` cannot ask this of its answer."""
        if isinstance(demand, list):
            yield Problem(
                (), "It has no options.", "Write a criterion, such as `{at_least: 5}` or `{answered: true}`."
            )
        elif demand.keys() & {"at_least", "at_most"} and self.values(str).kind != "number":
            yield Problem((), "Its answer is not a number.", "Name its options, or write `{answered: true}`.")
        elif "right" in demand and not self.is_check:
            yield Problem((), "Nothing says which answer is right.", "Give the question `correct`.")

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

    def read(self, name: str, value: object, key: Json) -> Answer:
        """Decode what the browser sent. Raises ValueError if it cannot be an answer.

        A question with several `parts` defines `answers` and `respond` in place of this and `simulate`.
        """
        raise NotImplementedError

    def simulate(self, key: Json, score: float, rng: Random) -> object:
        """What a browser would send for an attentive person whose belief is `score`."""
        raise NotImplementedError

    def answers(self, name: str, value: object, key: Json) -> Iterator[Answer]:
        """`read`, for each of its `parts` that was answered."""
        yield self.read(name, value, key)

    def respond(self, name: str, key: Json, belief: Callable[[str], float], rng: Random) -> object:
        """`simulate`, given the belief about each of its `parts`."""
        return self.simulate(key, belief(name), rng)

    def explained(self, drafting: Drafting, show: Json, key: Json) -> Json | None:
        """What its feedback says, if it has any: the `solution` and a reason as `html`."""
        return None

    def on_the_page(self, demand: Wanted, key: Json) -> Json:
        """What a later question on the same page asks of this one, in terms of what the browser reads."""
        assert isinstance(demand, dict)
        return demand

    def shown_labels(self, show: Json) -> Json:
        """The labels of its options or points in what `build` gave, by what the browser sends."""
        return {}

    def quote(self, answer: Answer, sent: object, labels: Mapping[str, str]) -> str:
        """The answer as a later text quotes it. `labels` are its `shown_labels`, as plain text."""
        if labels:
            return ", ".join(labels[str(each)] for each in (sent if isinstance(sent, list) else [sent]))
        return str(answer.value if answer.number is None else answer.number)
