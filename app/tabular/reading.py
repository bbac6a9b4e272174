"""From a file or an upload to a `Sheet`."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from causelab.errors import UserError
from causelab.tabular import cells, delimited, header
from causelab.tabular.cells import Cell
from causelab.tabular.sheet import Sheet, quote
from causelab.terms import COMMAND_TERMS, Terms

MAX_BYTES = 100_000_000
MAX_CELLS = 20_000_000

_SUMMARIES = {"total", "totals", "grandtotal", "sum", "summe", "gesamt", "mean", "average", "mittelwert"}


def read_table(
    source: Path | bytes,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    sheet: str | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    terms: Terms = COMMAND_TERMS,
    as_shown: bool = False,
) -> Sheet:
    """Read CSV, TSV or XLSX, told apart by content. Anything unreadable or ambiguous raises `UserError`.

    `expect` names columns that the file may have. They settle which separator, sheet and header row are
    meant, and none of them is required. `name` stands for the file in messages, and `terms` spells the
    options in them. Titles above the header, blank rows, repeated headers and a survey tool's label rows
    are left out. With `as_shown`, a number that a workbook formats is a `Shown`.
    """
    name = name or (source.name if isinstance(source, Path) else "The file")
    data = _read(source) if isinstance(source, Path) else source
    if len(data) > MAX_BYTES:
        raise UserError(f"{name} is larger than {MAX_BYTES // 10**6} MB. Split it, or drop some columns.")
    separator = None
    if data.startswith(b"PK\x03\x04"):
        from causelab.tabular import workbook

        found = workbook.read(data, name, expect, sheet, terms, as_shown=as_shown)
    elif sheet is not None:
        option = terms.option("sheet")
        raise UserError(f"{name} is a text file, so it has no sheet {quote(sheet)}. Leave out {option}.")
    else:
        separator, found = delimited.read(data, name, expect, encoding, terms)
    numbers, rows = _filled(found, name)
    if not rows:
        raise UserError(f"{name} is empty.")

    top = header.find(rows, expect).place
    columns = [cells.text(cell) for cell in rows[top]]
    start = top + 1 + header.label_rows(columns, rows[top + 1 : top + 3])
    kept = [place for place in range(start, len(rows)) if rows[place] != rows[top]]
    numbers, rows = [numbers[place] for place in kept], [rows[place] for place in kept]
    if separator:
        _check_widths(name, columns, numbers, rows)
    width = max([_used(columns), *map(_used, rows)])
    _check_size(name, width * len(rows))
    for row in rows:
        row[width:] = [""] * (width - len(row))
    table = Sheet(name, (columns + [""] * width)[:width], rows, numbers, separator, decimal, terms)
    _refuse_summary(table)
    return table


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def _filled(found: Iterable[list[Cell]], name: str) -> tuple[list[int], list[list[Cell]]]:
    numbers, rows, size = [], [], 0
    for number, row in enumerate(found, start=1):
        size += len(row) + 1
        _check_size(name, size)
        if _used(row):
            numbers.append(number)
            rows.append(row)
    return numbers, rows


def _used(row: Sequence[Cell]) -> int:
    """A row's width without the empty cells at its end."""
    width = len(row)
    while width and not str(row[width - 1]).strip():
        width -= 1
    return width


def _check_size(name: str, size: int) -> None:
    if size > MAX_CELLS:
        raise UserError(f"{name} has more than {MAX_CELLS:,} cells. Split it, or drop some columns.")


def _check_widths(name: str, columns: list[str], numbers: list[int], rows: list[list[Cell]]) -> None:
    """In text, a row of another width has lost or gained a separator, and its values may have shifted."""
    named = _used(columns)
    for number, row in zip(numbers, rows, strict=True):
        if len(row) < named or _used(row) > len(columns):
            advice = (
                "Complete the row, or delete it if it is not data."
                if len(row) < named
                else "Put quotation marks around a value that holds the separator, such as a decimal comma."
            )
            raise UserError(f"{name}, row {number}: {len(row)} cells, but the header has {named}. {advice}")


def _refuse_summary(table: Sheet) -> None:
    """Refuse a row of totals or means near the end, which would be read as one more case."""
    for place in range(max(1, len(table.rows) - 3), len(table.rows)):
        column, label = next((i, cell) for i, cell in enumerate(table.rows[place]) if str(cell).strip())
        if cells.key(label) in _SUMMARIES and sum(row[column] == label for row in table.rows) == 1:
            raise UserError(
                f"{table.name}, {table.name_rows([place])}: {quote(cells.text(label))} looks like a summary "
                "of the rows above. Delete the row, or rename it if it is data."
            )
