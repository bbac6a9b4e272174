"""Reading many runs, a page at a time, in flat memory."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, Text, cast, func, select

from causelab.store.audit import READINGS
from causelab.store.fills import Pool
from causelab.store.identities import Identity
from causelab.store.runs import Run
from causelab.store.tables import audit, events, identities, plans, runs

PAGE = 200


def pages(conn: Connection, study_id: int, mode: str) -> Iterator[list[Run]]:
    """A study's runs in one mode, oldest first."""
    query = select(runs).filter_by(study_id=study_id, mode=mode).order_by(runs.c.id).limit(PAGE)
    after = 0
    while page := [Run(*row) for row in conn.execute(query.where(runs.c.id > after)).all()]:
        yield page
        after = page[-1].id


def step_keys(conn: Connection, run_ids: Sequence[int]) -> dict[int, str]:
    """Each run's step keys, as JSON."""
    query = select(plans.c.run_id, plans.c.step_keys).where(plans.c.run_id.in_(run_ids))
    return {row[0]: row[1] for row in conn.execute(query).all()}


def answer_lists(conn: Connection, run_ids: Sequence[int]) -> dict[int, tuple[str, str]]:
    """Each run's answered steps and their data, as two JSON lists. A row a step would be far slower."""
    # The aggregates of one query are fed the same rows in the same order.
    lists = (func.aggregate_strings(values, ",") for values in (cast(events.c.step, Text), events.c.data))
    query = select(events.c.run_id, *lists).where(events.c.run_id.in_(run_ids), events.c.stands)
    found = conn.execute(query.group_by(events.c.run_id)).all()
    return {run_id: (f"[{steps}]", f"[{data}]") for run_id, steps, data in found}


def identities_of(conn: Connection, run_ids: Sequence[int]) -> dict[int, Identity]:
    query = select(identities.c.run_id, *(identities.c[name] for name in Identity._fields))
    return {row[0]: Identity(*row[1:]) for row in conn.execute(query.where(identities.c.run_id.in_(run_ids)))}


def surplus(conn: Connection, pool: Pool, quota: int) -> set[int]:
    """The runs that count, but finished after `quota` others in their cell."""
    place = func.row_number().over(partition_by=runs.c.cell, order_by=(runs.c.finished_at, runs.c.id))
    ranked = select(runs.c.id, place.label("place")).filter_by(**pool._asdict(), counted=True).subquery()
    return set(conn.scalars(select(ranked.c.id).where(ranked.c.place > quota)))


def runs_per_version(conn: Connection, study_id: int, mode: str) -> dict[int, int]:
    """How many runs each version has, by its id."""
    query = select(runs.c.version_id, func.count()).filter_by(study_id=study_id, mode=mode)
    return {row[0]: row[1] for row in conn.execute(query.group_by(runs.c.version_id))}


def runs_per_mode(conn: Connection, study_id: int) -> dict[str, int]:
    query = select(runs.c.mode, func.count()).filter_by(study_id=study_id).group_by(runs.c.mode)
    return {row[0]: row[1] for row in conn.execute(query)}


def latest_version(conn: Connection, study_id: int, mode: str) -> int | None:
    """The id of the version that the newest run in this mode has."""
    query = select(runs.c.version_id).filter_by(study_id=study_id, mode=mode)
    found: int | None = conn.scalar(query.order_by(runs.c.id.desc()).limit(1))
    return found


def erased(conn: Connection, study_id: int) -> int:
    return conn.execute(select(func.count()).where(runs.c.study_id == study_id, runs.c.erased)).scalar_one()


def state(conn: Connection, study_id: int) -> tuple[object, ...]:
    """Changes when a run ends or changes its standing, and with every change in the study's log."""
    marks = (
        runs.c.counted,
        runs.c.erased,
        runs.c.returned,
        runs.c.status != "active",
        runs.c.unconfirmed != "",
    )
    of_runs = select(*(func.sum(runs.c.id).filter(mark) for mark in marks)).filter_by(study_id=study_id)
    changes = select(func.max(audit.c.id)).filter_by(study_id=study_id).where(audit.c.action.not_in(READINGS))
    return (*conn.execute(of_runs).one(), conn.scalar(changes))
