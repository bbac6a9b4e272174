"""Taking in what Prolific says of submissions, by sync or by file, and bringing the runs into line."""

from collections.abc import Sequence

from sqlalchemy import Connection

from causelab.batching import batches
from causelab.lab import Lab
from causelab.prolific import statuses
from causelab.runs.review import restore_lease
from causelab.store import audit, demographics, runs, studies
from causelab.store.prolific import ledger, submissions
from causelab.store.prolific.submissions import Submission
from causelab.store.runs import Run

AT_A_TIME = 200
"""Submissions a transaction, so that participants' saves never wait long."""
LONGEST_CODE = 40
ACTOR = "Prolific"


def merged(old: Submission | None, new: Submission) -> Submission:
    """A file, which names no listing, may be an old one, so it moves a submission only forward."""
    new = new._replace(code=new.code.replace("\0", "").strip().upper()[:LONGEST_CODE])
    new = new._replace(timed_out=new.status == statuses.TIMED_OUT or bool(old and old.timed_out))
    if not old:
        return new
    if new.listing:
        return new._replace(asked=old.asked or new.asked)
    if _stage(new) < _stage(old):
        return old
    return old._replace(status=new.status, code=new.code or old.code, timed_out=new.timed_out)


def _stage(submission: Submission) -> int:
    return statuses.IN_ORDER.index(submission.status) if submission.status in statuses.IN_ORDER else -1


def news(conn: Connection, study_id: int, heard: Sequence[Submission]) -> list[Submission]:
    """Those that `take_in` would act on. Most syncs find few, and so write little."""
    known = submissions.of_study(conn, study_id)
    changed = [each for each in heard if merged(known.get(each.id), each) != known.get(each.id)]
    rewarded = _rewarded(conn, study_id)
    # Someone can return their submission first, and consent afterwards in a tab that is still open.
    returned = [each for each in heard if each.id in known and each.status == statuses.RETURNED]
    for some in batches(returned, AT_A_TIME):
        found = submissions.live_runs(conn, study_id, some)
        changed += [
            each
            for each in some
            if each.id in found and found[each.id].returned != _withdraws(known[each.id], rewarded)
        ]
    awaited = submissions.awaited(conn, study_id)
    return list(dict.fromkeys([*changed, *(each for each in heard if each.id in awaited)]))


def _rewarded(conn: Connection, study_id: int) -> set[str]:
    """The people who have had the reward by bonus, or by approval before a request to return."""
    by_bonus = (
        each for each in ledger.of_study(conn, study_id, purpose=ledger.REWARD) if each.state != "owed"
    )
    return {each.person for each in by_bonus} | submissions.asked_and_with(conn, study_id, statuses.APPROVED)


def _withdraws(submission: Submission, rewarded: set[str]) -> bool:
    """Someone who was paid, and returns on request so as not to be paid twice, withdraws nothing."""
    return submission.status == statuses.RETURNED and not (submission.asked and submission.person in rewarded)


def take_in(lab: Lab, conn: Connection, study_id: int, heard: Sequence[Submission]) -> dict[str, Run]:
    """Store one batch. Returns its runs, locked, by submission id."""
    studies.get(conn, study_id, lock=True)
    found = submissions.live_runs(conn, study_id, heard, lock=True)
    known = submissions.of_study(conn, study_id, id=[each.id for each in heard])
    current = sorted(merged(known.get(each.id), each) for each in heard)
    submissions.put(conn, study_id, [each for each in current if each != known.get(each.id)])
    changed, rewarded = [], _rewarded(conn, study_id)
    begun: dict[int, int] = {}
    for each in current:
        if run := found.get(each.id):
            before = run.returned, run.lease_until, run.unconfirmed
            begun |= confirm(lab, conn, run)
            _follow(lab, conn, run, each, _withdraws(each, rewarded))
            changed += [run] * (before != (run.returned, run.lease_until, run.unconfirmed))
    if changed:
        runs.save(conn, *changed, begun=begun)
        # Prolific takes back the demographics of whoever returns.
        demographics.remove(conn, [run.id for run in changed if run.returned])
    if begun:
        audit.log(conn, ACTOR, study_id, "lists runs that it did not list before", f"{len(begun):,}")
    return found


def confirm(lab: Lab, conn: Connection, run: Run) -> dict[int, int]:
    """Lift any doubt about a locked run. Returns the `begun` to save it with."""
    unlisted, run.unconfirmed = run.unconfirmed == "unlisted", ""
    if unlisted:
        restore_lease(lab, conn, run)
    return {run.id: 1} if unlisted else {}


def _follow(lab: Lab, conn: Connection, run: Run, submission: Submission, returned: bool) -> None:
    if submission.status in statuses.IN_ORDER and returned != run.returned:
        run.returned = returned
        restore_lease(lab, conn, run)
        action = "noted a return" if returned else "undid a return"
        audit.log(conn, ACTOR, run.study_id, action, run.participant)
    if submission.status == statuses.TIMED_OUT:
        # Only the lease ends. If the person goes on, they take it again, and count once they finish.
        run.lease_until = None
