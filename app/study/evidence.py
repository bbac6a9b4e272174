"""What people did before, in a publication or a pilot, set beside the predictions of that design."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from causelab.analysis.inference import Summary
from causelab.analysis.planning.calibration import Calibration, calibrate
from causelab.analysis.response import FLAT
from causelab.errors import UserError
from causelab.paradigms.base import Paradigm
from causelab.study.conditions import Condition, conditions_asked
from causelab.study.design import Design
from causelab.study.originals import original_of
from causelab.study.published import Published

USUAL_GROUP = 30
"""People per condition, where a publication gives no sample size."""


def expected_score(design: Design, question: str, condition: Condition, model: str | None) -> float:
    """A model's prediction on the scale of scores. NaN without a model, or where it is undefined."""
    if model is None:
        return math.nan
    return design.study.ratings[question].expected_score(condition.prediction(design, model))


@dataclass(frozen=True)
class Observed:
    """One condition's scores, with the task that people saw and what the first model predicts for it."""

    task: Paradigm
    prediction: float
    scores: Summary


@dataclass(frozen=True)
class Evidence:
    """One question's scores, by condition."""

    source: str
    conditions: Mapping[str, Observed]
    steps: int
    correlation: float | None = None

    @classmethod
    def of(
        cls,
        design: Design,
        question: str,
        scores: Mapping[str, Summary],
        source: str,
        correlation: float | None = None,
    ) -> "Evidence":
        rating = design.study.ratings[question]
        conditions = {}
        for condition in conditions_asked(design, question):
            if condition.label in scores:
                prediction = expected_score(design, question, condition, next(iter(rating.models), None))
                task = design.stage(condition.cell, condition.round).task
                conditions[condition.label] = Observed(task, or_unsure(prediction), scores[condition.label])
        return cls(source, conditions, rating.steps, correlation)

    @property
    def is_flat(self) -> bool:
        """Whether the predictions differ too little to show a slope."""
        predictions = [condition.prediction for condition in self.conditions.values()]
        return max(predictions) - min(predictions) < FLAT

    @cached_property
    def calibration(self) -> Calibration:
        rows = [(c.prediction, c.scores.mean, c.scores.sd, c.scores.n) for c in self.conditions.values()]
        predictions, means, sds, sizes = zip(*rows, strict=True)
        return calibrate(predictions, means, sds, sizes, self.steps)


def or_unsure(prediction: float) -> float:
    """Where a model says nothing, people are taken to answer around the middle of the scale."""
    return 0.5 if math.isnan(prediction) else prediction


def published(design: Design) -> dict[str, Evidence]:
    """The study's published means by question, beside the predictions for what their participants saw."""
    original = original_of(design)
    return _from_block(*original) if original else {}


def _from_block(design: Design, block: Published) -> dict[str, Evidence]:
    low, high = block.scale
    n = max(2, round(block.n / len(design.conditions))) if block.n else USUAL_GROUP
    found = {}
    for question in block.means.keys() & design.study.ratings.keys():
        scores = {
            label: Summary(n, (mean - low) / (high - low), math.nan if sd is None else abs(sd / (high - low)))
            for label, (mean, sd) in block.means[question].items()
        }
        if outside := [label for label, each in scores.items() if not 0 <= each.mean <= 1]:
            raise UserError(
                f"The published mean of `{question}` in `{outside[0]}` lies outside `published.scale`, "
                f"{low:g} to {high:g}. Set the scale to that of the printed means."
            )
        found[question] = Evidence.of(
            design, question, scores, f"the published results of {design.study.name}"
        )
    return {question: evidence for question, evidence in found.items() if evidence.conditions}
