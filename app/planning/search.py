"""The designs that tell two models apart best, within a budget of trials and minutes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from causelab.analysis.planning.search import best_designs
from causelab.analysis.response import TYPICAL, ResponseModel
from causelab.errors import UserError
from causelab.paradigms.base import Paradigm
from causelab.paradigms.explorers.base import Explorer, Setting
from causelab.planning.budget import USUAL_BUDGET
from causelab.planning.exploring import labels, study_source, task_of
from causelab.planning.power import Simulation
from causelab.planning.recovery import recover
from causelab.spec import suggest
from causelab.study.assumptions import Choices
from causelab.study.design import Design
from causelab.study.loading import estimate_seconds, load
from causelab.study.plan import build_plan


@dataclass(frozen=True)
class Candidate:
    settings: Sequence[Setting]
    separation: float


@dataclass(frozen=True)
class Found(Candidate):
    source: str
    """The study file."""
    design: Design
    recovery: float
    """How often the report names the true model with the study's target, in the harder direction."""


@dataclass(frozen=True)
class Search:
    explorer: Explorer
    models: tuple[str, str]
    conditions: int = USUAL_BUDGET["conditions"]
    trials: int = USUAL_BUDGET["trials"]
    minutes: int = USUAL_BUDGET["minutes"]
    n: int = 64
    choices: Choices = field(default_factory=Choices)
    name: str = "searched"

    def __post_init__(self) -> None:
        for model in self.models:
            if model not in self.explorer.models:
                raise UserError(f"This family has no model `{model}`. {suggest(model, self.explorer.models)}")
        if self.models[0] == self.models[1]:
            raise UserError("Name two different models.")
        if len(labels(self.conditions)) < 2:
            raise UserError("A design needs at least two conditions.")

    @property
    def response(self) -> ResponseModel:
        return self.choices.over(TYPICAL)

    @property
    def pools(self) -> list[list[Setting]]:
        return list(self.explorer.pools(self.trials))

    def ranked(self, on_pool: Callable[[], object] = lambda: None) -> list[Candidate]:
        """The designs found, best first."""
        found: dict[object, Candidate] = {}
        for pool in self.pools:
            for predictions, candidate in self._designs(pool):
                # Of designs with the same predictions, the first shows people the most.
                found.setdefault(predictions, candidate)
            on_pool()
        if not found:
            raise UserError(f"No design fits {self.trials} trials and {self.minutes} minutes. Allow more.")
        return sorted(found.values(), key=lambda candidate: -round(candidate.separation, 6))

    def tried(self, candidate: Candidate, simulation: Simulation) -> Found:
        """A design as a study, with its model recovery."""
        source = self._source(candidate.settings)
        design = load(source)
        question, target = self.explorer.question, design.study.target
        rows = recover(design, question, self.models, target, self.choices, simulation).rows
        named = min(row.right for row in rows.values())
        return Found(candidate.settings, candidate.separation, source, design, named)

    def _source(self, settings: Sequence[Setting]) -> str:
        return study_source(self.explorer, settings, self.name, first=self.models, n=self.n)

    def _designs(self, pool: list[Setting]) -> Iterator[tuple[object, Candidate]]:
        # One study stands for the pool's instructions and questions, and each candidate adds its own trials.
        example = load(self._source([pool[0], pool[-1]]))
        shown = example.stage(1).task
        keys = build_plan(example, 1, seed=0).keys
        phases = {getattr(example.study.steps[key["step"]], "phase", "") for key in keys} - {""}
        besides = estimate_seconds(example) - max(
            _seconds(example.stage(cell).task, phases) for cell in (1, len(example.cells))
        )
        common = {
            key: getattr(shown, key) for key in example.study.task if key not in self.explorer.task(pool[0])
        }
        tasks = [task_of(self.explorer, setting).model_copy(update=common) for setting in pool]
        fitting = [p for p, task in enumerate(tasks) if besides + _seconds(task, phases) <= 60 * self.minutes]
        values = [tasks[place].predictions() for place in fitting]
        first, second = np.array([[each[model] for each in values] for model in self.models])
        steps = example.study.ratings[self.explorer.question].steps
        for places, separation in best_designs(first, second, self.conditions, self.response, steps, self.n):
            ordered = sorted(places, key=lambda place: (first[place], second[place]))
            predictions = tuple((round(first[place], 2), round(second[place], 2)) for place in ordered)
            yield predictions, Candidate([pool[fitting[place]] for place in ordered], separation)


def _seconds(task: Paradigm, phases: set[str]) -> float:
    return sum(trial.seconds for phase in phases for trial in task.trials(phase, Random(0)))
