"""Analysis of variance."""

from typing import Literal

from causelab.analysis import inference
from causelab.analysis.inference import Layout
from causelab.analysis.wording import listed
from causelab.spec import spoken
from causelab.study.analyses.base import Crossed
from causelab.study.analyses.data import Outcome, Scores


class Anova(Crossed):
    """A factorial ANOVA with type III sums of squares. Within-participant factors make it a mixed one."""

    type: Literal["anova"]

    @property
    def title(self) -> str:
        return f"ANOVA of {self.subject} by {listed(map(spoken, self.factors))}"

    def test(self, scores: Scores) -> Outcome:
        layout = Layout.of(scores.rows, scores.levels(self.factors))
        return Outcome.of(layout, inference.anova(layout, scores.values))
