"""Taking a run out of the count: exclusion, withdrawal and erasure."""

import time
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.runs import allocation
from causelab.runs.answers import Answers
from causelab.spec import Json
from causelab.store import audit, demographics, events, runs
from causelab.store.runs import Run
from causelab.study.design import Design
from causelab.study.schema import Exclusions

LONGEST_REASON = 500
NOTHING_SEEN = "every rating rests on a scene that was missed"


def broken_rule(rules: Exclusions, flags: Mapping[str, int]) -> str | None:
    """The reason to exclude a run with these flags, if the study's rules give one."""
    broken = [f"{flag} at least {limit}" for flag, limit in rules if limit and flags.get(flag, 0) >= limit]
    return f"rule: {', '.join(broken)}" if broken else None


def exclude_if_nothing_seen(conn: Connection, run: Run, design: Design, keys: Sequence[Json]) -> None:
    """For a locked run that has just been completed. The person is paid, and their cell gets another."""
    if (
        run.flags.get("mistimed_trials")
        and Answers.of(design, run.cell, keys, events.of_runs(conn, [run.id])).all_missed
    ):
        run.excluded = NOTHING_SEEN


def exclude(lab: Lab, run_id: int, reason: str, actor: str) -> None:
    """Free the run's cell and leave it out of the analysis. Its data stay, and the person can finish."""
    reason = " ".join(reason.replace("\0", "").split())
    if not 0 < len(reason) <= LONGEST_REASON:
        raise UserError(f"Give a reason for the exclusion, in at most {LONGEST_REASON} characters.")
    with lab.db.write() as conn:
        run = runs.get(conn, run_id, lock=True)
        run.excluded = reason
        runs.save(conn, run)
        audit.log(conn, actor, run.study_id, "excluded", f"{run.participant}: {reason}")


def include(lab: Lab, run_id: int, actor: str) -> None:
    """Undo an exclusion."""
    with lab.db.write() as conn:
        run = runs.get(conn, run_id, lock=True)
        run.excluded = None
        restore_lease(lab, conn, run)
        runs.save(conn, run)
        audit.log(conn, actor, run.study_id, "undid an exclusion", run.participant)


def restore_lease(lab: Lab, conn: Connection, run: Run) -> None:
    """An unfinished run that may count again holds its cell as from its last sign of life."""
    if run.status == "active" and not run.erased:
        allocation.renew_lease(run, lab.version(conn, run.version_id).study, run.seen_at)


def erase(lab: Lab, run_id: int, actor: str) -> None:
    """Delete a run's answers for good. Its status, condition and recruiter id stay, for payment."""
    with lab.db.write() as conn:
        run = runs.get(conn, run_id, lock=True)
        erase_answers(conn, run)
        audit.log(conn, actor, run.study_id, "erased", run.participant)


def withdraw(conn: Connection, run: Run) -> None:
    """The person's own erasure, of a locked run. One that had ended keeps its outcome, and its pay."""
    if run.status == "active":
        run.status, run.finished_at = "withdrawn", time.time()
    erase_answers(conn, run)
    audit.log(conn, "participant", run.study_id, "withdrew", run.participant)


def erase_answers(conn: Connection, run: Run) -> None:
    """Leave only the stub of a locked run. Later saves are acknowledged and dropped."""
    run.erased = True
    if (run.lease_until or 0) > time.time():
        run.lease_until = None
    run.answered, run.tries, run.wrong, run.flags = "", {}, None, {}
    run.decided, run.bonus = {}, run.bonus if run.status == "completed" else 0
    run.event_count = run.event_bytes = 0
    runs.delete_answers(conn, run)
    demographics.remove(conn, [run.id])
    runs.save(conn, run)
