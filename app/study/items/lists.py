"""A list of items, whose columns may differ by condition."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property

from causelab.spec import Problem, suggest
from causelab.study.items.source import ITEM, ItemTable, split_heading
from causelab.study.levels import When, levels_meet
from causelab.study.scope import Factors

MOST_LEVELS = 50
"""A column with more values than this is not offered as a factor."""


class ItemList:
    def __init__(self, table: ItemTable, factors: Factors) -> None:
        self.table, self._factors = table, factors
        self.names = table.texts[ITEM]
        self.rows = {name: row for row, name in enumerate(self.names)}
        self.columns: dict[str, list[tuple[str, dict[str, str]]]] = {}
        """Each column's headings, with the levels at which they hold. The most particular come first."""
        for heading in table.texts:
            column, levels = split_heading(heading)
            when = {factor: level for given in levels for factor, level in self._meant(given)}
            self.columns.setdefault(column, []).append((heading, when))
        for variants in self.columns.values():
            variants.sort(key=lambda variant: -len(variant[1]))

    def _meant(self, given: str) -> list[tuple[str, str]]:
        """The factors and levels that `slow` or `latency=slow` can mean. Case counts only in a clash."""
        every = {
            (factor, level): (level, f"{factor}={level}")
            for factor, own in self._factors.items()
            for level in own
        }
        spelled = "=".join(part.strip() for part in given.split("="))
        exact = [pair for pair, names in every.items() if spelled in names]
        return exact or [pair for pair, names in every.items() if spelled.lower() in map(str.lower, names)]

    def problems(self) -> Iterator[Problem]:
        """Of the levels in headings. Paths start at the list."""
        for column, variants in self.columns.items():
            for place, (heading, when) in enumerate(variants):
                given = split_heading(heading)[1]
                for level in given:
                    if not (meant := self._meant(level)):
                        known = [each for own in self._factors.values() for each in own]
                        yield Problem(
                            (), f"`{heading}`: no factor has the level `{level}`.", suggest(level, known)
                        )
                    elif meant[1:]:
                        fix = f"Write `{meant[0][0]}={meant[0][1]}` or `{meant[1][0]}={meant[1][1]}`."
                        yield Problem((), f"`{heading}`: two factors have the level `{level}`.", fix)
                if len(when) < len(given) and all(map(self._meant, given)):
                    yield Problem(
                        (), f"`{heading}` names two levels of one factor.", "Give each its own column."
                    )
                for other, theirs in variants[:place]:
                    both = when | theirs
                    settled = any(own == both for _, own in variants) and both != when
                    if when and len(theirs) == len(when) and when.items() <= both.items() and not settled:
                        fix = f"Add `{column}[{', '.join(both.values())}]`, or split the column in two."
                        yield Problem((), f"`{other}` and `{heading}` can both hold at once.", fix)

    @cached_property
    def varied_by(self) -> set[str]:
        """The factors that any column depends on."""
        return {factor for variants in self.columns.values() for _, when in variants for factor in when}

    def _heading(self, column: str, row: int, levels: Mapping[str, str]) -> str | None:
        """The most particular one that holds at these levels, and whose cell is not empty."""
        for heading, when in self.columns.get(column, ()):
            if self.table.texts[heading][row] and when.items() <= levels.items():
                return heading
        return None

    def text(self, item: str, column: str, levels: Mapping[str, str]) -> str:
        heading = self._heading(column, self.rows[item], levels)
        return self.table.texts[heading][self.rows[item]] if heading else ""

    def number(self, item: str, column: str, levels: Mapping[str, str]) -> float:
        """NaN if the cell has none."""
        numbers = self.table.numbers.get(self._heading(column, self.rows[item], levels) or "")
        return math.nan if not numbers or (value := numbers[self.rows[item]]) is None else value

    def outside(self, column: str, low: float, high: float) -> tuple[str, float] | None:
        """The first item whose number is not in this range, with that number."""
        for heading, _ in self.columns[column]:
            for item, number in zip(self.names, self.table.numbers.get(heading, ()), strict=False):
                if number is not None and not low <= number <= high:
                    return item, number
        return None

    def why_not_numeric(self, column: str) -> str | None:
        texts, reasons = self.table.texts, self.table.not_numbers
        filled = [heading for heading, _ in self.columns[column] if any(texts[heading])] or [column]
        return next(
            (reasons.get(each, "It holds names.") for each in filled if each not in self.table.numbers), None
        )

    @cached_property
    def numeric(self) -> list[str]:
        return [column for column in self.columns if not self.why_not_numeric(column)]

    @cached_property
    def traits(self) -> dict[str, list[str]]:
        """The columns that are the same in every condition, with each row's value spelled as a level."""
        return {
            column: [as_level(x) for x in self.table.numbers[column]]
            if column in self.numeric
            else self.table.texts[column]
            for column, variants in self.columns.items()
            if not variants[0][1] and column in self.table.texts
        }

    @cached_property
    def factors(self) -> dict[str, list[str]]:
        """The traits that can serve as factors, with their levels."""
        levels = {column: list(filter(None, dict.fromkeys(values))) for column, values in self.traits.items()}
        return {
            column: sorted(own, key=float) if column in self.numeric else own
            for column, own in levels.items()
            if column == ITEM or 0 < len(own) <= MOST_LEVELS
        }

    def trait(self, item: str, column: str) -> str:
        return self.traits[column][self.rows[item]]

    def matching(self, where: When) -> list[str]:
        if not where:
            return self.names
        return [
            name for name in self.names if levels_meet({key: self.trait(name, key) for key in where}, where)
        ]


def as_level(value: object) -> str:
    """A value of a table, as the name of a factor's level. Empty for a missing one."""
    if value is None or value != value:
        return ""
    return f"{value:.12g}" if isinstance(value, float) else str(value)
