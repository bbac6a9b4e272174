"""What Prolific's rules say of each submission and run. It only proposes, and never proposes a rejection."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from causelab.lab import Lab
from causelab.lab.codes import ENDINGS
from causelab.prolific import statuses
from causelab.prolific.endings import HANDLING, ending_of
from causelab.store.prolific import submissions
from causelab.store.prolific.submissions import Arrived, Submission
from causelab.store.runs import Run
from causelab.store.studies import StoredStudy

Proposal = Literal["look", "approve", "pay", "return", "wait", "settled"]
PROPOSALS: dict[Proposal, str] = {
    "look": "Look closer",
    "approve": "Approve",
    "pay": "Pay by bonus",
    "return": "Ask to return",
    "wait": "Wait",
    "settled": "Settled",
}
LONG_STUDY_MINUTES = 5
"""From this length on, Prolific allows a rejection only for two failed attention checks or more."""
OUTLIER_SDS = 3
UNFINISHED = "We did not receive a finished study from you."


class Verdict(NamedTuple):
    proposal: Proposal
    reason: str
    message: str = ""
    """For a request to return: what the person is told."""


class Entry(NamedTuple):
    person: str
    submission: Submission | None
    run: Run | None
    proposal: Proposal
    reason: str
    message: str

    @property
    def late(self) -> bool:
        return bool(self.submission and self.submission.status == statuses.TIMED_OUT)

    @property
    def seconds(self) -> float:
        """As Prolific timed it, or else from consent to the end. 0 if neither is known."""
        return (self.submission and self.submission.seconds) or (_seconds(self.run) if self.run else 0)


def judge(
    lab: Lab, conn: Connection, study: StoredStudy, known: Mapping[str, Submission], *, linked: bool
) -> list[Entry]:
    """An entry for each submission, and for each live run without one."""
    arrivals = submissions.arrivals(conn, study.id)
    live = {each.person: each for each in arrivals if each.run.mode == "live"}
    rules = _Judge(
        codes=study.codes,
        minutes={v: lab.version(conn, v).study.minutes or 1 for v in {e.run.version_id for e in arrivals}},
        quickest=_quickest([each.run for each in live.values()]),
        tests={each.session for each in arrivals if each.run.mode != "live"},
        people=live,
    )
    entries = []
    for each in known.values():
        arrived = live.get(each.person)
        run = arrived.run if arrived and arrived.session == each.id else None
        entries.append(Entry(each.person, each, run, *rules.submission(each, run)))
    for run, person, session in live.values():
        if session not in known or known[session].person != person:
            entries.append(Entry(person, None, run, *rules.unlisted(run, reconciled=linked or bool(known))))
    return entries


def _seconds(run: Run) -> float:
    return (run.finished_at or run.started_at) - run.started_at


def _quickest(runs: list[Run]) -> float:
    """The shortest time that is no outlier."""
    times = [_seconds(run) for run in runs if run.status == "completed"]
    return statistics.fmean(times) - OUTLIER_SDS * statistics.stdev(times) if len(times) > 1 else 0


@dataclass(frozen=True)
class _Judge:
    codes: dict[str, str]
    minutes: dict[int, int]
    """By version."""
    quickest: float
    tests: set[str]
    people: dict[str, Arrived]

    def unlisted(self, run: Run, reconciled: bool) -> Verdict:
        if run.unconfirmed == "unlisted":
            proposal: Proposal = "look" if run.status == "completed" else "settled"
            return Verdict(
                proposal, "Prolific does not list it, so it does not count: a test, or made-up ids."
            )
        if run.status == "active":
            return Verdict("wait", "Has not finished.")
        if reconciled:
            return Verdict("look", "Prolific does not list it: a test, made-up ids, or newer than the list.")
        return self._ended(run)

    def submission(self, submission: Submission, run: Run | None) -> Verdict:
        status, finished = submission.status, run is not None and run.status == "completed"
        if status in statuses.PAID:
            return Verdict("settled", f"{status.capitalize()}.")
        if status == statuses.RETURNED:
            how = ". Not analysed." if run and run.returned else " as asked."
            return Verdict("settled", f"Finished, then returned{how}" if finished else "Returned.")
        if status == statuses.REJECTED:
            if run and run.counts:
                return Verdict("look", "Rejected on Prolific, but the run still counts. Exclude it, or pay.")
            return Verdict("settled", "Rejected on Prolific.")
        if status in statuses.UNDER_WAY:
            return Verdict("wait", "Finished, but has not told Prolific yet." if finished else "Under way.")
        if status not in statuses.IN_ORDER:
            return Verdict("look", f"Prolific gives a status that causelab does not know: {status}.")
        if status == statuses.TIMED_OUT and not finished:
            return Verdict("settled", "Timed out.")
        verdict = self._awaiting(submission, run)
        if submission.asked and verdict.proposal == "return":
            return Verdict("wait", "Has been asked to return.")
        if submission.asked:
            return Verdict("look", f"Has been asked to return. {verdict.reason}")
        return verdict

    def _awaiting(self, submission: Submission, run: Run | None) -> Verdict:
        claimed = ending_of(self.codes, submission.code)
        if not run:
            return self._without_run(submission, claimed)
        if run.status != "completed" and claimed == "completed":
            if run.status == "withdrawn" or run.erased:
                return Verdict("look", "Has the completion code, but the answers were withdrawn or erased.")
            return Verdict("look", "Claims the completion code, but did not finish.")
        verdict = self._ended(run)
        if verdict.proposal == "approve" and submission.status == statuses.TIMED_OUT:
            return Verdict("approve", "Timed out on Prolific, but finished. The run is kept, so pay.")
        if verdict.proposal == "approve" and claimed != "completed":
            return Verdict("approve", "Finished, though without entering the right code.")
        return verdict

    def _without_run(self, submission: Submission, claimed: str | None) -> Verdict:
        if submission.id in self.tests:
            return Verdict("look", "Prolific lists this person, but their run is marked as a test.")
        if claimed and HANDLING[claimed].return_reason:
            return Verdict("return", f"{ENDINGS[claimed]}.", HANDLING[claimed].return_reason)
        if submission.person in self.people:
            return Verdict("look", "Has a run, but under another submission.")
        if claimed:
            return Verdict("look", "Claims a code, but there are no data.")
        return Verdict("return", "No data and no valid code.", UNFINISHED)

    def _ended(self, run: Run) -> Verdict:
        failed = run.flags.get("failed_attention", 0)
        if run.status == "active":
            return Verdict("return", "Did not finish.", UNFINISHED)
        if run.status == "screened_out":
            return Verdict(
                "look",
                "Screened out. Prolific requires pay for their time: give a bonus, then ask to return.",
            )
        if reason := HANDLING[run.status].return_reason:
            return Verdict("return", f"{ENDINGS[run.status]}, which is no ground for rejection.", reason)
        if failed >= (2 if self.minutes[run.version_id] >= LONG_STUDY_MINUTES else 1):
            return Verdict("look", f"Failed attention checks: {failed}. Prolific would allow a rejection.")
        if run.status == "failed_attention":
            return Verdict(
                "look", "Stopped at an attention check, too early for Prolific to allow a rejection."
            )
        if run.erased:
            return Verdict("look", "Finished, then the answers were erased, and their quality flags too.")
        if run.flags.get("automated"):
            return Verdict("look", "The browser said that it is automated.")
        if _seconds(run) < self.quickest:
            return Verdict(
                "look", f"Finished more than {OUTLIER_SDS} standard deviations faster than the mean."
            )
        if failed:
            return Verdict("approve", "Finished. One failed attention check is no ground for rejection.")
        if run.excluded:
            return Verdict("approve", "Finished. Being left out of the analysis is no ground for rejection.")
        return Verdict("approve", "Finished.")
