"""Planned contrasts. A condition is written as its levels joined by a comma: `weak, slow`."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from causelab.analysis import inference
from causelab.analysis.inference import Layout
from causelab.spec import Line, Problem, unknown
from causelab.study.analyses.base import Crossed
from causelab.study.analyses.data import Outcome, Scores
from causelab.study.levels import by_label
from causelab.study.scope import Scope


class Contrast(Crossed):
    """A planned contrast, tested against the error pooled over all conditions of its factors."""

    type: Literal["contrast"]
    name: Line
    """What the report calls it."""
    weights: Annotated[dict[str, Annotated[float, Field(ge=-1e9, le=1e9)]], Field(min_length=2)]
    """A weight per condition of `factors`, summing to 0. Conditions left out weigh 0."""
    alternative: Literal["two-sided", "greater", "less"] = "two-sided"
    """For a one-sided test: whether the weighted sum is predicted to be `greater` or `less` than 0."""

    @property
    def title(self) -> str:
        return f"Contrasts of {self.subject}"

    def _crossed(self, scope: Scope) -> dict[str, list[str]]:
        """With all their levels, since a weight may name one at which the question is not asked."""
        declared = self.declared(scope)
        return {name: declared[name] for name in self.factors}

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if not self.declared(scope).keys() >= set(self.factors):
            return
        yield from unknown(self.weights, by_label(self._crossed(scope)), "condition", ("weights",))
        weights = self.weights.values()
        if abs(sum(weights)) >= 1e-9 * sum(map(abs, weights)):
            message = f"The weights sum to {sum(weights):g}."
            yield Problem(("weights",), message, "Use positive and negative weights that sum to 0.")

    def test(self, scores: Scores) -> Outcome:
        factors = scores.levels(self.factors) | self._crossed(scores.scope)
        layout, cells = Layout.of(scores.rows, factors), by_label(factors)
        weights = [(cells[name], weight) for name, weight in self.weights.items()]
        test = inference.contrast(
            layout, scores.values, weights, name=self.name, alternative=self.alternative
        )
        return Outcome.of(layout, [test])
