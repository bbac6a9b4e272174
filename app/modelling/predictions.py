"""A family's predictions for the rows of a table, or for one case."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from causelab.analysis.models.checks import Floats, InputError
from causelab.analysis.models.inputs import Number, Series, Setting
from causelab.errors import UserError
from causelab.family_registry import BrokenFamilyError, cause
from causelab.modelling import gaps, inputs, settings
from causelab.modelling.request import Request, Say
from causelab.tabular import Sheet, cells
from causelab.tabular.cells import Cell

Located = Mapping[str, list[str]]


@dataclass(frozen=True)
class Predictions:
    """`models` has a value for each row of `table`, and `numbers` the inputs read, by the table's names."""

    table: Sheet
    numbers: dict[str, Floats]
    models: dict[str, Floats]
    located: Located
    """The columns of each input that the table holds."""


def predict(request: Request, say: Say, also: Iterable[str] = ()) -> Predictions:
    """Run the family on every selected row. `also` names other columns that the caller will need."""
    family, values = request.family, _checked_values(request)
    if request.source is None:
        table, located = _single_case(request, values), {}
    else:
        table = inputs.read(request, also)
        located = inputs.locate(request, table)
    once = {name: columns for name, columns in located.items() if isinstance(family.inputs[name], Setting)}
    numbers: dict[str, Floats] = {}
    by_row = {}
    for name in (name for name in located if name not in once):
        own = {column: np.array(table.numbers(column, request.missing)) for column in located[name]}
        stacked = np.column_stack([own[column] for column in located[name]])
        by_row[name] = stacked if isinstance(family.inputs[name], Series) else stacked[:, 0]
        numbers |= own
    gaps.say_assumed(family, [*values, *located], say)
    by_row = gaps.filled(family, table, by_row, say)
    if by_row:
        # With an axis for the rows on every series, the first index of any error is a row.
        values |= {name: values[name][None] for name in values if isinstance(family.inputs[name], Series)}

    models = {name: np.full(len(table.rows), np.nan) for name in family.models}
    for given, places in gaps.runnable(family, table, once, settings.groups(request, table, once), say):
        arguments = values | given | {name: column[places] for name, column in by_row.items()}
        for name, column in _run(request, arguments, table.at(places), located).items():
            models[name][places] = column
    _say_out_of_range(request, table, models, say)
    return Predictions(table, numbers, models, located if request.source else {n: [n] for n in values})


def _checked_values(request: Request) -> dict[str, Any]:
    """The inputs that hold for every row, in the family's order."""
    values = {}
    for name, one in request.family.inputs.items():
        if name not in request.values:
            continue
        typed = request.terms.input(name)
        try:
            value = one.check(request.values[name])
        except InputError as error:
            raise UserError(f"{typed} {error.problem}.") from error
        if np.ndim(value) > (0 if isinstance(one, Number) else 1):
            raise UserError(f"{typed} holds for every row. To vary it, give it as a column of the data.")
        values[name] = np.atleast_1d(value) if isinstance(one, Series) else value
    return values


def _single_case(request: Request, values: Mapping[str, Any]) -> Sheet:
    declared, terms = request.family.inputs, request.terms
    if lacking := [
        terms.input(name) for name, one in declared.items() if one.required and name not in values
    ]:
        raise UserError(terms.lacking.format(", ".join(lacking)))
    case: dict[str, Cell] = {}
    for name, value in values.items():
        if np.ndim(value):
            case |= {f"{name}_{place}": cells.plain(float(x)) for place, x in enumerate(value, start=1)}
        else:
            case[name] = value if isinstance(value, str) else cells.plain(float(value))
    return Sheet("The case", list(case), [list(case.values())], [1], terms=terms)


def _say_out_of_range(request: Request, table: Sheet, models: Mapping[str, Floats], say: Say) -> None:
    for name, model in request.family.models.items():
        outside = (models[name] < model.range.low - 1e-9) | (models[name] > model.range.high + 1e-9)
        if outside.any():
            rows = f" in {table.name_rows(np.flatnonzero(outside))}" if request.source else ""
            say(f"{name} is declared to be {model.range.bounds}, but is not{rows}.")


def _run(request: Request, arguments: dict[str, Any], table: Sheet, located: Located) -> dict[str, Floats]:
    try:
        return request.family.predict(**arguments)
    except InputError as error:
        raise UserError(f"{_subject(error, request, table, located)} {error.problem}.") from error
    except Exception as error:
        raise BrokenFamilyError(f"The family `{request.family.name}` failed: {cause(error)}.") from error


def _subject(error: InputError, request: Request, table: Sheet, located: Located) -> str:
    """The input that a model refused, with the option, or the row and column, that it came from."""
    name, index, declared = error.argument, error.index, request.family.inputs
    typed = request.terms.input(name) if name in request.values or request.source is None else name
    columns = located.get(name, [])
    if isinstance(declared.get(name), Setting):
        return f"{table.where(0, columns[0])}: {name}" if columns else typed
    if not index or all(isinstance(declared[other], Setting) for other in located):
        return typed
    if len(columns) == 1 or (columns and len(index) == 2):
        return f"{table.where(index[0], columns[index[-1] if len(columns) > 1 else 0])}: {name}"
    return f"{table.name}, {table.name_rows(index[:1])}: {typed}"
