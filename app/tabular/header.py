"""Tell a table's header and data from the titles and labels around them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from causelab.tabular import cells
from causelab.tabular.cells import Cell

SEARCHED_ROWS = 50

# Pairs of columns that identify a survey tool's export. In the first of a pair, data always has a digit,
# so a cell without one belongs to a row of labels.
_LABELLED_EXPORTS = (
    ("startdate", "enddate"),  # Qualtrics
    ("recordeddate", "responseid"),  # Qualtrics
    ("case", "questnnr"),  # SoSci Survey
)


class Header(NamedTuple):
    """Where the header is. Of two candidates, the one with more `matches`, then more `width`, is better."""

    place: int
    matches: int
    width: int


def find(rows: Sequence[Sequence[Cell]], expect: Collection[str]) -> Header:
    """The first row with the most of the expected names; with none, the first that is about full."""
    wanted = {cells.key(name) for name in expect}
    top = [[cell for cell in row if cells.text(cell)] for row in rows[:SEARCHED_ROWS]] or [[]]
    matches = [len(wanted.intersection(map(cells.key, row))) for row in top]
    if max(matches):
        place = matches.index(max(matches))
    else:
        widest = max(map(len, top))
        place = next(place for place, row in enumerate(top) if len(row) >= 0.75 * widest)
    return Header(place, matches[place], len(top[place]))


def label_rows(columns: Sequence[str], rows: Sequence[Sequence[Cell]]) -> int:
    """How many of the rows below the header are a survey tool's labels and not data."""
    for place, row in enumerate(rows[:2]):
        if any(str(cell).startswith('{"ImportId"') for cell in row):
            return place + 1
    first = dict(zip(map(cells.key, columns), rows[0], strict=False)) if rows else {}
    for telltale, companion in _LABELLED_EXPORTS:
        label = cells.text(first.get(telltale, ""))
        if companion in first and not cells.is_missing(label) and not any(map(str.isdigit, label)):
            return 1
    return 0
