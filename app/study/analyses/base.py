"""What every kind of analysis provides."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from causelab.analysis.inference import Columns
from causelab.analysis.wording import listed
from causelab.spec import Name, Problem, Spec, spoken, unknown
from causelab.study.analyses.data import Outcome, QuestionRows, Scores
from causelab.study.scope import Scope


class Analysis(Spec):
    """The report shows what `test` or `detail` returns with `templates/report/analyses/TYPE.html`."""

    has_power: ClassVar[bool] = False
    """Whether its tests are expected to find an effect, so that a power analysis simulates them."""

    type: str
    question: Name
    """The rating to analyse."""
    optional: bool = False
    """Leave it out, with no error, of a study that lacks its questions or conditions."""

    @property
    def questions(self) -> list[str]:
        return [self.question]

    @property
    def subject(self) -> str:
        return f"{listed(map(spoken, self.questions))} scores"

    @property
    def title(self) -> str:
        """What the report calls it. Tests with the same title share a table."""
        return f"{spoken(self.type).capitalize()} of {self.subject}"

    def declared(self, scope: Scope) -> dict[str, list[str]]:
        """The factors that it can use, with all their levels. Several questions are a factor too."""
        return scope.analysable | ({"question": self.questions} if len(self.questions) > 1 else {})

    def problems(self, scope: Scope) -> Iterator[Problem]:
        """Why the study cannot have it. Paths start at the analysis."""
        yield from unknown(self.questions, scope.ratings, "rating", ("question",))

    def models_used(self, scope: Scope) -> list[str]:
        """The models that it needs as columns of its question's ratings."""
        return []

    def test(self, scores: Scores) -> Outcome | None:
        """Its tests, for the report's planned tests and for power analysis. May raise UntestableError."""
        return None

    @property
    def named_factors(self) -> list[str]:
        """The factors whose levels it compares. The report counts a choice by these."""
        return []

    def test_choices(self, rows: Columns, outcomes: dict[str, list[object]]) -> Outcome | None:
        """`test`, for options. `outcomes` has what was chosen, or by box whether it was ticked."""
        return None

    def detail(self, question: QuestionRows, scope: Scope) -> object | None:
        """What it adds to its question's section of the report."""
        return None


class Crossed(Analysis):
    has_power: ClassVar = True

    factors: Annotated[list[Name], Field(min_length=1, max_length=4)]
    """The factors to cross. With `also`, `question` is a factor too, whose levels are the ratings' names."""
    also: Annotated[list[Name], Field(max_length=20)] = []
    """Further ratings on the same scale, to compare with the first."""

    @property
    def questions(self) -> list[str]:
        return [self.question, *self.also]

    @property
    def named_factors(self) -> list[str]:
        return self.factors

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from unknown(self.factors, self.declared(scope), "factor", ("factors",))
        yield from _repeats(self.factors, "factor", "factors")
        yield from _repeats(self.questions, "rating", "also")


def _repeats(names: Sequence[str], kind: str, key: str) -> Iterator[Problem]:
    if len(set(names)) < len(names):
        yield Problem((key,), f"A {kind} is listed twice.", "Keep one.")
