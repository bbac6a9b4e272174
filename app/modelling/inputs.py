"""Find a family's inputs among a file's columns."""

import re
from collections.abc import Iterable
from dataclasses import replace

from causelab.analysis.models.inputs import Input, Series
from causelab.errors import UserError
from causelab.modelling.request import Request
from causelab.tabular import Sheet, cells, read_table
from causelab.tabular.sheet import listing, quote

_UNITS = ("ms", "s", "sec", "seconds", "inms")


def read(request: Request, also: Iterable[str]) -> Sheet:
    """The rows of the source that the request selects. `also` names other columns that will be needed."""
    assert request.source is not None
    if isinstance(request.source, Sheet):
        table = replace(request.source, decimal=request.decimal)
    else:
        names = [f"{n}_1" if isinstance(one, Series) else n for n, one in request.family.inputs.items()]
        table = read_table(
            request.source,
            expect=[*names, *request.columns.values(), *(column for column, _ in request.where), *also],
            sheet=request.sheet,
            encoding=request.encoding or "utf-8",
            decimal=request.decimal,
            terms=request.terms,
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
    located = {}
    for name, one in request.family.inputs.items():
        numbered = isinstance(one, Series) or (one.numbered and _has(f"{name}_1", request, table))
        parts = _numbered(name, request, table) if numbered else [name]
        if numbered and name not in request.values and _is_free(name, request, table):
            _refuse_unnumbered(one, request, table)
        present = any(_has(part, request, table) for part in parts)
        if name in request.values:
            if present:
                typed = request.terms.input(name)
                raise UserError(f"{name} is given twice, by {typed} and in {table.name}. Drop one.")
        elif present or one.required:
            located[name] = [_column(part, name, request, table) for part in parts]
        else:
            _refuse_lookalike(name, request, table)
    return located


def _has(name: str, request: Request, table: Sheet) -> bool:
    return name in request.columns or _is_free(name, request, table)


def _refuse_unnumbered(one: Input, request: Request, table: Sheet) -> None:
    """Refuse a column under the bare name of an input that is read from numbered columns.

    Beside the numbered columns of a series it is allowed, since it may be their total.
    """
    name = one.name
    if not isinstance(one, Series) or not _has(f"{name}_1", request, table):
        raise UserError(
            f"{table.name} has a column {quote(name)}, where {name}_1, {name}_2 and so on are read. "
            "Give each number a column of its own, or rename this one if it is no input."
        )


def _is_free(name: str, request: Request, table: Sheet) -> bool:
    """Whether a column has this name, and has not been mapped to another input."""
    return table.find(name) not in {None, *map(table.find, request.columns.values())}


def _column(part: str, name: str, request: Request, table: Sheet) -> str:
    mapped, typed = request.terms.option("columns", {part: "NAME"}), request.terms.input(name)
    advice = f"Say which it is with {mapped}, or give every row's value with {typed}."
    if part not in request.columns and table.find(part) is not None and not _is_free(part, request, table):
        raise UserError(f"The column {quote(part)} is mapped to another input. {advice}")
    return table.columns[table.position(request.columns.get(part, part), advice)]


def _numbered(name: str, request: Request, table: Sheet) -> list[str]:
    """NAME_1, NAME_2 and so on, up to the highest number that a column has."""
    pattern = re.compile(rf"{cells.key(name)}(\d{{1,4}})")
    found = (pattern.fullmatch(cells.key(text)) for text in (*table.columns, *request.columns))
    numbers = [int(match[1]) for match in found if match]
    if 0 in numbers:
        raise UserError(f"{table.name} has a column {name}_0. Number these columns from 1.")
    return [f"{name}_{number}" for number in range(1, max(numbers, default=1) + 1)]


def _refuse_lookalike(name: str, request: Request, table: Sheet) -> None:
    """Refuse a column such as `onset_gap_ms`, which would be ignored while the input took its default."""
    inputs = {cells.key(other) for other in request.family.inputs}
    for unit in _UNITS:
        if cells.key(name + unit) not in inputs and _is_free(name + unit, request, table):
            column = table.columns[table.position(name + unit)]
            raise UserError(
                f"{table.name} has a column {quote(column)} but none named {name}. To use it, add "
                f"{request.terms.option('columns', {name: column})}, with all times in one unit. "
                "Otherwise rename it."
            )
