"""Counts over many runs, made in the database."""

from collections import Counter
from typing import NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, Text, case, cast, func, select

from causelab.store.fills import Pool
from causelab.store.runs import Run
from causelab.store.tables import fills, runs, studies, versions


class Group(NamedTuple):
    """Runs that stand alike."""

    status: str
    condition: str
    last_step: str | None
    people: int


def status_at(now: float) -> ColumnElement[str]:
    """`Run.status_at`, for queries."""
    return case(
        (runs.c.status != "active", runs.c.status),
        (runs.c.excluded.is_not(None) | (runs.c.unconfirmed == "unlisted"), "unfinished"),
        (runs.c.erased & runs.c.lease_until.is_(None) & ~runs.c.returned, "unfinished"),
        (func.coalesce(runs.c.lease_until, 0) <= now, "dropped"),
        else_=runs.c.status,
    )


def counted_per_study(conn: Connection) -> dict[int, int]:
    """How many live runs count toward each study's target."""
    query = (
        select(studies.c.id, func.sum(fills.c.counted))
        .join(versions, versions.c.id == studies.c.live_version_id)
        .join(fills, (fills.c.study_id == studies.c.id) & (fills.c.fingerprint == versions.c.fingerprint))
        .where(fills.c.mode == "live")
    )
    return {row[0]: row[1] for row in conn.execute(query.group_by(studies.c.id))}


def unconfirmed(conn: Connection, pool: Pool) -> int:
    query = select(func.count()).select_from(runs).filter_by(**pool._asdict()).where(runs.c.unconfirmed != "")
    return conn.execute(query).scalar_one()


def groups(conn: Connection, pool: Pool, now: float) -> list[Group]:
    each = select(status_at(now).label("standing"), runs.c.condition, runs.c.last_step)
    alike = each.filter_by(**pool._asdict()).subquery()
    return [Group(*row) for row in conn.execute(select(alike, func.count()).group_by(*alike.c))]


def median_seconds(conn: Connection, pool: Pool) -> float | None:
    """From consent to the end, among the runs that count."""
    seconds = runs.c.finished_at - runs.c.started_at
    taken = list(conn.scalars(select(seconds).filter_by(**pool._asdict(), counted=True).order_by(seconds)))
    return (taken[len(taken) // 2] + taken[(len(taken) - 1) // 2]) / 2 if taken else None


def flagged(conn: Connection, pool: Pool) -> Counter[tuple[str, int]]:
    """How many runs have each count of each flag."""
    flags = cast(runs.c.flags, Text)
    found: Counter[tuple[str, int]] = Counter()
    for text, people in conn.execute(select(flags, func.count()).filter_by(**pool._asdict()).group_by(flags)):
        for pair in orjson.loads(text).items():
            found[pair] += people
    return found


def last_heard_from(conn: Connection, pool: Pool, limit: int) -> list[Run]:
    query = select(runs).filter_by(**pool._asdict()).order_by(runs.c.seen_at.desc()).limit(limit)
    return [Run(*row) for row in conn.execute(query)]
