"""What a simulation assumes about each question, and the words and numbers that show it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from causelab.analysis.inference import Summary
from causelab.analysis.models.checks import Floats, InputError
from causelab.analysis.response import TYPICAL, ResponseModel
from causelab.analysis.wording import listed
from causelab.errors import UserError
from causelab.spec import suggest
from causelab.study.conditions import Condition, conditions_asked, is_by_item
from causelab.study.design import Design
from causelab.study.evidence import Evidence, expected_score, or_unsure, published
from causelab.study.occasion import Occasion

Means = Literal["model", "observed"]
MOST_NAMED = 8
MISFIT_P = 0.01
"""Below this, observed means are too far from the line for sampling error."""


@dataclass(frozen=True)
class Choices:
    """What a user may assume. Whatever is None follows from the evidence."""

    evidence: Mapping[str, Evidence] | None = None
    """By question. By default, the study's published results."""
    model: str | None = None
    means: Means | None = None
    slope: float | None = None
    sd: float | None = None
    correlation: float | None = None

    def over(self, response: ResponseModel) -> ResponseModel:
        given = {"slope": self.slope, "sd": self.sd, "correlation": self.correlation}
        try:
            return replace(response, **{name: value for name, value in given.items() if value is not None})
        except InputError as error:
            raise UserError(f"The {error}.") from None


class Row(NamedTuple):
    condition: str
    prediction: float
    mean: float
    sd: float
    observed: Summary | None


class Assumption:
    """How people answer one question: by a line in a model's predictions, or with the observed means."""

    def __init__(self, design: Design, name: str, evidence: Evidence | None, choices: Choices) -> None:
        self.design, self.name, self.evidence, self.choices = design, name, evidence, choices
        self.question = design.study.ratings[name]
        self.conditions = conditions_asked(design, name)
        self._by_item, models = is_by_item(design, name), self.question.models
        self.model = choices.model if choices.model in models else next(iter(models), None)

    def predictions(self, model: str | None) -> Floats:
        """A value per condition, on the scale of scores. NaN where there is none."""
        return np.array([expected_score(self.design, self.name, each, model) for each in self.conditions])

    def _observed(self, condition: Condition) -> Summary | None:
        """The scores of people who were shown this very condition."""
        seen = self.evidence.conditions.get(condition.label) if self.evidence else None
        same = seen and seen.task == self.design.stage(condition.cell, condition.round).task
        return seen.scores if seen and same else None

    @cached_property
    def _unobserved(self) -> list[str]:
        return [each.label for each in self.conditions if not self._observed(each)]

    @cached_property
    def _observed_means(self) -> list[float]:
        """Empty unless every condition has been observed."""
        means = [scores.mean for each in self.conditions if (scores := self._observed(each))]
        return [] if self._unobserved else means

    @property
    def lacks(self) -> str:
        """Why the observed means cannot be used: which are missing, and which come from another task."""
        given = self.evidence.conditions if self.evidence else {}
        if not given:
            return f"`{self.name}` has no means."
        parts = []
        if absent := [label for label in self._unobserved if label not in given]:
            parts.append(
                f"`{self.name}` has means for {len(given)} conditions, but none for {_some(absent)}."
            )
        if changed := [label for label in self._unobserved if label in given]:
            parts.append(
                f"The means of `{self.name}` in {_some(changed)} come from another task. If they are those "
                "that you expect of yours, say so under `published.source`."
            )
        return " ".join(parts)

    @property
    def misfit(self) -> bool:
        return self.evidence is not None and self.evidence.calibration.fit_p < MISFIT_P

    @cached_property
    def follows_observed(self) -> bool:
        choices = self.choices
        if choices.means or choices.model or choices.slope is not None:
            wanted = choices.means == "observed" or not self.model
        else:
            wanted = self.misfit or not self.model
        return wanted and bool(self._observed_means)

    @property
    def known(self) -> bool:
        """Whether anything says how the conditions differ."""
        return bool(self.conditions) and (self.model is not None or self.follows_observed)

    @cached_property
    def response(self) -> ResponseModel:
        response = self.evidence.calibration.response if self.evidence else TYPICAL
        if self.evidence and self.evidence.correlation is not None:
            response = replace(response, correlation=self.evidence.correlation)
        response = self.choices.over(response)
        return replace(response, middle=0.5, slope=1) if self.follows_observed else response

    @cached_property
    def expected(self) -> Floats:
        """What `response` is given in each condition."""
        if self.follows_observed:
            return self.response.prediction_for(self._observed_means, self.question.steps)
        return np.array([or_unsure(value) for value in self.predictions(self.model).tolist()])

    @cached_property
    def _places(self) -> dict[tuple[object, ...], int]:
        return {self._name(each.cell, each.at): place for place, each in enumerate(self.conditions)}

    def _name(self, cell: int, at: Occasion) -> tuple[object, ...]:
        return self.design.cell(cell).condition, at.round, at.block, self._by_item and at.item

    def place_of(self, cell: int, at: Occasion) -> int | None:
        """Among `conditions`. None for practice that is in none of them."""
        return self._places.get(self._name(cell, at))

    @property
    def rows(self) -> list[Row]:
        """Each condition's simulated mean and SD, beside the observed ones."""
        means, sds = self.response.moments(self.expected, self.question.steps)
        columns = zip(self.conditions, self.predictions(self.model), means, sds, strict=True)
        return [Row(c.label, float(x), float(m), float(sd), self._observed(c)) for c, x, m, sd in columns]

    def __str__(self) -> str:
        return " ".join(self._sentences())

    def _sentences(self) -> Iterator[str]:
        response, source = self.response, self.evidence and self.evidence.source
        noise = f"noise of SD {response.sd:.2f} before they are cut to the scale"
        if self.follows_observed:
            why = (
                ", because no line in the model's predictions fits them" if self.misfit and self.model else ""
            )
            yield f"`{self.name}` scores have the means of {source}{why}. They have {noise}."
        elif not self.model:
            yield f"`{self.name}` has no model, so its scores lie around {response.middle:.2f}, with {noise}."
            if self.evidence:
                yield self.lacks
        else:
            line = f"{response.middle:.2f} + {response.slope:.2f} × (prediction − 0.5)"
            yield f"`{self.name}` scores follow `{self.model}` as {line}, with {noise}."
            yield (
                f"This is calibrated on {source}."
                if source
                else "No data calibrate this: the values are typical ones."
            )
            if self.misfit:
                yield "Those means miss the line by more than chance, so single effects may be far off."
                if self._unobserved:
                    yield self.lacks
            elif self._observed_means:
                miss = np.abs(np.subtract([row.mean for row in self.rows], self._observed_means)).max()
                if miss >= 0.01:
                    yield f"The line misses the observed means by up to {miss:.2f}; try those means too."
            if self.evidence and self.evidence.is_flat and self.choices.slope is None:
                yield "The predictions hardly differed there, so the slope is mostly the prior's."
            if undefined := int(np.isnan(self.predictions(self.model)).sum()):
                yield f"The model is undefined in {undefined} conditions, where 0.5 stands in."
        if self.name in self.design.skippable:
            yield "A branch can skip it, but planning takes everyone to answer it."
        if given := [
            name for name in ("slope", "sd", "correlation") if getattr(self.choices, name) is not None
        ]:
            yield f"You set: {', '.join(given)}."


