"""The append-only log of what browsers report."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Dialect, Insert, select

from causelab.store.statement import Statement, all_rows, insert_for, parameters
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


def _appending(dialect: Dialect) -> Insert:
    statement = insert_for(dialect, events).on_conflict_do_nothing().inline()
    if dialect.name == "sqlite":
        return statement.values(parameters(*StoredEvent._fields))
    return statement.from_select(StoredEvent._fields, select(all_rows(events)))


_APPEND = Statement(_appending)


def append(conn: Connection, *new: StoredEvent) -> int:
    """Store those whose names are not taken, and return how many that were."""
    return _APPEND.run(conn, *(event._asdict() for event in new))


def names(conn: Connection, run_ids: Sequence[int]) -> set[Name]:
    query = select(events.c.run_id, events.c.load, events.c.seq).where(events.c.run_id.in_(run_ids))
    return {(run_id, load, seq) for run_id, load, seq in conn.execute(query).all()}


def of_runs(conn: Connection, run_ids: Sequence[int]) -> list[StoredEvent]:
    query = select(events).where(events.c.run_id.in_(run_ids)).order_by(events.c.run_id, events.c.number)
    return [StoredEvent(*row) for row in conn.execute(query)]
