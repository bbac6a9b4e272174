"""Runs and their plans."""

import math
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, get_args

import orjson
from sqlalchemy import Connection, Select, bindparam, delete, insert, select, update

from causelab.spec import Json
from causelab.store import fills, key_lines, many
from causelab.store.database import note_erasure, parameters
from causelab.store.tables import events, plans, runs

LEASE_GRAIN_SECONDS = 600

Mode = Literal["live", "preview", "simulated"]
Status = Literal[
    "active", "completed", "failed_comprehension", "failed_attention", "screened_out", "withdrawn"
]
STATUSES: tuple[str, ...] = (*get_args(Status), "dropped", "unfinished")
"""What `Run.status_at` gives."""
Unconfirmed = Literal["", "unchecked", "unlisted"]
DOUBTS = {
    "unchecked": "its signed link could not be checked, and Prolific has yet to list it",
    "unlisted": "Prolific does not list it",
}
"""Why a run does not count until Prolific lists it. An unlisted one holds no cell either."""


@dataclass(slots=True)
class Run:
    """A row of `runs`, in its column order. Change it, then `save` it in the transaction that locked it."""

    id: int
    token: str
    participant: str
    """The run's public name in the tables."""
    study_id: int
    version_id: int
    fingerprint: str
    mode: Mode
    cell: int
    condition: str
    seed: int
    gate: int
    """The step after which the run has the longer lease: the comprehension check."""
    started_at: float
    status: Status = "active"
    answered: str = ""
    """One character per step: 1 once an answer stands, and - if a branch has skipped it."""
    last_step: str | None = None
    """The study's name for the first step without an answer."""
    tries: dict[str, int] = field(default_factory=dict)
    """Failed rounds or interruptions, by step number."""
    wrong: int | None = None
    """Wrong answers in the latest failed round."""
    flags: dict[str, int] = field(default_factory=dict)
    event_count: int = 0
    event_bytes: int = 0
    seen_at: float = 0
    lease_until: float | None = None
    finished_at: float | None = None
    excluded: str | None = None
    """The reason, if the run is excluded."""
    returned: bool = False
    erased: bool = False
    counted: bool = False
    """`counts`, as last saved. Queries read this."""
    lease_bound: float | None = None
    """`lease_until` as last saved, rounded up. The index is on this, so that few saves have to rewrite it."""
    unconfirmed: Unconfirmed = ""
    seat: int | None = None
    """In a study that deals items: which of its cell's hands the run has. A dropout's seat is taken again."""
    bonus: int = 0
    """Earned by right answers, in pence or cents. It is owed once the run is completed."""
    decided: Json = field(default_factory=dict)
    """What its answers have decided about later steps, as `Course` keeps it."""

    @property
    def pool(self) -> fills.Pool:
        return fills.Pool(self.study_id, self.mode, self.fingerprint)

    @property
    def counts(self) -> bool:
        """Who counts, for allocation, monitor, report and exports."""
        return self.status == "completed" and not (self.exclusion or self.returned or self.erased)

    @property
    def exclusion(self) -> str | None:
        """Why it is left out, by anyone's decision or for want of Prolific's word."""
        return DOUBTS.get(self.unconfirmed, self.excluded)

    def status_at(self, now: float) -> str:
        """The status as people read it. An active run is `dropped` if silent, `unfinished` if taken out."""
        cut_short = self.erased and self.lease_until is None and not self.returned
        if self.status == "active" and (self.excluded or cut_short or self.unconfirmed == "unlisted"):
            return "unfinished"
        return "dropped" if self.status == "active" and (self.lease_until or 0) <= now else self.status


