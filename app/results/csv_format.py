"""Rows of any type as CSV that a spreadsheet opens without running anything."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from causelab.batching import batches

ROWS_AT_A_TIME = 500
FORMULA = re.compile(r"(?![+-]?[\d.,]+(?:[eE][+-]?\d+)?\Z)[=+\-@\t\r]")
"""Matches text that a spreadsheet would run. A number with a sign is not such text."""
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')


def _cell(value: object) -> str:
    if isinstance(value, str):
        text = f"'{value}" if FORMULA.match(value) else value
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    if isinstance(value, bool):
        # The only spelling that R takes for a truth value.
        return "TRUE" if value else "FALSE"
    return "" if value is None or value != value else str(value)


def csv_chunks(names: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """Encode a header and rows as UTF-8, a batch at a time."""
    for batch in batches(chain([names], rows), ROWS_AT_A_TIME):
        yield "".join(",".join(map(_cell, row)) + "\n" for row in batch).encode()
