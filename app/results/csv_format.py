"""Rows as CSV in UTF-8, whose text a spreadsheet does not run, and R and pandas do not read as missing.

Numbers are written by orjson, many at a call, which is several times faster than the `csv` module.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

import orjson

from causelab.batching import batches

ROWS_AT_A_TIME = 500

# Text that a spreadsheet would run. A number with a sign is not such text.
_FORMULA = re.compile(r"(?![+-]?[\d.,]+(?:[eE][+-]?\d+)?\Z)[=+\-@\t\r]")
# What R's read.csv or pandas' read_csv takes for a missing value, even in quotes.
_READ_AS_MISSING = frozenset(
    {"NA", "N/A", "n/a", "<NA>", "NULL", "null", "None", "NaN", "nan"}
    | {"#N/A", "#N/A N/A", "#NA", "1.#IND", "1.#QNAN"}
)
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')
# What JSON would escape, or `_as_csv` would change.
_SPECIAL = re.compile(r'[\x00-\x1f"\\\]]|null|true|false')


class Copied(str):
    """A cell from a user's own file. If it reads as missing there, as `NA` does, it must stay so."""


def csv_chunks(
    names: Sequence[str], rows: Iterable[Sequence[object]], is_text: Sequence[bool] | None = None
) -> Iterator[bytes]:
    """Encode a header and rows, a batch at a time.

    With `is_text`, which says for each column whether it holds text, all text is in quotes and writing is
    several times faster. Without it, any cell may have any type, and only text that needs quotes has them.
    """
    yield _mixed([names])
    texts = [itemgetter(place) for place, text in enumerate(is_text or ()) if text]
    plain = lru_cache(1000)(_is_plain)
    for batch in batches(rows, ROWS_AT_A_TIME):
        if is_text is None:
            yield _mixed(batch)
        elif all(plain(value) for text in texts for value in set(map(text, batch))):
            yield _as_csv(batch)[1:-1].replace(b"],[", b"\n") + b"\n"
        else:
            columns = map(_column, zip(*batch, strict=True), is_text)
            yield b"\n".join(map(b",".join, zip(*columns, strict=True))) + b"\n"


def _guarded(text: str) -> str:
    """Put an apostrophe before text that would be run as a formula, or read as missing."""
    # Apostrophes that were typed before such text get one more, so that this can always be undone.
    bare = text.lstrip("'")
    missing = bare in _READ_AS_MISSING and not isinstance(text, Copied)
    return f"'{text}" if missing or _FORMULA.match(bare) else text


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _mixed(rows: Iterable[Sequence[object]]) -> bytes:
    return "".join(",".join(map(_cell, row)) + "\n" for row in rows).encode()


def _cell(value: object) -> str:
    if isinstance(value, str):
        text = _guarded(value)
        return _quoted(text) if _NEEDS_QUOTES.search(text) else text
    if isinstance(value, bool):
        return _as_csv([value]).decode()
    return "" if value is None or value != value else str(value)


def _as_csv(values: Sequence[object]) -> bytes:
    """The values as a JSON list, turned into CSV. R takes truth values only in capitals."""
    listed = orjson.dumps(values, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
    return listed.replace(b"null", b"").replace(b"true", b"TRUE").replace(b"false", b"FALSE")


def _column(values: Sequence[Any], is_text: bool) -> Iterable[bytes]:
    if not is_text:
        return _as_csv(values).split(b",")
    cells = {text: _quoted(_guarded(text)).encode() for text in set(values) - {None}}
    return map((cells | {None: b""}).__getitem__, values)


def _is_plain(text: str | None) -> bool:
    """Whether `_as_csv` writes it correctly."""
    return text is None or (not _SPECIAL.search(text) and _guarded(text) == text)
