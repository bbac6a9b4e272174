"""The file formats. Each is a module here with a function `write(contents, path)`, imported when needed."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from causelab.results.selection import Selection
from causelab.results.tables.columns import Table


@dataclass(frozen=True)
class Contents:
    """What goes into one file."""

    selection: Selection
    tables: Mapping[str, Table]

    @property
    def only(self) -> Table:
        (table,) = self.tables.values()
        return table


@dataclass(frozen=True)
class Format:
    name: str
    label: str
    ending: str
    media_type: str
    holds_one: bool = True
    holds_all: bool = False
    most_rows: int | None = None

    def write(self, contents: Contents, path: Path) -> None:
        importlib.import_module(f"{__name__}.{self.name}").write(contents, path)


_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    known.name: known
    for known in (
        Format("csv", "CSV", "csv", "text/csv"),
        Format("jsonl", "JSON Lines", "jsonl", "application/jsonl"),
        Format("xlsx", "Excel", "xlsx", _WORKBOOK, holds_all=True, most_rows=1_048_575),
        Format("sav", "SPSS", "sav", "application/x-spss-sav", most_rows=1_000_000),
        Format("psychds", "Psych-DS", "zip", "application/zip", holds_one=False, holds_all=True),
    )
}
