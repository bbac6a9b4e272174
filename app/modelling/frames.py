"""Between pandas' data frames and the sheets that the models read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real

import numpy as np
import pandas as pd

from causelab.errors import UserError
from causelab.modelling.joining import carried, with_models
from causelab.modelling.predictions import Predictions
from causelab.modelling.request import Say
from causelab.tabular import Sheet, cells
from causelab.tabular.cells import Cell
from causelab.terms import Terms

# Digits that a number would not keep: a leading zero, or more than a float holds.
_CODE = re.compile(r"0\d+|\d{16,}")


def cell(value: object) -> Cell:
    """A Python value as a file would hold it. True is 1."""
    if isinstance(value, int):
        return int(value)
    return cells.plain(float(value)) if isinstance(value, Real | np.bool_) else str(value)


def sheet_of(data: pd.DataFrame, terms: Terms) -> Sheet:
    """Its rows are numbered by position, from 0."""
    rows = [[*map(cell, row)] for row in data.to_numpy(dtype=object, na_value="").tolist()]
    return Sheet("The data", [*map(cells.text, map(cell, data))], rows, [*range(len(rows))], terms=terms)


def frame_of(result: Predictions, data: pd.DataFrame | None, say: Say) -> pd.DataFrame:
    """The rows with their predictions. Those from `data` keep its index and its columns' names and types."""
    places = range(len(result.table.columns))
    if data is None:
        columns = with_models(result, [_typed(result, place) for place in places], say)
        return pd.concat([pd.Series(values, name=name) for name, values in columns], axis=1)
    rows = data.iloc[result.table.row_numbers].copy()
    for place, (name, values) in enumerate(with_models(result, [()] * len(places), say)):
        if place not in places:
            rows[name] = np.array(values)
        elif values:
            rows.isetitem(place, np.array(values))
        elif name != result.table.columns[place]:
            rows.columns = pd.Index([*rows.columns[:place], name, *rows.columns[place + 1 :]])
    return rows


def _typed(result: Predictions, place: int) -> Sequence[object]:
    """A file's column: as numbers if it holds only those, and otherwise as text."""
    table, name = result.table, result.table.columns[place]
    with suppress(UserError):
        is_own = table.find(name) == place and name not in result.numbers
        if is_own and not any(map(_CODE.fullmatch, set(table.texts(name)))):
            return [cells.plain(value) for value in table.numbers(name)]
    return [str(value) if isinstance(value, str) else value for value in carried(result, place)]
