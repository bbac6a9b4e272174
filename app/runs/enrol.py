"""From consent to a run with a cell and a plan."""

import secrets
import time
from collections.abc import Mapping
from random import Random

from sqlalchemy import Connection

from causelab.lab import Lab, Version
from causelab.lab.passes import Pass
from causelab.runs import allocation, prospects, seats
from causelab.store import fills, identities, runs, studies
from causelab.store.identities import Identity
from causelab.store.runs import Mode, Run
from causelab.store.studies import StoredStudy
from causelab.study.design import Cell
from causelab.study.plan import build_plan

SEED_BITS = 53
MOST_TURNAWAYS = 10_000
_NAME_CHARACTERS = "bcdfghjkmnpqrstvwxyz23456789"


class TurnedAwayError(Exception):
    """The person cannot take part. `reason` is what is counted, and `notice` the page that explains it."""

    def __init__(self, reason: str, notice: str = "") -> None:
        super().__init__(reason)
        self.reason, self.notice = reason, notice or reason


def returning(conn: Connection, study: StoredStudy, mode: Mode, identity: Identity) -> Run | None:
    """This person's run, if they have one. Their id alone is not enough to open it."""
    found = identities.find(conn, study.id, mode, identity.person)
    if not found:
        return None
    run_id, session = found
    if not secrets.compare_digest(session.encode(), identity.session.encode()):
        # Prolific's second key is in the link, and anyone else's in their browser.
        raise TurnedAwayError("already_took_part", "" if identity.source == "prolific" else "other_browser")
    return runs.get(conn, run_id)


def admit(conn: Connection, study: StoredStudy, version: Version, person: str) -> list[Cell]:
    """The cells open to a new live participant. Takes none of them. Raises TurnedAwayError."""
    return _admit(conn, study, version, person, _fills(conn, version, "live"))


def _fills(conn: Connection, version: Version, mode: Mode) -> dict[int, fills.Fill]:
    return fills.of_pool(conn, fills.Pool(version.study_id, mode, version.fingerprint), time.time())


def _admit(
    conn: Connection, study: StoredStudy, version: Version, person: str, filled: dict[int, fills.Fill]
) -> list[Cell]:
    if study.state != "open":
        raise TurnedAwayError("paused" if study.state == "paused" else "closed")
    earlier = version.study.recruitment.not_after
    if earlier and identities.took_part_in(conn, person, earlier):
        raise TurnedAwayError("already_took_part", "related_study")
    cells = allocation.open_cells(version.design, filled)
    if not cells or allocation.flooded(version.study, filled):
        raise TurnedAwayError("full")
    return cells


def enrol(
    lab: Lab,
    study_id: int,
    identity: Identity,
    admitted: Pass | None = None,
    seed: int | None = None,
    *,
    unchecked: bool = False,
    flags: Mapping[str, int] = {},
) -> Run:
    """Give a consenting person a run, or the one they already have. Live unless they have a pass.

    An `unchecked` run counts only once Prolific has listed it. Raises TurnedAwayError.
    """
    mode: Mode = admitted.mode if admitted else "live"
    seed = secrets.randbits(SEED_BITS) if seed is None else seed
    with lab.db.write() as conn:
        # One enrolment of a study at a time, so that no two see the same cell as emptiest.
        study = studies.get(conn, study_id, lock=True)
        if run := returning(conn, study, mode, identity):
            return run
        version_id = admitted.version_id if admitted else study.live_version_id
        if version_id is None:
            raise TurnedAwayError("closed")
        version = lab.version(conn, version_id)
        design, filled = version.design, _fills(conn, version, mode)
        if mode == "preview" and allocation.flooded(version.study, filled):
            raise TurnedAwayError("full")
        if admitted:
            candidates = [design.cell(admitted.cell)] if admitted.cell else design.cells
        else:
            candidates = _admit(conn, study, version, identity.person, filled)
            if allocation.fully_booked(design, candidates, filled):
                candidates = _likeliest_short(conn, version, candidates, filled)
        cell = allocation.choose_cell(design, candidates, filled, Random(f"cell {seed}"))
        run = _begin(conn, version, mode, cell, seed, unchecked, flags)
        identities.add(conn, run.id, study.id, mode, identity)
        return run


def _likeliest_short(
    conn: Connection, version: Version, cells: list[Cell], filled: dict[int, fills.Fill]
) -> list[Cell]:
    now, pool = time.time(), fills.Pool(version.study_id, "live", version.fingerprint)
    leases = fills.longest_silent(conn, pool, now, prospects.MOST_LEASES)
    risks = prospects.risks(version.design.quota, filled, leases, version.step_seconds, now)
    highest = max(risks[cell.number] for cell in cells)
    return [cell for cell in cells if risks[cell.number] == highest]


def count_turnaway(lab: Lab, study_id: int, mode: Mode, reason: str, visit: str) -> None:
    """Once for each `visit`. The tally stops at a limit, so that no script can keep the disk busy with it."""
    with lab.db.read() as conn:
        if fills.turned_away(conn, study_id, mode).get(reason, 0) >= MOST_TURNAWAYS:
            return
    with lab.db.write() as conn:
        if not visit or fills.note_visit(conn, study_id, visit):
            fills.add_turnaway(conn, study_id, mode, reason)


def _begin(
    conn: Connection,
    version: Version,
    mode: Mode,
    cell: Cell,
    seed: int,
    unchecked: bool,
    flags: Mapping[str, int],
) -> Run:
    # A preview's items follow from its seed, as in the schedule that it was started from.
    is_dealt = version.design.items.are_dealt and mode != "preview"
    seat = seats.choose(conn, version, mode, cell.number) if is_dealt else None
    plan = build_plan(version.design, cell.number, seed, version.file_folder, seat)
    checks = [place for place, key in enumerate(plan.keys) if version.study.steps[key["step"]].tries_allowed]
    now = time.time()
    run = Run(
        id=0,
        token=secrets.token_urlsafe(24),
        participant="p" + "".join(secrets.choice(_NAME_CHARACTERS) for _ in range(10)),
        study_id=version.study_id,
        version_id=version.id,
        fingerprint=version.fingerprint,
        mode=mode,
        cell=cell.number,
        condition=cell.condition,
        seed=seed,
        gate=checks[0] if checks else 0,
        started_at=now,
        seen_at=now,
        answered="0" * len(plan.keys),
        last_step=plan.keys[0]["step"],
        flags=dict(flags),
        seat=seat,
        unconfirmed="unchecked" if unchecked else "",
    )
    allocation.renew_lease(run, version.study, now)
    runs.add(conn, run, plan.shown, plan.keys)
    return run
