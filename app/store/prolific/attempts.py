"""The latest request of each kind about each listing or submission, and how it turned out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, select

from causelab.spec import Json
from causelab.store.database import put_rows
from causelab.store.tables import prolific_attempts as attempts

Kind = Literal["draft", "publish", "places", "pause", "resume", "stop", "approve", "return"]
State = Literal["sending", "unknown", "accepted", "done", "found", "refused", "lost"]
"""`found` is done, though nobody was there to be told. `lost` has shown no effect after a fair wait."""
OPEN: tuple[State, ...] = ("sending", "unknown", "accepted")
DONE: tuple[State, ...] = ("done", "found")


class Attempt(NamedTuple):
    study_id: int
    kind: Kind
    target: str
    """A listing's or submission's id. Empty for a draft."""
    state: State
    actor: str
    began_at: float
    changed_at: float
    facts: Json
    """What the log and the read-back need to know of it."""


def of_study(
    conn: Connection,
    study_id: int,
    *kinds: Kind,
    states: Sequence[State] = (),
    targets: Sequence[str] | None = None,
) -> list[Attempt]:
    """Oldest first. Without `kinds`, of any kind."""
    query = select(attempts).filter_by(study_id=study_id).order_by(attempts.c.began_at, attempts.c.target)
    if kinds:
        query = query.where(attempts.c.kind.in_(kinds))
    if states:
        query = query.where(attempts.c.state.in_(states))
    if targets is not None:
        query = query.where(attempts.c.target.in_(targets))
    return [Attempt(*row) for row in conn.execute(query)]


def put(conn: Connection, changed: Sequence[Attempt]) -> None:
    put_rows(conn, attempts, [each._asdict() for each in changed])


def remove(conn: Connection, study_id: int, kind: Kind, targets: Sequence[str]) -> None:
    conn.execute(
        delete(attempts).filter_by(study_id=study_id, kind=kind).where(attempts.c.target.in_(targets))
    )
