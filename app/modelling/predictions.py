"""A family's predictions for the rows of a file, or for one case."""

import importlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from causelab.analysis.models.checks import Floats, InputError
from causelab.errors import UserError
from causelab.modelling import inputs, settings
from causelab.modelling.request import FAMILIES, SERIES, TIMING, Request, option
from causelab.results.csv_format import Copied
from causelab.tabular import Sheet, cells
from causelab.tabular.cells import Cell
from causelab.tabular.sheet import quote

Say = Callable[[str], None]

_DEFAULTS = {"b_c": 1, "b_a": 1, "onset_gap": 0, "prior_link": 0.5}


@dataclass(frozen=True)
class Predictions:
    """`models` has a value for each row of `table`; `inputs` holds the numbers read, by the file's names.

    `alpha_column` is the column that gave alpha, which the model's own alpha only repeats and completes.
    """

    table: Sheet
    inputs: dict[str, Floats]
    models: dict[str, Floats]
    alpha_column: str


def predict(request: Request, say: Say, also: Iterable[str] = ()) -> Predictions:
    """Run the family on every selected row. What was assumed or found missing goes to `say`."""
    inputs.check(request)
    if request.file is None:
        table, located = _single_case(request), {}
    else:
        table = inputs.read(request, also)
        located = inputs.locate(request, table)
    once = {name: located.pop(name) for name in FAMILIES[request.family].settings if name in located}
    read = {
        column: np.array(table.numbers(column, request.missing)) for c in located.values() for column in c
    }
    arguments: dict[str, Any] = dict(request.values)
    for name, columns in located.items():
        values = np.column_stack([read[column] for column in columns])
        arguments[name] = values if name in SERIES else values[:, 0]
    if request.family == "race" and not arguments.keys() & TIMING:
        say("No latencies and no alpha are given, so alpha is 1.")
    _fill_gaps(table, arguments, located, say)

    models: dict[str, Floats] = {}
    for given, places in settings.groups(table, once, request.missing):
        for name in once.keys() - given.keys():
            say(f"{table.name}, {table.name_rows(places)}: {name} is empty, and keeps its default.")
        own = arguments | given | {name: arguments[name][places] for name in located}
        for name, column in _run(request, own, table.at(places), located | once).items():
            models.setdefault(name, np.empty(len(table.rows)))[places] = column
    return Predictions(table, read, models, located.get("alpha", ["alpha"])[0])


def _run(
    request: Request, arguments: dict[str, Any], table: Sheet, located: dict[str, list[str]]
) -> dict[str, Floats]:
    try:
        models: dict[str, Floats] = importlib.import_module(
            f"causelab.analysis.models.{request.family}"
        ).predict(**arguments)
    except InputError as error:
        raise UserError(_explain(error, request, table, located)) from error
    return models


def _single_case(request: Request) -> Sheet:
    family = FAMILIES[request.family]
    lacking = [option(name) for name in family.required if name not in request.values]
    if lacking:
        raise UserError(f"Name a file, or give one case as options: it lacks {', '.join(lacking)}.")
    case: dict[str, Cell] = {}
    for name in filter(request.values.__contains__, family.inputs):
        if isinstance(request.values[name], str):
            case[name] = request.values[name]
        elif isinstance(request.values[name], tuple):
            case |= {f"{name}_{i}": cells.plain(n) for i, n in enumerate(request.values[name], start=1)}
        else:
            case[name] = cells.plain(request.values[name])
    return Sheet("The case", list(case), [list(case.values())], [1])


def _fill_gaps(table: Sheet, arguments: dict[str, Any], located: dict[str, list[str]], say: Say) -> None:
    """An empty cell takes its input's neutral value if there is one, and otherwise stays missing."""
    empty = {name: np.isnan(arguments[name]).reshape(len(table.rows), -1).any(axis=1) for name in located}
    # Rows may differ in which kind of timing they give.
    if timing := [empty.pop(name) for name in TIMING if name in empty]:
        empty["alpha" if len(timing) == 1 and "alpha" in located else "timing"] = np.all(timing, axis=0)
    for name, gaps in empty.items():
        if not gaps.any():
            continue
        rows = table.name_rows(np.flatnonzero(gaps))
        if name in _DEFAULTS:
            arguments[name] = np.where(gaps, _DEFAULTS[name], arguments[name])
            say(f"{table.name}, {rows}: {name} is empty, and is taken as {_DEFAULTS[name]}.")
        else:
            say(f"{table.name}, {rows}: {name} is missing, so the models that need it predict nothing.")


def _explain(error: InputError, request: Request, table: Sheet, located: dict[str, list[str]]) -> str:
    """Put a model's complaint in terms of the option, or the row and column, that the value came from."""
    name, index = error.argument, error.index
    if name in located and name in FAMILIES[request.family].settings:
        return f"{table.where(0, located[name][0])}: {name} {error.problem}."
    if request.file is None or not index or (name in request.values and "group_size" not in error.problem):
        return f"{option(name) if name in request.values else name} {error.problem}."
    columns = located.get(name, [])
    if len(columns) == 1 or (columns and len(index) == 2):
        return (
            f"{table.where(index[0], columns[index[1] if len(index) == 2 else 0])}: {name} {error.problem}."
        )
    return f"{table.name}, {table.name_rows(index[:1])}: {name} {error.problem}."


def with_models(result: Predictions, say: Say) -> tuple[list[str], Iterator[Sequence[object]]]:
    """The file's columns and rows, with a column for each model."""
    table, models = result.table, dict(result.models)
    names = list(table.columns)
    columns: list[Sequence[object]] = [_carried(table, place, result) for place in range(len(names))]
    for place, name in enumerate(table.columns):
        model = name.casefold()
        if model not in result.models:
            continue
        if name == result.alpha_column and model in models:
            columns[place] = models.pop(model).tolist()
            continue
        while names[place].casefold() in models or names.count(names[place]) > 1:
            names[place] += "_in_file"
        say(f"{table.name} already has a column {quote(name)}, which is kept as {quote(names[place])}.")
    rows = zip(*columns, *(values.tolist() for values in models.values()), strict=True)
    return [*names, *models], rows


def _carried(table: Sheet, place: int, result: Predictions) -> Sequence[object]:
    """A column of the file. Numbers take a decimal point, like the predictions beside them."""
    name = table.columns[place]
    if name in result.inputs and table.find(name) == place:
        return [cells.plain(value) for value in result.inputs[name].tolist()]
    found = [Copied(cell.strip()) if isinstance(cell := row[place], str) else cell for row in table.rows]
    if table.separator == ";" and any("," in str(cell) for cell in found):
        try:
            return [cells.plain(value) for value in table.numbers(name)]
        except UserError:
            pass  # It is text.
    return found
