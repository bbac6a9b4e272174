"""An Excel workbook, with a sheet per table. Text is written as text, so it is never a formula."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

import xlsxwriter

from causelab.errors import UserError
from causelab.results.formats import Contents
from causelab.results.tables.columns import Table

MOST_COLUMNS = 16_384
MOST_CHARACTERS = 32_767


def write(contents: Contents, path: Path) -> None:
    options = {
        "constant_memory": True,
        "tmpdir": str(path.parent),
        "remove_timezone": True,
        "default_date_format": "yyyy-mm-dd hh:mm:ss",
    }
    with xlsxwriter.Workbook(path, options) as book:
        book.use_zip64()
        for name, table in contents.tables.items():
            _fill(book.add_worksheet(name), table, book.add_format({"bold": True}))


def _fill(sheet: Any, table: Table, heading: Any) -> None:
    if len(table.columns) > MOST_COLUMNS:
        raise UserError(f"Excel holds {MOST_COLUMNS:,} columns, and `{sheet.name}` has more. Use csv.")

    def text(row: int, place: int, value: str) -> None:
        if len(value) > MOST_CHARACTERS:
            where = f"`{table.names[place]}` in row {row:,} of `{sheet.name}`"
            raise UserError(f"An Excel cell holds {MOST_CHARACTERS:,} characters; {where} has more. Use csv.")
        if value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would copy such a string into the file as markup.
            sheet.write_rich_string(row, place, value[:1], value[1:2], value[2:])
        else:
            sheet.write_string(row, place, value)

    by_kind: dict[str, Callable[[int, int, Any], object]] = {
        "integer": sheet.write_number,
        "number": sheet.write_number,
        "boolean": sheet.write_boolean,
        "time": lambda row, place, value: sheet.write_datetime(row, place, datetime.fromisoformat(value)),
    }
    writers = [by_kind.get(column.kind, text) for column in table.columns]
    sheet.freeze_panes(1, 1)
    for place, column in enumerate(table.columns):
        sheet.set_column(place, place, max(len(column.name) + 2, 19 if column.kind == "time" else 13))
        sheet.write_string(0, place, column.name, heading)
    for row, values in enumerate(table.rows, 1):
        for place, value in enumerate(values):
            if value is not None:
                writers[place](row, place, value)
