"""The models' fits to parts of the data."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from causelab.spec import Name, Problem, unknown
from causelab.study.analyses.base import Analysis
from causelab.study.analyses.data import QuestionRows
from causelab.study.items.lists import as_level
from causelab.study.scope import Scope


class Fits(Analysis):
    """The models' fits within each level of a factor, or each value of a model such as `delta_p`."""

    type: Literal["fits"]
    within: Name
    """The factor or model."""

    @property
    def title(self) -> str:
        return f"Fits within each level of {self.within}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from unknown([self.within], [*scope.analysable, *scope.models], "factor or model", ("within",))

    def models_used(self, scope: Scope) -> list[str]:
        return [self.within] if self.within in scope.models and self.within not in scope.analysable else []

    def detail(self, question: QuestionRows, scope: Scope) -> Mapping[str, Sequence[object]] | None:
        """By level, a row of fits for each model."""
        # It loads pandas, which checking a study and serving it do without.
        from causelab.analysis import scoring

        if not question.models:
            return None
        values = question.stored[self.within]
        if self.within in scope.analysable:
            values = values.map(as_level)
            parts = {level: values == level for level in scope.analysable[self.within]}
        else:
            # Adding zero turns -0 into 0.
            values = values.round(6) + 0.0
            parts = {f"{value:g}": values == value for value in sorted(values.dropna().unique())}
        return {
            level: scoring.fit_table(
                question.rows[chosen], question.models, own_rows=True, resamples=0
            ).to_dict("records")
            for level, chosen in parts.items()
            if chosen.any()
        }