def _some(labels: Sequence[str]) -> str:
    more = [f"{len(labels) - MOST_NAMED} more"] if len(labels) > MOST_NAMED else []
    return listed([*(f"`{label}`" for label in labels[:MOST_NAMED]), *more])


def assume(design: Design, choices: Choices) -> dict[str, Assumption]:
    """An assumption for each of the study's ratings."""
    ratings = design.study.ratings
    declared = dict.fromkeys(model for rating in ratings.values() for model in rating.models)
    if choices.model and choices.model not in declared:
        raise UserError(
            f"No question of this study has the model `{choices.model}`. {suggest(choices.model, declared)}"
        )
    if choices.means == "observed" and (choices.model or choices.slope is not None):
        raise UserError("Observed means follow no model and have no slope. Choose one or the other.")
    evidence = published(design) if choices.evidence is None else choices.evidence
    if choices.evidence and not evidence.keys() & ratings.keys():
        raise UserError(f"This study has no question named as in the calibration: {', '.join(evidence)}.")
    found = {name: Assumption(design, name, evidence.get(name), choices) for name in ratings}
    if choices.means == "observed" and not any(each.follows_observed for each in found.values()):
        lacks = (each.lacks for each in found.values() if each.evidence)
        raise UserError(
            " ".join(["No question has observed means for all of this design's conditions.", *lacks])
        )
    return found


def published_elsewhere(design: Design) -> dict[str, Evidence]:
    """The published results of a study that a user has named to calibrate on."""
    if evidence := published(design):
        return evidence
    raise UserError(f"`{design.study.name}` has no published means to calibrate on.")
