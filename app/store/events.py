"""The append-only log of what browsers report."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from causelab.store import many
from causelab.store.tables import events


class StoredEvent(NamedTuple):
    run_id: int
    load: int
    seq: int
    number: int
    """Its place among the run's events, in the order of arrival."""
    kind: str
    step: int | None
    stands: bool
    """Whether it is the answer that counts for its step."""
    at_ms: float
    received_at: float
    data: str


Name = tuple[int, int, int]
"""What makes an event the same event: its run, page load and number."""


_APPEND = many.Change(
    events.c, insert(events), lambda given: insert(events).from_select(events.c.keys(), given)
)
_NAMES = many.Lookup(
    lambda among: select(events.c.run_id, events.c.load, events.c.seq).where(
        among(events.c.run_id, "run_ids"), among(events.c.seq, "numbers")
    )
)


def append(conn: Connection, *new: StoredEvent) -> None:
    _APPEND(conn, [event._asdict() for event in new])


def taken(conn: Connection, names: Collection[Name]) -> set[Name]:
    """Those of the names that stored events have."""
    if not names:
        return set()
    found = _NAMES(conn, run_ids={name[0] for name in names}, numbers={name[2] for name in names})
    return set(map(tuple, found.all())).intersection(names)


def of_runs(conn: Connection, run_ids: Sequence[int]) -> list[StoredEvent]:
    query = select(events).where(events.c.run_id.in_(run_ids)).order_by(events.c.run_id, events.c.number)
    return [StoredEvent(*row) for row in conn.execute(query)]
