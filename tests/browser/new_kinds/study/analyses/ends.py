"""A kind of analysis with a test."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from causelab.analysis.inference import Layout, contrast
from causelab.spec import Name, Problem, unknown
from causelab.study.analyses import Analysis, Outcome, Scores
from causelab.study.scope import Scope


class Ends(Analysis):
    """A t test of a factor's last level against its first."""

    has_power: ClassVar = True

    type: Literal["ends"]
    factor: Name
    """The factor."""

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from unknown([self.factor], scope.factors, "factor", ("factor",))

    def test(self, scores: Scores) -> Outcome:
        levels = scores.levels([self.factor])
        layout, (first, *_, last) = Layout.of(scores.rows, levels), levels[self.factor]
        weights = [({self.factor: last}, 1), ({self.factor: first}, -1)]
        return Outcome.of(layout, [contrast(layout, scores.values, weights, name=f"{last} against {first}")])
