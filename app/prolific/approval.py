"""Acting on the review list through Prolific's API: approvals, and requests to return."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from causelab.batching import batches
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import api, attempts, statuses, sync
from causelab.prolific.api import Api
from causelab.prolific.attempts import Outcome
from causelab.prolific.client import ProlificError
from causelab.prolific.judging import Entry
from causelab.prolific.pay import owed, records, settling
from causelab.prolific.pay.accounts import Books
from causelab.prolific.review import review
from causelab.spec import Json
from causelab.store import studies
from causelab.store.prolific import attempts as stored
from causelab.store.prolific import listings, submissions
from causelab.store.prolific.attempts import DONE, Attempt, State
from causelab.store.prolific.submissions import Submission
from causelab.store.studies import StoredStudy

Decision = Literal["approve", "return"]
APPROVALS_A_CALL, SINGLES_AT_A_TIME = 1000, 25
ABOUT_ONE = (400, 404, 409)
"""Refusals that concern one submission. Any other failure ends the whole list."""
OTHER_REASON = "We cannot use this submission. Please message us if you think that this is a mistake."


class Chosen(NamedTuple):
    facts: dict[Submission, Json]
    """For each: its `reward` and `currency`, and the `message` with which it would be asked to return."""
    repeats: int
    """How many approvals are on their way already."""

    @property
    def ids(self) -> list[str]:
        return [each.id for each in self.facts]

    @property
    def notes(self) -> list[str]:
        return [f"Sent before and not yet confirmed: {self.repeats:,}. Prolific pays each once."] * bool(
            self.repeats
        )

    @property
    def rewards(self) -> str:
        return attempts.rewards(self.facts.values())


class Report(NamedTuple):
    text: str
    complete: bool
    """Whether Prolific took every request."""


def can(books: Books, entry: Entry, decision: Decision) -> bool:
    """Whether Prolific's API lists it, it waits for a decision, and this one pays nobody twice."""
    own, account = entry.submission, books.accounts[entry.person]
    if not (own and own.listing and own.status in (statuses.AWAITING, statuses.TIMED_OUT)):
        return False
    if decision == "return":
        return not (own.asked or entry.late or entry.proposal == "pay" or account.record.is_approved(own))
    return entry.proposal != "settled" and not (account.record.rewarded_apart_from(own) or account.in_doubt)


def _chosen(lab: Lab, study: StoredStudy, decision: Decision, names: Collection[str]) -> Chosen:
    books = Books.read(lab, study)
    facts, repeats, people = {}, 0, set()
    # Of one person's submissions, that with their run is the one to approve.
    for entry in sorted(review(books), key=lambda entry: not entry.run):
        own = entry.submission
        if not (own and can(books, entry, decision)) or (decision == "approve" and own.person in people):
            continue
        repeat = books.accounts[own.person].record.is_approved(own)
        if own.id in names or own.person in names if names else entry.proposal == decision or repeat:
            listing = books.listings[own.listing]
            facts[own] = {
                "reward": listing.reward,
                "currency": listing.currency,
                "message": entry.message or OTHER_REASON,
            }
            repeats += repeat
            people.add(own.person)
    return Chosen(facts, repeats)


def choose(lab: Lab, study: StoredStudy, decision: Decision, people: Collection[str] = ()) -> Chosen:
    """Those for whom the review proposes this, or else `people`, by participant or submission id.

    An approval that Prolific has not confirmed is sent again, which it ignores if it has applied the first.
    """
    chosen = _chosen(lab, study, decision, set(people))
    if unknown := set(people) - {name for each in chosen.facts for name in (each.id, each.person)}:
        raise UserError(
            f"`{min(unknown)[:40]}` has no submission that waits for this, or has been paid already."
        )
    if not chosen.facts:
        raise UserError(f"There is nobody to {'approve' if decision == 'approve' else 'ask to return'}.")
    return chosen


def act(lab: Lab, study: StoredStudy, decision: Decision, confirmed: Sequence[str], actor: str) -> Report:
    """On the submissions that were confirmed, as far as they still wait for it."""
    since = time.time()
    sync.sync_study(lab, study.id)
    held = _look_up_late(lab, study, confirmed) if decision == "approve" else []
    chosen = _chosen(lab, study, decision, set(confirmed)).facts if confirmed else {}
    if not chosen:
        raise UserError(" ".join(["None of these waits for this any more, so nothing was sent.", *held]))
    errors: list[str] = []
    sent: dict[str, State] = {}
    with api.connect(lab) as prolific:
        for some, together in _groups(list(chosen), decision):
            with lab.db.write() as conn:
                targets = {each.id: chosen[each] for each in _still_unpaid(conn, study.id, some, decision)}
                begun = attempts.begin(conn, study.id, decision, targets, actor, since)
            outcomes = _send(prolific, begun, together)
            with lab.db.write() as conn:
                _store(conn, study.id, decision, begun, outcomes)
            sent |= {target: outcome.state for target, outcome in outcomes.items()}
            errors += [str(outcome.error) for outcome in outcomes.values() if outcome.error]
            if any(map(_ends_all, outcomes.values())):
                break
    with suppress(ProlificError):
        sync.sync_study(lab, study.id)
    report = _report(lab, study.id, decision, sent, len(confirmed), errors)
    return Report(" ".join([report.text, *held]), report.complete and not held)


