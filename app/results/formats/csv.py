"""A table as CSV, in UTF-8 without a byte-order mark. Text is always in quotes.

Numbers are written by orjson, many at a call, which is several times faster than the `csv` module.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any

import orjson

from causelab.batching import batches
from causelab.results.csv_format import FORMULA, ROWS_AT_A_TIME, csv_chunks
from causelab.results.formats import Contents
from causelab.results.tables.columns import Table

# What R's read.csv or pandas' read_csv takes for a missing value, even in quotes.
_READ_AS_MISSING = frozenset(
    {"NA", "N/A", "n/a", "<NA>", "NULL", "null", "None", "NaN", "nan"}
    | {"#N/A", "#N/A N/A", "#NA", "1.#IND", "1.#QNAN"}
)
# What JSON would escape, or `_as_csv` would change.
_SPECIAL = re.compile(r'[\x00-\x1f"\\\]]|null|true|false')


def write(contents: Contents, path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(chunks(contents.only))


def chunks(table: Table) -> Iterator[bytes]:
    yield from csv_chunks(table.names, [])
    is_text = [column.kind in ("string", "time", "json") for column in table.columns]
    texts = [itemgetter(place) for place, text in enumerate(is_text) if text]
    plain = lru_cache(1000)(_is_plain)
    for rows in batches(table.rows, ROWS_AT_A_TIME):
        if all(plain(value) for text in texts for value in set(map(text, rows))):
            yield _as_csv(rows)[1:-1].replace(b"],[", b"\n") + b"\n"
        else:
            columns = map(_cells, zip(*rows, strict=True), is_text)
            yield b"\n".join(map(b",".join, zip(*columns, strict=True))) + b"\n"


def _as_csv(values: Sequence[object]) -> bytes:
    """A JSON list is nearly a line of CSV already."""
    listed = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
    return listed.replace(b"null", b"").replace(b"true", b"TRUE").replace(b"false", b"FALSE")


def _cells(values: Sequence[Any], is_text: bool) -> Iterable[bytes]:
    if not is_text:
        return _as_csv(values).split(b",")
    cells = {text: b'"%s"' % _guarded(text).replace('"', '""').encode() for text in set(values) - {None}}
    return map((cells | {None: b""}).__getitem__, values)


def _guarded(text: str) -> str:
    """An apostrophe goes before text that would be run as a formula, or read as missing."""
    # Apostrophes that were typed before such text get one more, so that this can always be undone.
    bare = text.lstrip("'")
    return f"'{text}" if FORMULA.match(bare) or bare in _READ_AS_MISSING else text


def _is_plain(text: str | None) -> bool:
    return text is None or (not _SPECIAL.search(text) and _guarded(text) == text)
