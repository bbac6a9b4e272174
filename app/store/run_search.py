"""Finding runs: by filter, by name and by recruiter id."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, func, select

from causelab.store.monitoring import status_at
from causelab.store.runs import STATUSES, Run
from causelab.store.tables import identities, runs

_MARKS = {
    "counted": runs.c.counted,
    "excluded": runs.c.excluded.is_not(None),
    "unconfirmed": runs.c.unconfirmed != "",
    "returned": runs.c.returned,
    "erased": runs.c.erased,
}
STANDINGS = (*STATUSES, *_MARKS)
USUAL_COUNT = {"loads": 1}
"""The count of a flag that means nothing happened, where that is not 0."""
MOST_MATCHES = 200


@dataclass(frozen=True)
class Filter:
    study_id: int
    mode: str
    now: float
    status: str = ""
    """One of STANDINGS."""
    condition: str = ""
    flag: str = ""
    cell: int | None = None

    def clauses(self) -> list[ColumnElement[bool]]:
        clauses = [runs.c.study_id == self.study_id, runs.c.mode == self.mode]
        if self.status:
            clauses.append(_MARKS.get(self.status, status_at(self.now) == self.status))
        if self.condition:
            clauses.append(runs.c.condition == self.condition)
        if self.flag:
            clauses.append(runs.c.flags[self.flag].as_integer() > USUAL_COUNT.get(self.flag, 0))
        if self.cell:
            clauses.append(runs.c.cell == self.cell)
        return clauses


def count(conn: Connection, wanted: Filter) -> int:
    return conn.execute(select(func.count()).select_from(runs).where(*wanted.clauses())).scalar_one()


def newest(conn: Connection, wanted: Filter, offset: int, limit: int) -> list[Run]:
    query = select(runs).where(*wanted.clauses()).order_by(runs.c.id.desc())
    return [Run(*row) for row in conn.execute(query.offset(offset).limit(limit))]


def matching(
    conn: Connection, terms: Sequence[str], study_ids: Sequence[int], identifiable: Sequence[int]
) -> list[Run]:
    """Runs with one of these names or, in the `identifiable` studies, recruiter ids.

    A lone term also finds the names that it is a part of.
    """
    lower = [term.lower() for term in terms]
    named = (
        runs.c.participant.in_(lower) if terms[1:] else runs.c.participant.contains(lower[0], autoescape=True)
    )
    known = select(identities.c.run_id).where(
        identities.c.person.in_([*terms, *lower]), identities.c.study_id.in_(identifiable)
    )
    query = select(runs).where(runs.c.study_id.in_(study_ids), named | runs.c.id.in_(known))
    return [Run(*row) for row in conn.execute(query.order_by(runs.c.id.desc()).limit(MOST_MATCHES))]
