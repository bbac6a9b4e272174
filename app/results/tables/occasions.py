"""The columns that say when something was answered: in which round and block, and for which item."""

import math
from collections.abc import Callable, Collection

from causelab.results.tables.columns import Column, Kind, factor_columns
from causelab.runs.answers import Answers
from causelab.study.design import Design
from causelab.study.items.source import ITEM
from causelab.study.occasion import BLOCK, Occasion

ROUND = Column("round", "integer", "When this person met the round: 1 for the first.")
OF_BLOCK = Column(BLOCK, "integer", "Which time its group was shown: 1 for the first.")
LIST = Column("item_list", "string", "The list that the item is from.")
POSITION = Column(
    "item_position", "integer", "The item's place among those that its group showed: 1 for the first."
)
REPETITION = Column(
    "repetition", "integer", "How often the person had been shown the item, this time included."
)


class Occasions:
    def __init__(self, design: Design, without: Collection[str] = ()) -> None:
        """`without` names the items' columns that the table has already."""
        self._design, items = design, design.items
        self._own = [each for each, name in items.exported.items() if name not in (ITEM, *without)]
        self._numeric = {
            each
            for each in self._own
            if all(each in own.numeric for own in items.lists.values() if each in own.columns)
        }
        self._has_lists, self._repeats = len(items.lists) > 1, any(group.times > 1 for group in items.loops)
        within = {name: list(levels) for name, levels in design.study.within.items()}
        self.columns = [*factor_columns(within), *[ROUND] * bool(within), *[OF_BLOCK] * bool(items.blocks)]
        if items.lists:
            self.columns += [
                Column(ITEM, "string", "The item's name.", items.factors[ITEM]),
                *[LIST] * self._has_lists,
                POSITION,
                *[REPETITION] * self._repeats,
                *map(self._column, self._own),
            ]

    def _column(self, column: str) -> Column:
        kind: Kind = "number" if column in self._numeric else "string"
        return Column(self._design.items.exported[column], kind, f"The item's `{column}`, in this condition.")

    def of(self, answers: Answers) -> Callable[[Occasion], tuple[object, ...]]:
        """Gives the columns' values for one run."""
        design = self._design
        numbers = answers.round_numbers() if design.study.within else {}

        def values(at: Occasion) -> tuple[object, ...]:
            found: list[object] = []
            if design.study.within:
                levels = design.rounds[at.round or 0].values()
                found += [None] * (len(levels) + 1) if at.round is None else [*levels, numbers[at.round]]
            found += [at.block] * bool(design.items.blocks)
            if at.item:
                found += [
                    at.item,
                    *[at.list] * self._has_lists,
                    at.position,
                    *[at.repetition] * self._repeats,
                ]
                found += (self._cell(answers, at, column) for column in self._own)
            return *found, *[None] * (len(self.columns) - len(found))

        return values

    def _cell(self, answers: Answers, at: Occasion, column: str) -> object:
        """As the run's own version had it, unless the column came later."""
        design = answers.design if column in answers.design.items.exported else self._design
        items, levels = design.items.lists[at.list or ""], design.stage(answers.cell, at.round).levels
        if column not in self._numeric:
            return items.text(at.item or "", column, levels) or None
        return None if math.isnan(number := items.number(at.item or "", column, levels)) else number
