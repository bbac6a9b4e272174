"""From a cell and a seed to everything that one person will see."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random

from causelab.spec import Json, Problem
from causelab.study import branching
from causelab.study.design import SEQUENCE, Design
from causelab.study.interface import lines
from causelab.study.links import Linker, quote_mark
from causelab.study.occasion import Occasion
from causelab.study.order import Place, walk
from causelab.study.route import Route, turn_of
from causelab.study.stage import Drafting, DraftingError
from causelab.study.steps.base import Planned
from causelab.study.typesetting import Typesetter

MOST_STEPS = 2000
SEATS_OF_SEEDS = 1000
QUOTE = "answer."
"""Starts a placeholder for an earlier answer."""


class PlanTooLongError(ValueError):
    """The study asks for more steps than a run may have."""


@dataclass(frozen=True)
class Plan:
    shown: Json
    """What the browser gets. It holds no condition name, prediction, right answer or code."""
    keys: list[Json]
    """Per step, what stays on the server: the study's `step`, its occasion, and the step's own key."""
    seconds: list[float]
    """Per step, about how long it takes."""
    files: dict[str, tuple[str, str]]
    """By name, the kind of each file that it shows, and a step that does."""


def build_plan(design: Design, cell: int, seed: int, folder: str = "", seat: int | None = None) -> Plan:
    """The same study, cell, seed and seat always give the same plan. `folder` is the address of its files.

    The seat says which items are dealt. Without one, that follows from the seed too.
    """
    planner = Planner(design, cell, Random(seed), Typesetter.of(design.study.language, folder))
    steps = planner.steps(seed % SEATS_OF_SEEDS if seat is None else seat)
    shown = {
        "texts": lines(design, planner.typesetter),
        "words": planner.draftings[None].scene_words,
        "art": {slot: folder + name for slot, name in design.study.art.items()},
        "steps": [step.show for step in steps],
    }
    return Plan(shown, [step.key for step in steps], [step.seconds for step in steps], planner.files)


def typical_plans(design: Design) -> list[Plan]:
    """One for each condition."""
    cells = {cell.condition: cell.number for cell in design.cells}.values()
    return [build_plan(design, cell, seed=0) for cell in cells]


@lru_cache(maxsize=256)
def _quote_marks(design: Design) -> dict[str, str]:
    """For the placeholders of all the questions, if any step quotes one."""
    texts = design.study.model_dump_json(include={"steps"})
    return (
        {QUOTE + name: quote_mark(name) for name in design.study.questions} if f"{{{QUOTE}" in texts else {}
    )


class Planner:
    def __init__(self, design: Design, cell: int, rng: Random, typesetter: Typesetter) -> None:
        self.design, self.cell, self.rng, self.typesetter = design, cell, rng, typesetter
        self.files: dict[str, tuple[str, str]] = {}
        self._trials, self._linker, self._quotes = 0, Linker(), _quote_marks(design)
        self._rounds = self._round_order()
        self.draftings = {None: self._of_round(None, {})} | {
            index: self._of_round(index, {"round": str(place)}) for place, index in enumerate(self._rounds, 1)
        }

    def _round_order(self) -> list[int]:
        if self.design.sequences:
            return self.design.sequences[int(self.design.cell(self.cell).levels[SEQUENCE]) - 1]
        rounds = range(len(self.design.rounds)) if self.design.study.within else []
        return self.rng.sample(rounds, len(rounds))

    def _of_round(self, index: int | None, extra: dict[str, str]) -> Drafting:
        stage, study = self.design.stage(self.cell, index), self.design.study
        words = {**stage.words, **self._quotes, **extra}
        return Drafting(stage, self.rng, self.typesetter, words, study.steps, study.attached)

    def drafting(self, at: Occasion) -> Drafting:
        """With the trials that its round has shown, and no files yet."""
        around = self.draftings[at.round]
        if not (at.block or at.item):
            around.files = {}
            return around
        stage = self.design.items.stage(replace(around.stage, words=around.words), at)
        return replace(around, stage=stage, words=stage.words, files={})

    def steps(self, seat: int) -> list[Planned]:
        turn = turn_of(self.design, self.cell, seat) if self.design.items.loops else 0
        route = Route(self.design, self.design.cell(self.cell).levels, turn, self.rng, self._rounds)
        for name, place in walk(self.design.study.order, route):
            try:
                for planned in self._step(name, place):
                    self._linker.add(
                        self.design.study.steps[name], planned, place.at, quotes=bool(self._quotes)
                    )
            except DraftingError as error:
                raise DraftingError(error.problem.under("steps", name)) from None
            if len(self._linker.steps) > MOST_STEPS:
                raise PlanTooLongError(f"A run would have more than {MOST_STEPS:,} steps and trials.")
        for drafting in self.draftings.values():
            for phase, left in drafting.unshown.items():
                if left:
                    message = f"{len(left):,} trials of the phase `{phase}` are never shown."
                    raise DraftingError(
                        Problem(("order",), message, "Show its step more often, or raise `trials`.")
                    )
        return self._linker.steps

    def _step(self, name: str, place: Place) -> Iterator[Planned]:
        common: Json = {"step": name, **place.at.in_key} | ({"practice": True} if place.practice else {})
        for conditions in place.branches:
            if (tests := self._linker.tests(branching.wanted(conditions), place.at)) is None:
                return
            common["if"] = common.get("if", []) + tests
        drafting = self.drafting(place.at)
        drafting.step, drafting.tests = name, partial(self._linker.tests, at=place.at)
        own_words = drafting.stage.scene_words != self.draftings[None].stage.scene_words
        built = list(self.design.study.steps[name].build(drafting))
        self.files.update({file: (kind, name) for file, kind in drafting.files.items()})
        for planned in built:
            key = common | planned.key
            if "row" in key and not place.practice:
                self._trials += 1
                key["trial"] = self._trials
            show = planned.show | {"words": drafting.scene_words} if own_words else planned.show
            yield Planned(show, key, planned.seconds)
