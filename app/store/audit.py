"""Who changed, exported or erased what."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select

from causelab.store.tables import audit

COMMAND_LINE = "command line"
EXPORTED, LOOKED = READINGS = ("exported", "looked at live results")
"""The actions that change nothing."""


class Entry(NamedTuple):
    at: float
    actor: str
    action: str
    detail: str


def log(conn: Connection, actor: str, study_id: int | None, action: str, detail: str = "") -> None:
    """Call it in the transaction that makes the change. `detail` never holds a recruiter's id."""
    conn.execute(
        insert(audit).values(at=time.time(), actor=actor, study_id=study_id, action=action, detail=detail)
    )


def count(conn: Connection, study_id: int | None) -> int:
    return conn.execute(select(func.count()).where(audit.c.study_id == study_id)).scalar_one()


def entries(conn: Connection, study_id: int | None, offset: int, limit: int) -> list[Entry]:
    """A study's entries or, with None, the server's own. Newest first."""
    query = select(*(audit.c[name] for name in Entry._fields)).where(audit.c.study_id == study_id)
    return [
        Entry(*row) for row in conn.execute(query.order_by(audit.c.id.desc()).offset(offset).limit(limit))
    ]


def did_since(conn: Connection, actor: str, study_id: int, action: str, since: float) -> bool:
    query = select(audit.c.id).filter_by(actor=actor, study_id=study_id, action=action)
    return conn.scalar(query.where(audit.c.at > since).limit(1)) is not None
