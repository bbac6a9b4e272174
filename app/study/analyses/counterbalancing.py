"""The check that counterbalancing made no difference."""

from typing import Literal

from causelab.analysis import inference
from causelab.analysis.inference import UntestableError
from causelab.study.analyses.base import Analysis
from causelab.study.analyses.data import Outcome, Scores


class Counterbalancing(Analysis):
    """Whether any counterbalancing factor moves the scores, beyond the conditions."""

    type: Literal["counterbalancing"]

    @property
    def title(self) -> str:
        return f"Counterbalancing check of {self.subject}"

    def test(self, scores: Scores) -> Outcome:
        factors, nuisances = scores.levels([*scores.scope.studied]), scores.scope.counterbalancing
        tests, notes = [], [] if nuisances else ["This study counterbalances nothing."]
        for name in nuisances:
            try:
                tests.append(inference.counterbalancing(scores.rows, scores.values, factors, name))
            except UntestableError as error:
                notes.append(str(error))
        return Outcome(tests, notes=list(dict.fromkeys(notes)))
