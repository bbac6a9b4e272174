"""How full each cell is."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import (
    Connection,
    Double,
    Integer,
    bindparam,
    func,
    literal_column,
    select,
    union_all,
)

from causelab.store.database import UPSERTS, parameters, upsert
from causelab.store.tables import ended_visits, fills, runs, turnaways


class Pool(NamedTuple):
    """The runs that share one balance: those of one study, mode and design."""

    study_id: int
    mode: str
    fingerprint: str


@dataclass
class Fill:
    counted: int = 0
    leased: int = 0
    begun: int = 0
    """Every run that the cell has ever had, but for those that Prolific does not list."""

    @property
    def load(self) -> int:
        return self.counted + self.leased


class Lease(NamedTuple):
    """A run that holds its cell."""

    cell: int
    step: str | None
    answered: str
    seen_at: float


_POOL, _NOW, _ZERO = parameters(*Pool._fields), bindparam("now", type_=Double), literal_column("0", Integer)
_ADD = {
    name: statement.on_conflict_do_update(
        index_elements=list(fills.primary_key),
        set_={tally: fills.c[tally] + statement.excluded[tally] for tally in ("counted", "begun")},
    )
    for name, insert in UPSERTS.items()
    for statement in [insert(fills)]
}
_LEASED = (runs.c.lease_bound > _NOW) & (runs.c.lease_until > _NOW)
_OF_POOL = union_all(
    select(fills.c.cell, fills.c.counted, fills.c.begun, _ZERO).filter_by(**_POOL),
    select(runs.c.cell, _ZERO, _ZERO, func.count()).filter_by(**_POOL).where(_LEASED).group_by(runs.c.cell),
)


def add(conn: Connection, pool: Pool, cell: int, *, counted: int = 0, begun: int = 0) -> None:
    conn.execute(
        _ADD[conn.dialect.name], {**pool._asdict(), "cell": cell, "counted": counted, "begun": begun}
    )


def of_pool(conn: Connection, pool: Pool, now: float) -> defaultdict[int, Fill]:
    """Each cell's fill. One statement, so that a run that is just finishing is seen exactly once."""
    cells: defaultdict[int, Fill] = defaultdict(Fill)
    for cell, finished, begun, under_way in conn.execute(_OF_POOL, {"now": now, **pool._asdict()}).all():
        fill = cells[cell]
        if under_way:
            fill.leased = under_way
        else:
            fill.counted, fill.begun = finished, begun
    return cells


def longest_silent(conn: Connection, pool: Pool, now: float, limit: int) -> list[Lease]:
    query = select(runs.c.cell, runs.c.last_step, runs.c.answered, runs.c.seen_at).filter_by(**pool._asdict())
    rows = conn.execute(query.where(_LEASED).order_by(runs.c.seen_at).limit(limit), {"now": now})
    return [Lease(*row) for row in rows]


def seats(conn: Connection, pool: Pool, cell: int, now: float) -> tuple[set[int], list[tuple[int, Lease]]]:
    """A cell's seats in which a run counts, and each lease on one."""
    query = select(runs.c.seat).filter_by(**pool._asdict(), cell=cell).where(runs.c.seat.is_not(None))
    leased = query.add_columns(runs.c.cell, runs.c.last_step, runs.c.answered, runs.c.seen_at).where(_LEASED)
    leases = [(seat, Lease(*rest)) for seat, *rest in conn.execute(leased, {"now": now})]
    return set(conn.scalars(query.where(runs.c.counted))), leases


def note_visit(conn: Connection, study_id: int, visit: str) -> bool:
    """Whether this is the first time that the visit ends on the consent page."""
    statement = upsert(conn, ended_visits).values(study_id=study_id, visit=visit).on_conflict_do_nothing()
    return conn.scalar(statement.returning(ended_visits.c.visit)) is not None


def add_turnaway(conn: Connection, study_id: int, mode: str, reason: str) -> None:
    statement = upsert(conn, turnaways).values(study_id=study_id, mode=mode, reason=reason, people=1)
    conn.execute(
        statement.on_conflict_do_update(
            index_elements=list(turnaways.primary_key), set_={"people": turnaways.c.people + 1}
        )
    )


def turned_away(conn: Connection, study_id: int, mode: str) -> dict[str, int]:
    """By reason, how often someone declined or was refused on the consent page."""
    query = select(turnaways).filter_by(study_id=study_id, mode=mode)
    return {row.reason: row.people for row in conn.execute(query)}
