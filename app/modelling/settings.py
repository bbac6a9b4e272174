"""Inputs that a family takes once for all its cases, such as a prior. A file can vary them by row."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from causelab.errors import UserError
from causelab.modelling.request import setting
from causelab.tabular import Sheet, cells
from causelab.tabular.sheet import quote

Group = tuple[dict[str, Any], list[int]]
"""Some settings, and the places of the rows that have them."""


def groups(table: Sheet, located: Mapping[str, list[str]], missing: Sequence[str]) -> list[Group]:
    """A row that leaves a setting empty lacks it, and so gets the family's default."""
    if not located:
        return [({}, list(range(len(table.rows))))]
    rows: dict[tuple[object, ...], list[int]] = {}
    for place, values in enumerate(
        zip(*(_read(table, own, missing) for own in located.values()), strict=True)
    ):
        rows.setdefault(values, []).append(place)
    return [
        ({name: value for name, value in zip(located, values, strict=True) if value is not None}, places)
        for values, places in rows.items()
    ]


def _read(table: Sheet, columns: list[str], missing: Sequence[str]) -> list[object]:
    """From a column for each number, or from one that holds what the option would."""
    if len(columns) > 1:
        rows = zip(*(table.numbers(column, missing) for column in columns), strict=True)
        return [_without_gaps(table, columns, place, row) for place, row in enumerate(rows)]
    texts = table.texts(columns[0])
    values: dict[str, object] = {}
    for text in dict.fromkeys(texts):
        try:
            values[text] = None if cells.is_missing(text) or text in missing else setting(text)
        except ValueError:
            raise UserError(
                f"{table.where(texts.index(text), columns[0])}: {quote(text)} should be a word, or "
                "numbers such as 0.5 with spaces between."
            ) from None
    return [values[text] for text in texts]


def _without_gaps(table: Sheet, columns: list[str], place: int, row: Sequence[float]) -> object:
    """A row may end early. A gap before its end would move the later numbers to other places."""
    found = tuple(takewhile(lambda x: x == x, row))
    if any(x == x for x in row[len(found) :]):
        raise UserError(f"{table.where(place, columns[len(found)])} is empty, but a later column is not.")
    return found or None
