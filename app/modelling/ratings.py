"""Ratings and their labels from a file, checked before anything is averaged."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from causelab.analysis.models.checks import Floats
from causelab.errors import UserError
from causelab.modelling.request import Say
from causelab.tabular import Sheet, cells
from causelab.tabular.sheet import listing, quote

_OF_PEOPLE = re.compile(
    r"p?id|(participant|subject|subj?|person|respondent|worker|prolific|user|vp|pp)(p?id|nr|no|number|code)?"
)
"""What a column of participants is usually called."""


def scores(table: Sheet, column: str, scale: tuple[float, float], missing: Sequence[str], say: Say) -> Floats:
    """The ratings on 0 to 1, NaN where there is none. A rating outside the scale is refused."""
    ratings = np.array(table.numbers(column, missing))
    (low, high), option = sorted(scale), table.terms.option
    outside = np.flatnonzero((ratings < low) | (ratings > high))
    if outside.size:
        found = listing([f"{ratings[place]:.12g} in row {table.row_numbers[place]}" for place in outside])
        as_code = option("missing", [cells.plain(float(ratings[outside[0]]))])
        raise UserError(
            f"{table.name}: {quote(column)} is outside the scale of {low:g} to {high:g}: {found}. If that "
            f"is a code for no answer, add {as_code}. Otherwise check {option('scale')}."
        )
    unrated = np.flatnonzero(np.isnan(ratings))
    if unrated.size == ratings.size:
        raise UserError(f"{table.name} has no rating in the column {quote(column)}.")
    if unrated.size:
        say(f"{table.name}, {table.name_rows(unrated)}: no rating, so left out.")
    if high >= 10 and np.nanmax(np.abs(ratings)) <= 1:
        say(
            f"No rating is above 1, on a scale up to {high:g}. "
            f"Check {option('scale')}: a cell shown as 75% holds 0.75."
        )
    return np.asarray((ratings - scale[0]) / (scale[1] - scale[0]))


def labels(table: Sheet, column: str, needed: NDArray[np.bool_]) -> list[str]:
    """A column of conditions or participants. Refuses an empty cell, and two spellings of one label."""
    texts = table.texts(column)
    spellings: dict[str, str] = {}
    for place in np.flatnonzero(needed).tolist():
        text = texts[place]
        if not text:
            raise UserError(f"{table.where(place, column)} is empty. Fill it in, or delete the row.")
        first = spellings.setdefault(text.casefold().rstrip("."), text)
        if first != text:
            raise UserError(
                f"{table.where(place, column)}: {quote(text)} is nearly {quote(first)} of "
                f"{table.name_rows([texts.index(first)])}. Spell them alike, or tell them further apart."
            )
    return texts


def refuse_pooled_questions(table: Sheet, kept_apart: Iterable[str | None]) -> None:
    """Refuse to fit the answers to different questions together."""
    apart = {cells.key(column) for column in kept_apart if column}
    if "question" in apart or table.find("question") is None:
        return
    questions = list(dict.fromkeys(table.texts("question")))
    if len(questions) > 1:
        raise UserError(
            f"{table.name} holds several questions: {listing([*map(quote, questions)])}. "
            f"Choose one with {table.terms.option('where', {'question': 'NAME'})}, "
            f"or fit each with {table.terms.option('by', 'question')}."
        )


def refuse_unnamed_repeats(table: Sheet) -> None:
    """Refuse repeated ids when no participant column is named, since the rows would count as people."""
    for column in table.columns:
        if _OF_PEOPLE.fullmatch(cells.key(column)) and len(set(table.texts(column))) < len(table.rows):
            named = table.terms.option("participant", column)
            raise UserError(f"{table.name} has several rows for one person. Add {named}.")
