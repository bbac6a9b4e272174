"""The conditions in which a question is asked, known before anyone has answered it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from causelab.study.design import Cell, Design
from causelab.study.levels import When, label, levels_of
from causelab.study.order import walk


@dataclass(frozen=True)
class Condition:
    """Levels of the studied factors, with a cell and round that show them."""

    levels: Mapping[str, str]
    cell: int
    round: int | None

    @property
    def label(self) -> str:
        return label(self.levels.values())


def every_condition(design: Design, *, rounds: bool) -> list[Condition]:
    """The between-participant conditions, each crossed with the within-participant ones if `rounds`."""
    cells: dict[str, Cell] = {}
    for cell in design.cells:
        cells.setdefault(cell.condition, cell)
    inner: list[tuple[int | None, dict[str, str]]] = (
        list(enumerate(design.rounds)) if rounds and design.study.within else [(None, {})]
    )
    return [
        Condition({name: cell.levels[name] for name in design.study.factors} | within, cell.number, index)
        for cell in cells.values()
        for index, within in inner
    ]


def conditions_asked(design: Design, question: str) -> list[Condition]:
    """The conditions in which `question` is asked, in the order of the study file."""
    places = [
        ([*place.conditions, asked.when], place.repeated)
        for name, place in walk(design.study.order)
        if (asked := design.study.steps[name].asked.get(question))
    ]
    return [
        condition
        for rounds in ([False, True] if design.study.within else [False])
        for condition in every_condition(design, rounds=rounds)
        if any(repeated == rounds and _allows(demands, condition) for demands, repeated in places)
    ]


def levels_among(design: Design, conditions: Sequence[Condition]) -> dict[str, list[str]]:
    """The factors of these conditions, with the levels that occur among them."""
    found = {item for condition in conditions for item in condition.levels.items()}
    levels = {name: [x for x in each if (name, x) in found] for name, each in design.factors.items()}
    return {name: each for name, each in levels.items() if each}


def _allows(demands: Sequence[When], condition: Condition) -> bool:
    return all(
        condition.levels[factor] in levels_of(wanted)
        for when in demands
        for factor, wanted in when.items()
        if factor in condition.levels
    )
