"""How often each of a question's models wins the report's comparison when each is true."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from causelab.analysis.planning.recovery import FEWEST_EXPERIMENTS, outcomes
from causelab.analysis.scoring.likelihood import MIN_RATINGS
from causelab.errors import UserError
from causelab.planning.power import Simulation
from causelab.planning.sample import Sample
from causelab.spec import suggest
from causelab.study.assumptions import Assumption, Choices, assume
from causelab.study.design import Design


class Recovered(NamedTuple):
    """Shares of the experiments in which one model is true."""

    wins: dict[str, float]
    right: float
    """The report names the true model."""
    wrong: float
    """It names another."""

    @property
    def undecided(self) -> float:
        return round(1 - self.right - self.wrong, 12)


@dataclass(frozen=True)
class Recovery:
    assumption: Assumption
    """Its slope and noise are used for every true model."""
    rows: dict[str, Recovered]
    """By true model."""
    notes: list[str]


def rivals(design: Design) -> dict[str, list[str]]:
    """The models of each question that has two or more which are the same for everyone in a condition."""
    personal = design.stage(1).task.unplannable_models()
    found = {
        name: [model for model in dict.fromkeys(rating.models) if model not in personal]
        for name, rating in design.study.ratings.items()
    }
    return {name: models for name, models in found.items() if len(models) > 1}


def contest(design: Design, question: str | None, models: Sequence[str]) -> tuple[str, list[str]]:
    """The question and models that are meant: by default, the question with most models, and all of them."""
    known = rivals(design)
    if not known:
        raise UserError("No question of this study has two models to tell apart. List them under `models`.")
    fitting = [name for name in known if set(models) <= set(known[name])] or list(known)
    question = question or max(fitting, key=lambda name: len(known[name]))
    if question not in known:
        raise UserError(f"There is no question `{question}` with two models. {suggest(question, known)}")
    for model in models:
        if model not in known[question]:
            raise UserError(
                f"`{model}` cannot be compared on `{question}`. {suggest(model, known[question])}"
            )
    if len(chosen := list(dict.fromkeys(models)) or known[question]) < 2:
        raise UserError("Name at least two models to compare.")
    return question, chosen


def recover(
    design: Design, question: str, models: Sequence[str], n: int, choices: Choices, simulation: Simulation
) -> Recovery:
    """Like a report, this fits only the ratings for which every model has a prediction."""
    assumption = assume(design, replace(choices, model=models[0], means="model"))[question]
    sample = Sample(design, [assumption], n)
    people, places = sample.rows_of(assumption)
    by_condition = np.array([assumption.predictions(model) for model in models])
    defined = ~np.isnan(by_condition).any(axis=0)
    people, predictions = people[defined[places]], by_condition[:, places[defined[places]]]
    if people.size < MIN_RATINGS or n < len(design.conditions):
        raise UserError(
            f"This needs someone in each condition, and {MIN_RATINGS} ratings that every model predicts."
        )
    rows = {}
    for place, model in enumerate(models):
        ratings = replace(sample.ratings[0], participants=people, predictions=predictions[place])
        batches = simulation.batches([ratings], n, FEWEST_EXPERIMENTS)
        wins, named = outcomes(batches, predictions, people, ratings.steps, simulation.error)
        shares = dict(zip(models, wins.round(12).tolist(), strict=True))
        rows[model] = Recovered(shares, float(named[place]), float(np.delete(named, place).sum()))
    notes = [
        "Every true model gets this line and noise. Models that the ratings cannot tell apart share a win."
    ]
    if not defined.all():
        notes.append(
            f"Conditions that a model cannot predict are left out: {(~defined).sum()} of {defined.size}."
        )
    if personal := [m for m in assumption.question.models if m in design.stage(1).task.unplannable_models()]:
        notes.append(f"Models that rest on what one person saw or said are left out: {', '.join(personal)}.")
    return Recovery(assumption, rows, notes)
