"""Rows of cells from comma-, semicolon- or tab-separated text."""

import csv
import io
from collections.abc import Collection, Iterator
from itertools import islice

from causelab.errors import UserError
from causelab.tabular import header
from causelab.tabular.cells import Cell
from causelab.terms import Terms

_SEPARATORS = ",;\t|"
_SAMPLE = 1 << 20


def read(
    data: bytes, name: str, expect: Collection[str], encoding: str, terms: Terms
) -> tuple[str, Iterator[list[Cell]]]:
    """The separator that gives the best header, and every row, blank ones included."""
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise UserError(f"{encoding!r} is not a text encoding. Try utf-8, utf-16 or cp1252.") from error
    except UnicodeError as error:
        raise UserError(
            f"{name} is not {encoding} text or an XLSX workbook. Save it as CSV UTF-8 or XLSX, or give its "
            f"encoding ({terms.option('encoding')}): Qualtrics and SoSci Survey write utf-16, and Excel on "
            "Windows cp1252."
        ) from error

    def quality(separator: str) -> tuple[int, int]:
        sample = csv.reader(
            io.StringIO(text[:_SAMPLE], newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            return header.find(list(islice(sample, header.SEARCHED_ROWS)), expect)[1:]
        except csv.Error:
            return 0, 0

    separator = max(_SEPARATORS, key=quality)
    return separator, _rows(text, name, separator)


def _rows(text: str, name: str, separator: str) -> Iterator[list[Cell]]:
    number = 0
    try:
        for row in csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
        ):
            number += 1
            yield [*row]
    except csv.Error as error:
        raise UserError(
            f"{name}, row {number + 1}: a quotation mark is misplaced or never closed ({error})."
        ) from error
