"""An SPSS file. Factors are numbered and labelled, because SPSS's tests take only numeric factors."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyreadstat

from causelab.errors import UserError
from causelab.results.formats import Contents
from causelab.results.tables.columns import Column, distinct

KEYWORDS = frozenset({"all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with"})
NAME_LENGTH = 60
"""SPSS takes 64, which leaves room for the number that tells two cut names apart."""
TEXT_BYTES = 32_767
VALUE_LABEL_BYTES = 120
VARIABLE_LABEL_BYTES = 255
FILE_LABEL_BYTES = 64


def write(contents: Contents, path: Path) -> None:
    table, selection = contents.only, contents.selection
    names = distinct([name[:NAME_LENGTH] for name in table.names], taken=KEYWORDS)
    columns = dict(zip(names, table.columns, strict=True))
    labels = {name: found for name, column in columns.items() if (found := _value_labels(column))}

    def frame(rows: Sequence[Sequence[object]]) -> pd.DataFrame:
        values = zip(*rows, strict=True) if rows else [()] * len(names)
        named = zip(names, values, strict=True)
        return pd.DataFrame({name: _series(columns[name], some, labels.get(name)) for name, some in named})

    frames = [frame(batch) for batch in iter(lambda: list(islice(table.rows, 10_000)), [])]
    whole = [name for name, column in columns.items() if name in labels or column.kind == "integer"]
    pyreadstat.write_sav(
        pd.concat(frames or [frame([])], ignore_index=True),
        path,
        file_label=_cut(f"{selection.mode} runs of {selection.study.name}", FILE_LABEL_BYTES),
        column_labels=[_cut(column.description, VARIABLE_LABEL_BYTES) for column in table.columns],
        variable_value_labels=labels,
        variable_measure={
            name: "nominal" if name in labels or column.kind in ("string", "json") else "scale"
            for name, column in columns.items()
        },
        variable_format=dict.fromkeys(whole, "F16.0"),
        row_compress=True,
    )


def _value_labels(column: Column) -> dict[int | float, str]:
    if column.kind == "boolean":
        return {0: "FALSE", 1: "TRUE"}
    if column.kind != "string" or any(len(level.encode()) > VALUE_LABEL_BYTES for level in column.levels):
        return {}
    return dict(enumerate(column.levels, 1))


def _series(column: Column, values: Sequence[Any], labels: dict[int | float, str] | None) -> "pd.Series[Any]":
    if column.kind in ("integer", "number", "boolean"):
        return pd.Series(values, dtype=float)
    if labels:
        codes = {None: None} | {level: code for code, level in labels.items()}
        return pd.Series([codes[value] for value in values], dtype=float)
    if column.kind == "time":
        times = pd.to_datetime(pd.Series(values, dtype=object), format="ISO8601", utc=True)
        return times.dt.tz_localize(None).dt.as_unit("ns")
    if any(len(value.encode()) > TEXT_BYTES for value in set(values) if value):
        raise UserError(f"SPSS holds texts of {TEXT_BYTES:,} bytes; `{column.name}` has a longer. Use csv.")
    return pd.Series([value or "" for value in values], dtype=object)


def _cut(text: str, size: int) -> str:
    return " ".join(text.split()).encode()[:size].decode(errors="ignore")