def _locking(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    return query.with_for_update(key_share=True, of=runs)


_COLUMNS = [column.name for column in fields(Run)]
_CHANGING = _COLUMNS[_COLUMNS.index("started_at") :]
_ADD, _ADD_PLAN = insert(runs).returning(runs.c.id), insert(plans)
_SAVE = many.Change(
    [runs.c.id.label("run_id"), *(runs.c[name] for name in _CHANGING)],
    update(runs).where(runs.c.id == bindparam("run_id")),
    lambda given: (
        update(runs).where(runs.c.id == given.c.run_id).values({name: given.c[name] for name in _CHANGING})
    ),
)
_FIND = {
    (column, lock): _locking(query) if lock else query
    for column in ("id", "token", "participant")
    for query in [select(runs).filter_by(**parameters(column))]
    for lock in (False, True)
}
# Everyone locks runs in the order of their ids, so no two wait for each other.
_WITH_KEYS = many.Lookup(
    lambda among: _locking(
        select(runs, plans.c.step_keys)
        .outerjoin(plans)
        .where(among(runs.c.token, "tokens"))
        .order_by(runs.c.id)
    )
)
_SHOWN = select(plans.c.shown).filter_by(**parameters("run_id"))
_KEYS = select(plans.c.step_keys).filter_by(**parameters("run_id"))


def _settle_lease(run: Run) -> None:
    if run.status != "active" or run.excluded or run.returned or run.unconfirmed == "unlisted":
        run.lease_until = None
    run.lease_bound = run.lease_until and float(
        math.ceil(run.lease_until / LEASE_GRAIN_SECONDS) * LEASE_GRAIN_SECONDS
    )


def add(conn: Connection, run: Run, shown: Json, keys: list[Json]) -> None:
    """Store a new run with its plan, and set its id."""
    _settle_lease(run)
    run.id = conn.execute(_ADD, {name: getattr(run, name) for name in _COLUMNS[1:]}).scalar_one()
    plan = {"step_keys": key_lines.encoded(keys), "shown": zlib.compress(orjson.dumps(shown), 3)}
    conn.execute(_ADD_PLAN, {"run_id": run.id, **plan})
    fills.add(conn, run.pool, run.cell, begun=1)


def save(conn: Connection, *changed: Run, begun: Mapping[int, int] | None = None) -> None:
    """Write locked runs back, and keep their cells' leases and counts true.

    `begun` has 1 or -1 for the id of a run that joins or leaves its cell's tally of runs begun.
    """
    begun = begun or {}
    recounted = [run for run in changed if run.counts != run.counted or run.id in begun]
    for run in sorted(recounted, key=lambda run: (run.pool, run.cell)):
        fills.add(conn, run.pool, run.cell, counted=run.counts - run.counted, begun=begun.get(run.id, 0))
        run.counted = run.counts
    for run in changed:
        _settle_lease(run)
    _SAVE(conn, [{name: getattr(run, name) for name in _CHANGING} | {"run_id": run.id} for run in changed])


def _one(conn: Connection, column: str, value: object, lock: bool) -> Run | None:
    row = conn.execute(_FIND[column, lock], {column: value}).first()
    return Run(*row) if row else None


def get(conn: Connection, run_id: int, *, lock: bool = False) -> Run:
    run = _one(conn, "id", run_id, lock)
    assert run
    return run


def with_token(conn: Connection, token: str, *, lock: bool = False) -> Run | None:
    return _one(conn, "token", token, lock)


def named(conn: Connection, study_id: int, participant: str) -> Run | None:
    run = _one(conn, "participant", participant, lock=False)
    return run if run and run.study_id == study_id else None


def lock_with_keys(conn: Connection, tokens: Iterable[str]) -> dict[str, tuple[Run, Sequence[Json]]]:
    """By token, the runs that exist, each with its step keys."""
    rows = _WITH_KEYS(conn, tokens=list(tokens)).all()
    found = ((Run(*row[:-1]), key_lines.lazily(row[-1] or "[]")) for row in rows)
    return {run.token: (run, keys) for run, keys in found}


def any_seen_since(conn: Connection, moment: float) -> bool:
    return conn.scalar(select(runs.c.id).where(runs.c.seen_at > moment).limit(1)) is not None


def shown_plan(conn: Connection, run_id: int) -> Json | None:
    """What the browser plays. None once the run is erased."""
    packed = conn.scalar(_SHOWN, {"run_id": run_id})
    return orjson.loads(zlib.decompress(packed)) if packed else None


def step_keys(conn: Connection, run_id: int) -> list[Json]:
    keys: list[Json] = orjson.loads(conn.scalar(_KEYS, {"run_id": run_id}) or "[]")
    return keys


def delete_answers(conn: Connection, run: Run) -> None:
    conn.execute(delete(events).where(events.c.run_id == run.id))
    conn.execute(delete(plans).where(plans.c.run_id == run.id))
    note_erasure(conn, erasure(run.participant, run.status))


def erasure(participant: str, status: str) -> str:
    """An erasure, as a line of the lab's list of them."""
    return f"{participant} {status}"


def erasures(conn: Connection) -> list[str]:
    return [
        erasure(*row) for row in conn.execute(select(runs.c.participant, runs.c.status).where(runs.c.erased))
    ]


def with_name(conn: Connection, participant: str) -> Run | None:
    """The run, locked, in whichever study it is."""
    return _one(conn, "participant", participant, lock=True)