def _look_up_late(lab: Lab, study: StoredStudy, ids: Sequence[str]) -> list[str]:
    """Whoever timed out may have had the reward as a bonus that the ledger lacks. Names any such people."""
    books = Books.read(lab, study)
    chosen = (books.accounts[books.submissions[key].person] for key in ids if key in books.submissions)
    late = [account for account in chosen if account.may_have_timed_out]
    if not late:
        return []
    with api.connect(lab) as prolific:
        settling.look_up(
            lab, prolific, study.id, [e.id for one in late for e in one.record.submissions if e.listing]
        )
    accounts = Books.read(lab, study).accounts
    remark = "Held back until a bonus that may be their reward is named"
    return owed.naming((remark, each.person) for each in late if accounts[each.person].in_doubt)


def _groups(chosen: list[Submission], decision: Decision) -> Iterator[tuple[Sequence[Submission], bool]]:
    """Each with whether it goes in one call. A late one, which Prolific may refuse, goes by itself."""
    usual = [each for each in chosen if decision == "approve" and each.status == statuses.AWAITING]
    yield from ((some, True) for some in batches(usual, APPROVALS_A_CALL))
    singles = sorted(set(chosen) - set(usual), key=lambda each: each.id)
    yield from ((some, False) for some in batches(singles, SINGLES_AT_A_TIME))


def _still_unpaid(
    conn: Connection, study_id: int, some: Sequence[Submission], decision: Decision
) -> list[Submission]:
    """Under the lock that a bonus is sent under too."""
    studies.get(conn, study_id, lock=True)
    known = records.of_study(conn, study_id, {each.person for each in some})
    return [each for each in some if decision == "return" or not known[each.person].rewarded_apart_from(each)]


def _ends_all(outcome: Outcome[None]) -> bool:
    return bool(outcome.error) and outcome.code not in ABOUT_ONE


def _send(prolific: Api, begun: Sequence[Attempt], together: bool) -> dict[str, Outcome[None]]:
    """By submission. Those that were not sent are left out."""
    ids = [each.target for each in begun]
    if together and ids:
        return dict.fromkeys(ids, attempts.send(partial(prolific.approve_many, ids), "accepted"))
    outcomes = {}
    for each in begun:
        if each.kind == "approve":
            outcomes[each.target] = attempts.send(partial(prolific.approve, each.target), "accepted")
        else:
            outcomes[each.target] = attempts.send(
                partial(prolific.request_return, each.target, each.facts["message"])
            )
        if _ends_all(outcomes[each.target]):
            break
    return outcomes


def _store(
    conn: Connection,
    study_id: int,
    decision: Decision,
    begun: Sequence[Attempt],
    outcomes: dict[str, Outcome[None]],
) -> None:
    alike: defaultdict[tuple[State, int], list[Attempt]] = defaultdict(list)
    for each in begun:
        if outcome := outcomes.get(each.target):
            alike[outcome.state, outcome.code].append(each)
    attempts.withdraw(conn, [each for each in begun if each.target not in outcomes])
    for (state, code), some in alike.items():
        attempts.conclude(conn, some, state, code)
        if decision == "return" and state == "done":
            submissions.mark_asked(conn, study_id, [each.target for each in some])
    listings.make_due(conn, study_id)


def _report(
    lab: Lab, study_id: int, decision: Decision, sent: dict[str, State], asked: int, errors: list[str]
) -> Report:
    with lab.db.read() as conn:
        now = {each.target: each.state for each in stored.of_study(conn, study_id, decision)}
        known = submissions.of_study(conn, study_id)
    states = Counter("done" if now[key] in DONE else state for key, state in sent.items())
    late = sum(now[key] == "refused" and known[key].status == statuses.TIMED_OUT for key in sent)
    counts = {
        "Approved" if decision == "approve" else "Asked to return": states["done"],
        "Accepted by Prolific, and not yet confirmed": states["accepted"],
        "Outcome unknown until it is read back": states["unknown"],
        "Refused": states["refused"],
        "Not sent": asked - len(sent),
    }
    said = [
        f"{label}: {count:,}." for place, (label, count) in enumerate(counts.items()) if count or not place
    ]
    failed = states["unknown"] + states["refused"] + (counts["Not sent"] if errors else 0)
    said += errors[-1:] * (failed > late)
    said += [f"Those who timed out ({late:,}) are owed their reward as a bonus."] * bool(late)
    return Report(" ".join(said), failed == late)
