"""What an analysis is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from causelab.analysis.inference import Columns, CountTest, FTest, Layout, TTest, UntestableError
from causelab.analysis.inference.layout import Floats
from causelab.study.scope import Factors, Scope

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Scores:
    """The scores of an analysis' questions, from one experiment or from many simulated ones."""

    rows: Columns
    """`participant`, `question` and a column per factor."""
    values: Floats
    """Shape (..., rows)."""
    scope: Scope
    asked: Factors
    """Every factor, and `question`, less the levels at which the questions are never asked."""

    def levels(self, names: Sequence[str]) -> dict[str, list[str]]:
        """These factors' levels, as far as they are asked. Raises UntestableError if a row has none."""
        for name in names:
            if not set(self.rows[name]) <= set(self.asked.get(name, ())):
                raise UntestableError(
                    f"Some of these ratings were given outside the rounds or items that vary {name}."
                )
        return {name: self.asked[name] for name in names}


@dataclass(frozen=True)
class Outcome:
    """The tests of one analysis."""

    tests: Sequence[FTest | TTest | CountTest] = ()
    within: Sequence[str] = ()
    """The factors that vary within participants."""
    notes: Sequence[str] = ()
    """What could not be tested, and who was left out."""

    @classmethod
    def of(cls, layout: Layout, tests: Sequence[FTest | TTest]) -> "Outcome":
        notes = [f"Left out for a missing rating: {layout.incomplete}."] if layout.incomplete else []
        return cls(tests, list(layout.within), notes)


class QuestionRows(Protocol):
    """One question's ratings, as the report holds them."""

    models: list[str]
    rows: "pd.DataFrame"
    """`participant`, `condition`, `score`, and each model's prediction on the scale of scores."""
    stored: "pd.DataFrame"
    """The same rows, as the `ratings` table has them."""
