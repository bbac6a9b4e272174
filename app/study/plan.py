"""From a cell and a seed to everything that one person will see."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from causelab.spec import Json
from causelab.study.design import SEQUENCE, Design
from causelab.study.interface import lines
from causelab.study.order import Route, walk
from causelab.study.stage import Drafting, DraftingError
from causelab.study.steps.base import Planned
from causelab.study.typesetting import Typesetter

MOST_STEPS = 2000


class PlanTooLongError(ValueError):
    """The study asks for more steps than a run may have."""


@dataclass(frozen=True)
class Plan:
    shown: Json
    """What the browser gets. It holds no condition name, prediction, quiz answer or code."""
    keys: list[Json]
    """Per step, what stays on the server: the study's `step`, the `round`, and the step's own key."""
    seconds: list[float]
    """Per step, about how long it takes."""


def build_plan(design: Design, cell: int, seed: int, pictures: str = "") -> Plan:
    """The same study, cell and seed always give the same plan. `pictures` is their folder's address."""
    steps: list[Planned] = []
    planner = _Planner(design, cell, Random(seed), Typesetter.of(design.study.language, pictures))
    for planned in planner.steps():
        steps.append(planned)
        if len(steps) > MOST_STEPS:
            raise PlanTooLongError(f"A run would have more than {MOST_STEPS:,} steps and trials.")
    shown = {
        "texts": lines(design, planner.typesetter),
        "words": planner.draftings[None].scene_words,
        "art": {slot: pictures + name for slot, name in design.study.art.items()},
        "steps": [step.show for step in steps],
    }
    return Plan(shown, [step.key for step in steps], [step.seconds for step in steps])


def typical_plans(design: Design) -> list[Plan]:
    """One for each condition."""
    cells = {cell.condition: cell.number for cell in design.cells}.values()
    return [build_plan(design, cell, seed=0) for cell in cells]


class _Planner:
    def __init__(self, design: Design, cell: int, rng: Random, typesetter: Typesetter) -> None:
        self.design, self.cell, self.rng, self.typesetter = design, cell, rng, typesetter
        self.trials = 0
        self.draftings = {None: self._drafting(None, {})} | {
            index: self._drafting(index, {"round": str(place)})
            for place, index in enumerate(self._round_order(), 1)
        }

    def _round_order(self) -> list[int]:
        if self.design.sequences:
            return self.design.sequences[int(self.design.cell(self.cell).levels[SEQUENCE]) - 1]
        rounds = range(len(self.design.rounds)) if self.design.study.within else []
        return self.rng.sample(rounds, len(rounds))

    def _drafting(self, index: int | None, extra: dict[str, str]) -> Drafting:
        stage = self.design.stage(self.cell, index)
        return Drafting(stage, self.rng, self.typesetter, {**stage.words, **extra}, self.design.study.steps)

    def steps(self) -> Iterator[Planned]:
        rounds = {index: self.design.rounds[index] for index in self.draftings if index is not None}
        route = Route(self.design.cell(self.cell).levels, rounds, self.rng)
        for name, place in walk(self.design.study.order, route):
            yield from self._step(name, place.round)

    def _step(self, name: str, index: int | None) -> Iterator[Planned]:
        drafting = self.draftings[index]
        own_words = drafting.stage.scene_words != self.draftings[None].stage.scene_words
        try:
            built = list(self.design.study.steps[name].build(drafting))
        except DraftingError as error:
            raise DraftingError(error.problem.under("steps", name)) from None
        for planned in built:
            key = {"step": name, "round": index, **planned.key}
            if "row" in key:
                self.trials += 1
                key["trial"] = self.trials
            show = planned.show | {"words": drafting.scene_words} if own_words else planned.show
            yield Planned(show, key, planned.seconds)
