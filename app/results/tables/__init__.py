"""The tidy tables, by name."""

from collections.abc import Callable

from causelab.errors import NotFoundError
from causelab.results.selection import Selection
from causelab.results.tables import answers, codebook, events, participants, ratings, trials, wide
from causelab.results.tables.columns import Table
from causelab.spec import suggest

ALL = "all"
RECRUITER_IDS = "recruiter_ids"

DESCRIPTIONS = {
    "participants": "A row per run, whatever became of it.",
    "ratings": "A row per rating, with its score and the models' predictions.",
    "answers": "A row per answer to any other question.",
    "trials": "A row per trial, as planned and as shown.",
    "wide": "A row per person, with a column per question and round.",
    "events": "The raw log of every run.",
    "codebook": "A row per column of these tables, with its meaning.",
    ALL: "All of these in one file.",
    RECRUITER_IDS: "The recruiter's id for each run. For editors only.",
}
"""Everything that can be exported."""

_DATA: dict[str, Callable[[Selection], Table]] = {
    "participants": participants.participants,
    "ratings": ratings.ratings,
    "answers": answers.answers,
    "trials": trials.trials,
    "wide": wide.wide,
    "events": events.events,
}


def _codebook(selection: Selection) -> Table:
    return codebook.codebook(selection, {name: build(selection) for name, build in _DATA.items()})


TABLES = _DATA | {"codebook": _codebook}
"""The tables that anyone who may read the study gets."""


def table(selection: Selection, name: str) -> Table:
    if name not in TABLES:
        raise NotFoundError(f"There is no table `{name}`. {suggest(name, TABLES)}")
    return TABLES[name](selection)
