"""Find a family's inputs among a file's columns."""

import re
from collections.abc import Iterable

from causelab.errors import UserError
from causelab.modelling.request import FAMILIES, SERIES, Request, option
from causelab.tabular import Sheet, cells, read_table
from causelab.tabular.sheet import listing, quote

_UNITS = ("ms", "s", "sec", "seconds", "inms")


def check(request: Request) -> None:
    """Refuse options that the family has no use for, which would otherwise be ignored in silence."""
    family = FAMILIES[request.family]
    for name in request.values:
        if name not in family.inputs:
            raise UserError(f"{option(name)} does not apply to the family {request.family}.")
    known = [f"{name}_1, {name}_2, ..." if name in SERIES else name for name in family.inputs]
    for name in request.columns:
        series, _, period = name.rpartition("_")
        is_period = series in (*SERIES, *family.settings) and period.isdecimal()
        if name in SERIES or (series if is_period else name) not in family.inputs:
            raise UserError(
                f"--column: {request.family} has no input {quote(name)}, only {', '.join(known)}."
            )


def read(request: Request, also: Iterable[str]) -> Sheet:
    """The rows of the file that the request selects. `also` names other columns that will be needed."""
    assert request.file is not None
    names = [f"{name}_1" if name in SERIES else name for name in FAMILIES[request.family].inputs]
    table = read_table(
        request.file,
        expect=[*names, *request.columns.values(), *(column for column, _ in request.where), *also],
        sheet=request.sheet,
        encoding=request.encoding,
        decimal=request.decimal,
    )
    if not table.rows:
        raise UserError(f"{table.name} has a header but no rows.")
    for column in dict(request.where):
        wanted = [value for name, value in request.where if name == column]
        texts = table.texts(column)
        chosen = {text for value in wanted for text in _matching(table, column, value, texts)}
        table = table.select([text in chosen for text in texts])
    return table


def _matching(table: Sheet, column: str, value: str, texts: list[str]) -> list[str]:
    wanted, levels = cells.text(value), list(dict.fromkeys(texts))
    number = cells.readings(wanted).get(".")
    found = [
        level
        for level in levels
        if level.casefold() == wanted.casefold() or number == next(iter(cells.readings(level).values()), "")
    ]
    if not found:
        there = listing([*map(quote, levels)])
        raise UserError(f"{table.name} has no row where {quote(column)} is {quote(value)}, only {there}.")
    return found


def locate(request: Request, table: Sheet) -> dict[str, list[str]]:
    """The file's columns for each input that it holds: one, or one for each of its numbers."""
    family = FAMILIES[request.family]
    located = {}
    for name in family.inputs:
        numbered = name in SERIES or (name in family.settings and _has(f"{name}_1", request, table))
        parts = _periods(name, request, table) if numbered else [name]
        if numbered and name not in request.values and _is_free(name, request, table):
            _refuse_unnumbered(name, parts[0], request, table)
        present = any(_has(part, request, table) for part in parts)
        if name in request.values:
            if present:
                raise UserError(f"{name} is given twice, by {option(name)} and in {table.name}. Drop one.")
        elif present or name in family.required:
            located[name] = [_column(part, name, request, table) for part in parts]
        else:
            _refuse_lookalike(name, request, table)
    return located


def _has(name: str, request: Request, table: Sheet) -> bool:
    return name in request.columns or _is_free(name, request, table)


def _refuse_unnumbered(name: str, first: str, request: Request, table: Sheet) -> None:
    """Where an input has numbered columns, one under its bare name would be passed over."""
    if name not in SERIES or not _has(first, request, table):
        raise UserError(
            f"{table.name} has a column {quote(name)}, where {name}_1, {name}_2 and so on are read. "
            "Give each number a column of its own, or rename this one if it is no input."
        )


def _is_free(name: str, request: Request, table: Sheet) -> bool:
    """Whether a column has this name, and has not been mapped to another input."""
    return table.find(name) not in {None, *map(table.find, request.columns.values())}


def _column(part: str, name: str, request: Request, table: Sheet) -> str:
    advice = f"Say which it is with --column {part}=NAME, or give every row's value with {option(name)}."
    if part not in request.columns and table.find(part) is not None and not _is_free(part, request, table):
        raise UserError(f"The column {quote(part)} is mapped to another input. {advice}")
    return table.columns[table.position(request.columns.get(part, part), advice)]


def _periods(name: str, request: Request, table: Sheet) -> list[str]:
    numbered = re.compile(rf"{cells.key(name)}(\d{{1,4}})")
    found = (numbered.fullmatch(cells.key(text)) for text in (*table.columns, *request.columns))
    periods = [int(match[1]) for match in found if match]
    if 0 in periods:
        raise UserError(f"{table.name} has a column {name}_0. Number the periods from 1.")
    return [f"{name}_{period}" for period in range(1, max(periods, default=1) + 1)]


def _refuse_lookalike(name: str, request: Request, table: Sheet) -> None:
    """An optional input under a name with a unit would be passed over, and its default used."""
    for unit in _UNITS:
        if _is_free(name + unit, request, table):
            column = quote(table.columns[table.position(name + unit)])
            raise UserError(
                f"{table.name} has a column {column} but none named {name}. To use it, add "
                f"--column {name}={column}, with all times in one unit. Otherwise rename it."
            )
