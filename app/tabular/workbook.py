"""Rows of cells from one sheet of an XLSX workbook."""

import datetime
import io
import warnings
import zipfile
import zlib
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Any

import openpyxl

from causelab.errors import UserError
from causelab.tabular import cells, header, number_formats
from causelab.tabular.cells import Cell
from causelab.tabular.sheet import listing, quote
from causelab.terms import Terms

MAX_UNPACKED_BYTES = 500_000_000

_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    OSError,
    EOFError,
    LookupError,
    ValueError,
    TypeError,
    SyntaxError,
)


def read(
    data: bytes, name: str, expect: Collection[str], sheet: str | None, terms: Terms, *, as_shown: bool
) -> Iterator[list[Cell]]:
    """Every row, blank ones included, of the named sheet or of the one that has the expected columns."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UserError(f"{name} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB. Save less of it.")
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, none of which hold values.
            warnings.filterwarnings("ignore", module="openpyxl")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            title = _choose(book, name, expect, sheet, terms)
            for row in _with_results(data, book[title]):
                yield [_shown(cell, name) if as_shown else _cell(cell) for cell in row]
    except _DAMAGED as error:
        raise UserError(f"{name} is damaged, or is not an XLSX workbook. Save it as XLSX or CSV.") from error


def _choose(
    book: openpyxl.Workbook, name: str, expect: Collection[str], sheet: str | None, terms: Terms
) -> str:
    titles = [page.title for page in book.worksheets]
    if sheet is not None:
        named = [title for title in titles if title.casefold() == sheet.casefold()]
        if not named:
            raise UserError(f"{name} has no sheet {quote(sheet)}, only {listing([*map(quote, titles)])}.")
        return named[0]
    headers = {
        page.title: header.find(
            [[_cell(cell) for cell in row] for row in islice(_rows(page), header.SEARCHED_ROWS)], expect
        )
        for page in book.worksheets
        if page.sheet_state == "visible"
    }
    most = max(found.matches for found in headers.values())
    fitting = [title for title, found in headers.items() if found.matches == most and found.width]
    if len(fitting) > 1:
        found, option = listing([*map(quote, fitting)]), terms.option("sheet")
        raise UserError(f"{name} has several sheets that could be meant: {found}. Name one ({option}).")
    return (fitting or titles)[0]


def _with_results(data: bytes, page: Any) -> Iterator[Any]:
    """Formulas are replaced by their stored results. One with no result stays as text, not as empty."""
    results = None
    for place, row in enumerate(_rows(page)):
        if results is None and any(cell.data_type == "f" for cell in row):
            stored = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            results = islice(_rows(stored[page.title]), place, None)
        if results is not None:
            pairs = zip(row, next(results), strict=True)
            row = [
                cell if (result.value, result.data_type) == (None, "n") else result for cell, result in pairs
            ]
        yield row


def _rows(page: Any) -> Iterator[Any]:
    # Some programs state a wrong size for the sheet, which would cut rows off.
    page.reset_dimensions()
    rows: Iterator[Any] = iter(page.iter_rows())
    return rows


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return cells.plain(value)
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)


def _shown(cell: Any, name: str) -> Cell:
    value = _cell(cell)
    if isinstance(cell.value, str | bool | None) or cell.number_format in ("General", "@"):
        return value
    if not isinstance(value, str) and (found := number_formats.shown(value, cell.number_format)) is not None:
        return found
    raise UserError(
        f"{name}, cell {cell.coordinate}: its format {quote(cell.number_format)} cannot be shown as Excel "
        "shows it. Type it as text, or save the sheet as CSV."
    )
