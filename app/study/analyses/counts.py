"""Counts of a choice."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from causelab.analysis import inference
from causelab.analysis.inference import Columns, UntestableError
from causelab.spec import Name, Problem, spoken, unknown
from causelab.study.analyses.base import Analysis
from causelab.study.analyses.data import Outcome
from causelab.study.scope import Scope

MOST_LEVELS = 50


class Counts(Analysis):
    """How often each option is chosen, with a figure, and a chi-square test for each factor."""

    type: Literal["counts"]
    question: Name
    """The question, of the type `choice` or `checkboxes`. Each box is tested as ticked or not."""
    factors: Annotated[list[Name], Field(max_length=4)] = []
    """The factors to count by. Each is tested on its own, over all levels of the others."""

    @property
    def title(self) -> str:
        return f"Tests of the {spoken(self.question)} choices"

    @property
    def named_factors(self) -> list[str]:
        return self.factors

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from unknown([self.question], scope.choices, "question with options", ("question",))
        yield from unknown(self.factors, scope.analysable, "factor", ("factors",))
        for name in self.factors:
            if len(scope.analysable.get(name, ())) > MOST_LEVELS:
                yield Problem(
                    ("factors",),
                    f"`{name}` has more than {MOST_LEVELS} levels.",
                    "Count by a column that groups them.",
                )

    def test_choices(self, rows: Columns, outcomes: dict[str, list[object]]) -> Outcome | None:
        tests, notes = [], []
        for factor in self.factors:
            for name, chosen in outcomes.items():
                # A choice that was made outside the factor's rounds or items has no level.
                every = zip(rows["participant"], rows[factor], chosen, strict=True)
                kept = [each for each in every if each[1]]
                people, levels, choices = ([each[part] for each in kept] for part in range(3))
                effect = f"{factor}{name and f' ({name})'}"
                try:
                    tests.append(inference.independence(people, levels, choices, effect))
                except UntestableError as error:
                    notes.append(f"{spoken(effect).capitalize()}: {error}")
        return Outcome(tests, notes=notes) if self.factors else None
