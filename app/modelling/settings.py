"""Inputs that a family takes once for all its cases, such as a prior. A file can vary them by row."""

import math
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from causelab.analysis.models.inputs import Setting
from causelab.errors import UserError
from causelab.modelling.request import Request
from causelab.modelling.text import parse
from causelab.tabular import Sheet, cells
from causelab.tabular.sheet import quote

Group = tuple[dict[str, Any], list[int]]
"""Some settings, and the places of the rows that have them. A row that leaves one empty lacks it."""


def groups(request: Request, table: Sheet, located: Mapping[str, list[str]]) -> list[Group]:
    """The rows, grouped by their values in the columns of these settings."""
    if not located:
        return [({}, list(range(len(table.rows))))]
    declared = {name: one for name, one in request.family.inputs.items() if isinstance(one, Setting)}
    read = [_read(declared[name], table, own, request.missing) for name, own in located.items()]
    rows: dict[tuple[object, ...], list[int]] = {}
    for place, values in enumerate(zip(*read, strict=True)):
        rows.setdefault(values, []).append(place)
    return [
        ({name: value for name, value in zip(located, values, strict=True) if value is not None}, places)
        for values, places in rows.items()
    ]


def _read(one: Setting, table: Sheet, columns: list[str], missing: Sequence[str]) -> list[object]:
    """From a column for each number, or from one that holds what the option would."""
    if len(columns) > 1 or (one.size == 1 and not one.words):
        rows = zip(*(table.numbers(column, missing) for column in columns), strict=True)
        return [_without_gaps(table, columns, place, row) for place, row in enumerate(rows)]
    texts = table.texts(columns[0])
    values: dict[str, object] = {}
    for text in dict.fromkeys(texts):
        # `none` is a code for no value, unless the setting has it among its words.
        is_word = text.casefold() in one.words
        try:
            empty = text in missing or (cells.is_missing(text) and not is_word)
            values[text] = None if empty else parse(one, text)
        except ValueError:
            raise UserError(
                f"{table.where(texts.index(text), columns[0])}: {quote(text)} should be {one.takes}. "
                "Write numbers such as 0.5, with spaces between."
            ) from None
    return [values[text] for text in texts]


def _without_gaps(table: Sheet, columns: list[str], place: int, row: Sequence[float]) -> object:
    """A row may end early. A gap before its end would move the later numbers to other places."""
    found = tuple(takewhile(math.isfinite, row))
    if any(map(math.isfinite, row[len(found) :])):
        raise UserError(f"{table.where(place, columns[len(found)])} is empty, but a later column is not.")
    return found or None
