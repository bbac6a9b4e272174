"""Trends over an ordered factor."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis import inference
from causelab.analysis.inference import Layout
from causelab.analysis.wording import listed
from causelab.spec import Name, Problem, spoken, unknown
from causelab.study.analyses.base import Analysis
from causelab.study.analyses.data import Outcome, Scores
from causelab.study.scope import Scope


class Trend(Analysis):
    """Polynomial trends over a factor's levels, tested against the error pooled over all conditions."""

    has_power: ClassVar = True

    type: Literal["trend"]
    factor: Name
    """The ordered factor."""
    spacing: list[Annotated[float, Field(ge=-1e9, le=1e9)]] | None = None
    """A position for each level. By default they are equally spaced, in the order of the file."""

    @property
    def title(self) -> str:
        at = f" at {listed(f'{x:g}' for x in self.spacing)}" if self.spacing else ""
        return f"Trends of {self.subject} over {spoken(self.factor)}{at}"

    @property
    def named_factors(self) -> list[str]:
        return [self.factor]

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from unknown([self.factor], scope.analysable, "factor", ("factor",))
        levels = scope.analysable.get(self.factor)
        if (
            levels
            and self.spacing is not None
            and not len(levels) == len(self.spacing) == len(set(self.spacing))
        ):
            fix = f"Give a different number for each of: {', '.join(levels)}."
            yield Problem(("spacing",), f"This does not place the {len(levels)} levels.", fix)

    def test(self, scores: Scores) -> Outcome:
        factors = scores.levels([*scores.scope.studied, self.factor])
        if self.spacing:
            # The positions are those of all levels, asked or not.
            factors[self.factor] = scores.scope.analysable[self.factor]
        layout = Layout.of(scores.rows, factors)
        return Outcome.of(layout, inference.trends(layout, scores.values, self.factor, self.spacing))
