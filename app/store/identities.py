"""Recruiters' ids, kept apart from the answers."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from causelab.store.database import parameters
from causelab.store.tables import identities, studies


class Identity(NamedTuple):
    source: str
    """`prolific`, `other` or `anonymous`."""
    person: str
    session: str
    """The second key needed to come back: Prolific's session id, or one that the browser remembers."""
    recruiter_study: str | None = None


_IDENTITY = [identities.c[name] for name in Identity._fields]
_ADD = insert(identities)
_FIND = select(identities.c.run_id, identities.c.session).filter_by(
    **parameters("study_id", "mode", "person")
)
_OF_RUN = select(*_IDENTITY).filter_by(**parameters("run_id"))


def add(conn: Connection, run_id: int, study_id: int, mode: str, identity: Identity) -> None:
    conn.execute(_ADD, {"run_id": run_id, "study_id": study_id, "mode": mode, **identity._asdict()})


def find(conn: Connection, study_id: int, mode: str, person: str) -> tuple[int, str] | None:
    """The id of this person's run, and the session that began it."""
    found = conn.execute(_FIND, {"study_id": study_id, "mode": mode, "person": person}).first()
    return (found.run_id, found.session) if found else None


def of_run(conn: Connection, run_id: int) -> Identity:
    return Identity(*conn.execute(_OF_RUN, {"run_id": run_id}).one())


def took_part_in(conn: Connection, person: str, study_names: Sequence[str]) -> bool:
    query = select(identities.c.run_id).filter_by(person=person, mode="live").join(studies)
    return conn.scalar(query.where(studies.c.name.in_(study_names)).limit(1)) is not None
