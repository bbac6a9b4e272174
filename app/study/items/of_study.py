"""All of a study's lists and blocks, as the rest of the design sees them."""

import math
from collections.abc import Collection, Mapping
from functools import cached_property

from causelab.study import markup
from causelab.study.items import dealing
from causelab.study.items.lists import ItemList
from causelab.study.items.source import ITEM, ItemTable
from causelab.study.occasion import BLOCK, Occasion
from causelab.study.order import Group, Order, groups
from causelab.study.scope import Factors
from causelab.study.stage import Stage

OWN_COLUMNS = (ITEM, "item_list", "item_position", "repetition")
_OTHER_COLUMNS = (BLOCK, "number", "rt_ms", "skipped", "scene_missed", "within_condition", "clip", "plays")
COUNTERS = ("position", "count")
"""Placeholders that every item has, unless its list has such a column."""


class Items:
    def __init__(
        self, tables: Mapping[str, ItemTable], factors: Factors, order: Order, taken: Collection[str]
    ) -> None:
        """`taken` are the names that the study's tables have for other columns."""
        self.lists = {name: ItemList(table, factors) for name, table in tables.items()}
        self._groups = [group for group, _ in groups(order)]
        self.loops = [group for group in self._groups if group.for_each in self.lists]
        self.rotated = {group.for_each for group in self.loops if group.rotate}
        self.blocks = max((group.times for group in self._groups if group.is_blocked), default=0)
        taken = {*taken, *OWN_COLUMNS, *_OTHER_COLUMNS} - {ITEM}
        self.exported = {
            column: f"{ITEM}_{column}" if column in taken else column
            for own in self.lists.values()
            for column in own.columns
        }
        """Each column's name in the tables, in a `when` and in analyses."""
        self._strata: dict[int, dict[str, list[str]]] = {}

    @property
    def are_dealt(self) -> bool:
        """Whether people in one cell get different items, or the same ones in different rounds."""
        return any(group.sample or group.rotate for group in self.loops)

    def of(self, group: Group) -> ItemList:
        return self.lists[group.for_each or ""]

    def strata(self, group: Group) -> dict[str, list[str]]:
        if id(group) not in self._strata:
            self._strata[id(group)] = dealing.strata(group, self.of(group))
        return self._strata[id(group)]

    def period(self, rounds: int) -> int:
        """After this many turns, every item has been shown equally often in every round."""
        each = (
            dealing.period(g, self.of(g)) * (rounds if g.for_each in self.rotated else 1) for g in self.loops
        )
        return math.lcm(*each)

    @cached_property
    def models(self) -> dict[str, str]:
        """The numeric columns, each with its meaning as a model."""
        return {
            self.exported[column]: f"The column “{column}” of the study's items."
            for own in self.lists.values()
            for column in own.numeric
        }

    @cached_property
    def factors(self) -> dict[str, list[str]]:
        found = {BLOCK: [str(number + 1) for number in range(self.blocks)]} if self.blocks else {}
        for own in self.lists.values():
            for column, levels in own.factors.items():
                found[self.exported[column]] = list(
                    dict.fromkeys([*found.get(self.exported[column], ()), *levels])
                )
        return found

    def levels(self, at: Occasion) -> dict[str, str]:
        """The occasion's levels of `factors`."""
        found = {BLOCK: str(at.block)} if at.block else {}
        if at.list and at.item:
            own = self.lists[at.list]
            found |= {self.exported[column]: own.trait(at.item, column) for column in own.factors}
        return found

    def numbers(self, at: Occasion, levels: Mapping[str, str]) -> dict[str, float]:
        """The occasion's values of `models`."""
        found = dict.fromkeys(self.models, math.nan)
        if at.list and at.item:
            own = self.lists[at.list]
            found |= {self.exported[column]: own.number(at.item, column, levels) for column in own.numeric}
        return found

    def stage(self, around: Stage, at: Occasion) -> Stage:
        """An empty cell gives a value only to a placeholder that ends in `?`."""
        words, numbers = {BLOCK: str(at.block)} if at.block else {}, {}
        if at.list and at.item:
            own = self.lists[at.list]
            words |= {
                f"{ITEM}.{name}": str(n or 1)
                for name, n in zip(COUNTERS, (at.position, at.of), strict=True)
                if name not in own.columns
            }
            for column in own.columns:
                name = f"{ITEM}.{column}"
                text = words[f"{name}?"] = markup.fill(
                    own.text(at.item, column, around.levels), around.words, keep_unknown=True
                )
                if text:
                    words[name] = text
                if not math.isnan(number := own.number(at.item, column, around.levels)):
                    numbers[name] = number
        return Stage({**around.levels, **self.levels(at)}, around.task, {**around.words, **words}, numbers)
