"""The columns that say when something was answered: in which round and block, and for which item."""

import math
from collections.abc import Callable, Collection

from causelab.results.selection import Selection
from causelab.results.tables.columns import Column, Kind, factor_columns
from causelab.runs.answers import Answers
from causelab.study.checks.words import shown_columns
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
    """An item's column is as the person read it. One that they did not read, or that an analysis compares,
    is as the newest version has it, so that mending a code mends it for everyone."""

    def __init__(self, selection: Selection, without: Collection[str] = ()) -> None:
        """`without` names the items' columns that the table has already."""
        self._design, self._designs = selection.design, selection.designs
        every = [design.items for design in self._designs]
        self._names = {column: name for items in reversed(every) for column, name in items.exported.items()}
        compared = {factor for each in self._design.study.analyses for factor in each.named_factors}
        self._read = {
            design: {
                column for column in shown_columns(design.study) if self._names.get(column) not in compared
            }
            for design in self._designs
            if design.items.lists
        }
        self._own = [column for column, name in self._names.items() if name not in (ITEM, *without)]
        self._numeric = set(filter(self._is_numeric, self._own))
        self._has_lists = len({name for items in every for name in items.lists}) > 1
        self._repeats = any(group.times > 1 for items in every for group in items.loops)
        self._has_blocks = any(items.blocks for items in every)
        within = {name: list(levels) for name, levels in self._design.study.within.items()}
        self.columns = [*factor_columns(within), *[ROUND] * bool(within), *[OF_BLOCK] * self._has_blocks]
        if names := list(dict.fromkeys(name for items in every for name in items.factors.get(ITEM, ()))):
            self.columns += [
                Column(ITEM, "string", "The item's name.", names),
                *[LIST] * self._has_lists,
                POSITION,
                *[REPETITION] * self._repeats,
                *map(self._column, self._own),
            ]

    def _is_numeric(self, column: str) -> bool:
        having = [design for design in self._designs if column in design.items.exported]
        sources = [having[0], *(design for design in having if column in self._read[design])]
        lists = (own for design in sources for own in design.items.lists.values() if column in own.columns)
        return all(column in own.numeric for own in lists)

    def _column(self, column: str) -> Column:
        kind: Kind = "number" if column in self._numeric else "string"
        return Column(self._names[column], kind, f"The item's `{column}`, in this condition.")

    def of(self, answers: Answers) -> Callable[[Occasion], tuple[object, ...]]:
        """Gives the columns' values for one run."""
        design = self._design
        numbers = answers.round_numbers() if design.study.within else {}

        def values(at: Occasion) -> tuple[object, ...]:
            found: list[object] = []
            if design.study.within:
                levels = design.rounds[at.round or 0].values()
                found += [None] * (len(levels) + 1) if at.round is None else [*levels, numbers[at.round]]
            found += [at.block] * self._has_blocks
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
        item, as_read = at.item or "", column in self._read.get(answers.design, ())
        for design in (*[answers.design] * as_read, *self._designs):
            items = design.items.lists.get(at.list or "")
            if items and item in items.rows and column in items.columns:
                levels = design.stage(answers.cell, at.round).levels
                if column not in self._numeric:
                    return items.text(item, column, levels) or None
                return None if math.isnan(number := items.number(item, column, levels)) else number
        return None
