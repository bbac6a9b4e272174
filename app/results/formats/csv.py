"""A table as CSV, in UTF-8 without a byte-order mark. Text is always in quotes."""

from collections.abc import Iterator
from pathlib import Path

from causelab.results.csv_format import csv_chunks
from causelab.results.formats import Contents
from causelab.results.tables.columns import Table


def write(contents: Contents, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(chunks(contents.only))


def chunks(table: Table) -> Iterator[bytes]:
    is_text = [column.kind in ("string", "time", "json") for column in table.columns]
    return csv_chunks(table.names, table.rows, is_text)
