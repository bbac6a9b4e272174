"""Submissions as last heard of, and the runs that came from Prolific."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, select, update

from causelab.store import fills
from causelab.store.database import put_rows
from causelab.store.runs import Mode, Run
from causelab.store.tables import identities, runs
from causelab.store.tables import prolific_submissions as submissions

_SET_ASIDE = "#"
"""No id holds it. After it, a test run's id has the run's number, which frees the id for another run."""


class Submission(NamedTuple):
    id: str
    person: str
    status: str
    code: str
    seconds: int | None = None
    listing: str = ""
    """Empty if it is known only from a file."""
    asked: str = ""
    """`return`, once the person has been asked to."""
    timed_out: bool = False
    """Whether it was ever seen so."""


class Arrived(NamedTuple):
    """A run, with the ids that its link had."""

    run: Run
    person: str
    session: str


def of_study(conn: Connection, study_id: int, **among: Collection[str]) -> dict[str, Submission]:
    """All of them, or those whose `id`, `person` or `listing` is among these."""
    query = select(*(submissions.c[name] for name in Submission._fields)).filter_by(study_id=study_id)
    query = query.where(*(submissions.c[name].in_(values) for name, values in among.items()))
    return {row.id: Submission(*row) for row in conn.execute(query.order_by(submissions.c.id))}


def put(conn: Connection, study_id: int, changed: Sequence[Submission]) -> None:
    put_rows(conn, submissions, [{"study_id": study_id, **each._asdict()} for each in changed])


def mark_asked(conn: Connection, study_id: int, ids: Collection[str]) -> None:
    chosen = update(submissions).filter_by(study_id=study_id).where(submissions.c.id.in_(ids))
    conn.execute(chosen.values(asked="return"))


def asked_and_with(conn: Connection, study_id: int, status: str) -> set[str]:
    """The people who were asked to return a submission, and have one with this status."""
    people = select(submissions.c.person).filter_by(study_id=study_id)
    return set(conn.scalars(people.filter_by(asked="return").intersect(people.filter_by(status=status))))


def _with_runs(study_id: int) -> Select[*tuple[Any, ...]]:
    """The ids of live runs that came by Prolific's link, with the submission of each if it has one."""
    own = (submissions.c.id == identities.c.session) & (submissions.c.person == identities.c.person)
    joined = runs.join(identities).outerjoin(submissions, own & (submissions.c.study_id == study_id))
    wanted = (runs.c.study_id == study_id, runs.c.mode == "live", identities.c.source == "prolific")
    return select(runs.c.id).select_from(joined).where(*wanted).order_by(runs.c.id)


def unlisted_before(
    conn: Connection, study_id: int, moment: float, among: Collection[int] | None = None
) -> dict[int, str | None]:
    """The unmarked runs from before then that have no submission, each with the study that its link named."""
    query = _with_runs(study_id).add_columns(identities.c.recruiter_study)
    query = query.where(
        submissions.c.id.is_(None), runs.c.started_at < moment, runs.c.unconfirmed != "unlisted"
    )
    query = query if among is None else query.where(runs.c.id.in_(among))
    return {row.id: row.recruiter_study for row in conn.execute(query)}


def awaited(conn: Connection, study_id: int) -> set[str]:
    """The ids of stored submissions whose runs are still unconfirmed."""
    query = _with_runs(study_id).with_only_columns(submissions.c.id)
    return set(conn.scalars(query.where(submissions.c.id.is_not(None), runs.c.unconfirmed != "")))


def listings_of_runs(conn: Connection, study_id: int) -> dict[int, str | None]:
    query = _with_runs(study_id).add_columns(submissions.c.listing)
    return {row.id: row.listing for row in conn.execute(query)}


def listings_of_pool(conn: Connection, pool: fills.Pool) -> set[str]:
    """Those that sent the runs that count."""
    query = _with_runs(pool.study_id).with_only_columns(submissions.c.listing).order_by(None).distinct()
    own = (runs.c.fingerprint == pool.fingerprint, runs.c.mode == pool.mode, runs.c.counted)
    return set(filter(None, conn.scalars(query.where(*own))))


def arrivals(conn: Connection, study_id: int) -> list[Arrived]:
    """The runs that came by Prolific's link, oldest first, with those since marked as tests."""
    query = select(runs, identities.c.person, identities.c.session).join(identities)
    query = query.where(runs.c.study_id == study_id, identities.c.source == "prolific").order_by(runs.c.id)
    return [Arrived(Run(*row[:-2]), given_id(row.person), row.session) for row in conn.execute(query)]


def live_runs(
    conn: Connection, study_id: int, some: Sequence[Submission], *, lock: bool = False
) -> dict[str, Run]:
    """By submission id, the live runs whose links had both the ids of one of these."""
    wanted = {(each.person, each.id) for each in some}
    query = select(runs, identities.c.person, identities.c.session).join(identities).order_by(runs.c.id)
    query = query.where(identities.c.study_id == study_id, identities.c.mode == "live")
    query = query.where(identities.c.source == "prolific", identities.c.person.in_({p for p, _ in wanted}))
    rows = conn.execute(query.with_for_update(key_share=True, of=runs) if lock else query)
    return {row.session: Run(*row[:-2]) for row in rows if (row.person, row.session) in wanted}


def move(conn: Connection, run: Run, person: str, mode: Mode) -> None:
    """Put a locked run into another mode, and its place in the tallies with it."""
    before = run.pool
    run.mode = mode
    for pool, step in sorted([(before, -1), (run.pool, 1)]):
        fills.add(conn, pool, run.cell, counted=step * run.counted, begun=step)
    conn.execute(update(runs).filter_by(id=run.id).values(mode=mode))
    person = person if mode == "live" else f"{person}{_SET_ASIDE}{run.id}"
    conn.execute(update(identities).filter_by(run_id=run.id).values(mode=mode, person=person))


def given_id(person: str) -> str:
    """A stored id as its link had it."""
    return person.partition(_SET_ASIDE)[0]
