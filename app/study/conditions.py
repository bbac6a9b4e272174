"""The conditions in which a question is asked, known before anyone has answered it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from causelab.study.design import Cell, Design
from causelab.study.items.source import ITEM
from causelab.study.levels import label
from causelab.study.occasion import BLOCK, Occasion
from causelab.study.order import groups, walk
from causelab.study.route import Route


@dataclass(frozen=True)
class Condition:
    """Levels of the studied factors, and perhaps a block and an item, with where they are shown."""

    levels: Mapping[str, str]
    cell: int
    at: Occasion
    seen: int | None = None
    """How many of the task's trials come before the question, if that is not all."""

    @property
    def round(self) -> int | None:
        return self.at.round

    @property
    def label(self) -> str:
        return label(self.levels.values())

    def prediction(self, design: Design, model: str) -> float:
        return design.predictions_at(self.cell, self.at, self.seen)[model]


def first_cells(design: Design) -> list[Cell]:
    """One of each between-participant condition."""
    return design.cells[:: len(design.cells) // len(design.conditions)]


def telling_cells(design: Design) -> list[Cell]:
    """One of each set of cells that meet the same `when`s."""
    whens = [
        *(group.when for group, _ in groups(design.study.order)),
        *(q.when for q in design.study.questions.values()),
    ]
    telling = sorted({factor for when in whens for factor in when})
    return list({tuple(map(cell.levels.get, telling)): cell for cell in design.cells}.values())


def inner_levels(design: Design, at: Occasion, *, by_item: bool) -> dict[str, str]:
    """The part of a condition that varies within a person."""
    levels = {} if at.round is None else design.rounds[at.round]
    return (
        levels
        | ({BLOCK: str(at.block)} if at.block else {})
        | ({ITEM: at.item} if by_item and at.item else {})
    )


def condition_at(
    design: Design, cell: int, at: Occasion, *, by_item: bool, seen: int | None = None
) -> Condition:
    between = {name: design.cell(cell).levels[name] for name in design.study.factors}
    return Condition(between | inner_levels(design, at, by_item=by_item), cell, at, seen)


def every_condition(design: Design, *, rounds: bool) -> list[Condition]:
    """The between-participant conditions, each crossed with the within-participant ones if `rounds`."""
    inner = [*range(len(design.rounds))] if rounds and design.study.within else [None]
    return [
        condition_at(design, cell.number, Occasion(index), by_item=False)
        for cell in first_cells(design)
        for index in inner
    ]


def is_by_item(design: Design, question: str) -> bool:
    """Whether each item is a condition of its own, since one of the question's models is a column."""
    rating = design.study.ratings.get(question)
    return rating is not None and not design.items.models.keys().isdisjoint(rating.models)


def asked_on(route: Route) -> dict[str, list[tuple[Occasion, int | None]]]:
    """By question, each time that it is asked other than for practice, with the `seen` of its condition."""
    found = defaultdict(list)
    study = route.design.study
    trials: dict[int | None, int | None] = {}
    start = 0 if any(step.trials_shown != 0 for step in study.steps.values()) else None
    for name, place in walk(study.order, route):
        step, seen = study.steps[name], trials.get(place.at.round, start)
        if place.practice:
            continue
        trials[place.at.round] = (
            None if seen is None or step.trials_shown is None else seen + step.trials_shown
        )
        for asked, question in step.asked.items():
            if route.meets(question.when, place.at):
                found[asked].append((place.at, seen))
    return found


@lru_cache(maxsize=64)
def _possible(design: Design) -> dict[str, list[tuple[int, Occasion, int | None]]]:
    found: dict[str, list[tuple[int, Occasion, int | None]]] = defaultdict(list)
    for cell in first_cells(design):
        route = Route(design, {name: cell.levels[name] for name in design.study.factors})
        for question, own in asked_on(route).items():
            found[question] += [(cell.number, at, seen) for at, seen in own]
    for every in found.values():
        every.sort(
            key=lambda each: (each[1].round is not None, each[0], each[1].round or 0, each[1].block or 0)
        )
    return dict(found)


def conditions_asked(design: Design, question: str, *, by_item: bool | None = None) -> list[Condition]:
    """The conditions in which `question` is asked, in the order of the study file."""
    by_item = is_by_item(design, question) if by_item is None else by_item
    found: dict[tuple[object, ...], Condition] = {}
    for cell, at, seen in _possible(design).get(question, ()):
        if (name := (cell, at.round, at.block, by_item and at.item)) not in found:
            found[name] = condition_at(design, cell, at, by_item=by_item, seen=seen)
    return list(found.values())


def levels_among(design: Design, conditions: Iterable[Condition]) -> dict[str, list[str]]:
    """The factors of these conditions, with the levels that occur among them. An item brings its columns."""
    found: set[tuple[str, str]] = set()
    for each in conditions:
        found.update(each.levels.items(), design.items.levels(each.at).items() if ITEM in each.levels else ())
    levels = {name: [x for x in own if (name, x) in found] for name, own in design.scope.analysable.items()}
    return {name: own for name, own in levels.items() if own}


def choice_outcomes(design: Design) -> list[str]:
    """The choices that are analysed, or asked per round, block or item. The others describe the sample."""
    analysed = {analysis.question for analysis in design.study.analyses}

    def is_repeated(name: str) -> bool:
        return any(at.slot != Occasion() for _, at, _ in _possible(design).get(name, ()))

    questions = design.study.questions
    return [
        name
        for name in design.scope.choices
        if name in analysed or (not questions[name].is_attention_check and is_repeated(name))
    ]
