"""A table that has been read: find its columns, and take them as text or numbers."""

import difflib
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from causelab.errors import UserError
from causelab.tabular import cells
from causelab.tabular.cells import Cell
from causelab.terms import COMMAND_TERMS, Terms


@dataclass(frozen=True)
class Sheet:
    """Rows as wide as `columns`. `row_numbers` are those that a spreadsheet would show for them."""

    name: str
    columns: list[str]
    rows: list[list[Cell]]
    row_numbers: list[int]
    separator: str | None = None
    decimal: str | None = None
    terms: Terms = COMMAND_TERMS

    def find(self, column: str) -> int | None:
        """A column's position. Letter case, spaces and punctuation count only where names would clash."""
        wanted = cells.key(column)
        alike = [place for place, key in enumerate(self._keys) if key == wanted]
        places = [place for place in alike if self.columns[place] == column] or alike
        if len(places) > 1:
            numbers = " and ".join(str(place + 1) for place in places)
            raise UserError(f"{self.name}: columns {numbers} are both named {quote(column)}. Rename one.")
        return places[0] if places else None

    def position(self, column: str, advice: str = "") -> int:
        """Like `find`, for a column that must be there."""
        place = self.find(column)
        if place is None:
            close = difflib.get_close_matches(column, self.columns, n=1)
            guess = f" Did you mean {quote(close[0])}?" if close else ""
            found = listing([quote(name) for name in self.columns], 20)
            message = f"{self.name} has no column {quote(column)}.{guess} Its columns are {found}. {advice}"
            raise UserError(message.strip())
        return place

    def texts(self, column: str) -> list[str]:
        """A column as tidy text; an empty cell gives an empty string."""
        found = self._cells(column)
        tidy = {cell: cells.text(cell) for cell in set(found)}
        return [tidy[cell] for cell in found]

    def numbers(self, column: str, missing: Collection[str] = ()) -> list[float]:
        """A column as numbers: NaN for an empty cell, NA and the like, or one of the codes in `missing`."""
        found = self._cells(column)
        codes = {cells.text(code).casefold() for code in missing}
        coded = {value for code in missing for value in list(cells.readings(code).values())[:1]}
        readings = {cell: cells.readings(cell) for cell in dict.fromkeys(found)}
        marks = _marks(readings.values())
        values: dict[Cell, float] = {}
        for cell, options in readings.items():
            if cells.is_missing(cell) or cells.text(cell).casefold() in codes:
                values[cell] = math.nan
                continue
            try:
                number = self._choose(cells.text(cell), options, marks)
            except ValueError as error:
                raise UserError(f"{self.where(found.index(cell), column)}: {error}") from error
            values[cell] = math.nan if number in coded else number
        return [values[cell] for cell in found]

    def select(self, keep: Sequence[bool]) -> "Sheet":
        """The table with only some of its rows."""
        return self.at([place for place, kept in enumerate(keep) if kept])

    def at(self, places: Sequence[int]) -> "Sheet":
        numbers = [self.row_numbers[place] for place in places]
        return replace(self, rows=[self.rows[place] for place in places], row_numbers=numbers)

    def where(self, place: int, column: str) -> str:
        """A cell's address, to start a message with."""
        name = self.columns[self.position(column)]
        return f"{self.name}, row {self.row_numbers[place]}, column {quote(name)}"

    def name_rows(self, places: Iterable[int]) -> str:
        """``row 4`` or ``rows 4, 9``, for positions in `rows`."""
        numbers = [str(self.row_numbers[place]) for place in places]
        return f"row{'s' * (len(numbers) > 1)} {listing(numbers)}"

    def _cells(self, column: str) -> list[Cell]:
        place = self.position(column)
        return [row[place] for row in self.rows]

    def _choose(self, spelled: str, options: dict[str, float], column_marks: set[str]) -> float:
        if not options:
            raise ValueError(f"{quote(spelled)} is not a number. Correct it, or empty the cell.")
        if self.decimal:
            if self.decimal not in options:
                raise ValueError(f"{quote(spelled)} is not a number with the decimal mark {self.decimal!r}.")
            return options[self.decimal]
        if len(set(options.values())) == 1:
            return next(iter(options.values()))
        mark = "," if "," in spelled else "."
        if (column_marks or self._usual_marks) == {mark}:
            return options[mark]
        low, high = sorted(options.values())
        raise ValueError(
            f"{quote(spelled)} could be {low:g} or {high:g}. Give the decimal mark "
            f"({self.terms.option('decimal')}), or save the file without thousands separators."
        )

    @cached_property
    def _usual_marks(self) -> set[str]:
        """The decimal marks that the file as a whole uses. None, if it has semicolons and no clear case."""
        if self.separator == ",":
            return {"."}
        marks = _marks(map(cells.readings, {cell for row in self.rows for cell in row}))
        return marks or (set() if self.separator == ";" else {"."})

    @cached_property
    def _keys(self) -> list[str]:
        return [cells.key(name) for name in self.columns]


def _marks(readings: Iterable[dict[str, float]]) -> set[str]:
    """The decimal marks of those cells that can be read in only one way."""
    return {mark for options in readings if len(options) == 1 for mark in options}


def quote(value: str) -> str:
    """A user's text for a message: short, and with control characters spelled out."""
    return repr(value if len(value) <= 60 else value[:57] + "...")


def listing(items: Sequence[str], limit: int = 8) -> str:
    more = f" and {len(items) - limit:,} more" if len(items) > limit else ""
    return ", ".join(items[:limit]) + more
