"""Requests that change something on Prolific. Each is done, refused, or unknown until it is read back.

A request is stored before it is sent, and logged only as it turns out. Bonuses follow the same steps in
their own ledger, since Prolific would pay a repeated one again.
"""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby
from typing import Generic, NamedTuple, TypeVar

from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.prolific import money, statuses
from causelab.prolific.client import ProlificError, RefusedError
from causelab.prolific.reconcile import ACTOR as PROLIFIC
from causelab.spec import Json
from causelab.store import audit, studies
from causelab.store.prolific import attempts, submissions
from causelab.store.prolific.attempts import DONE, OPEN, Attempt, Kind, State
from causelab.store.prolific.listings import Listing
from causelab.store.prolific.submissions import Submission

SENDING_SECONDS = 120
"""After this long, whoever was sending a request is taken to have died."""
SETTLING_SECONDS = 900
"""A request that shows no effect after this long is lost."""
WORDS: dict[Kind, tuple[str, str]] = {
    "draft": ("make the draft", "drafted"),
    "publish": ("publish", "published"),
    "places": ("add places", "added places"),
    "pause": ("pause", "paused"),
    "resume": ("resume", "resumed"),
    "stop": ("stop", "stopped"),
    "approve": ("approve", "approved"),
    "return": ("ask people to return", "asked people to return"),
}
Result = TypeVar("Result")


class Outcome(NamedTuple, Generic[Result]):
    state: State
    result: Result | None = None
    error: ProlificError | None = None

    @property
    def code(self) -> int:
        return self.error.code if isinstance(self.error, RefusedError) else 0


def send(call: Callable[[], Result], success: State = "done") -> Outcome[Result]:
    try:
        return Outcome(success, call())
    except ProlificError as error:
        return Outcome("refused" if isinstance(error, RefusedError) else "unknown", error=error)


def begin(
    conn: Connection, study_id: int, kind: Kind, targets: Mapping[str, Json], actor: str, since: float
) -> list[Attempt]:
    """Store a request that rests on what was read of Prolific from `since` on. It takes the study's lock."""
    studies.get(conn, study_id, lock=True)
    now, earlier = time.time(), attempts.of_study(conn, study_id, kind, targets=list(targets))
    if any(each.state == "sending" and now < each.began_at + SENDING_SECONDS for each in earlier):
        raise UserError(f"A request to {WORDS[kind][0]} is on its way to Prolific. Look again in a minute.")
    if any(each.state in DONE and each.changed_at > since for each in earlier):
        raise UserError(f"Another request has just {WORDS[kind][1]}, so this one was not sent.")
    before = {e.target: {"follows": ["unknown" if e.state in OPEN else e.state, e.began_at]} for e in earlier}
    begun = [
        Attempt(study_id, kind, target, "sending", actor, now, now, facts | before.get(target, {}))
        for target, facts in targets.items()
    ]
    attempts.put(conn, begun)
    return begun


def conclude(conn: Connection, some: Sequence[Attempt], state: State, code: int = 0) -> None:
    """Store and log how requests of one kind turned out, unless someone else has found out first."""
    if not some:
        return
    study_id, kind = some[0][:2]
    studies.get(conn, study_id, lock=True)
    own = {each.target: each.began_at for each in some}
    stored = [
        e for e in attempts.of_study(conn, study_id, kind, targets=list(own)) if e.began_at == own[e.target]
    ]
    news = [each for each in stored if each.state in OPEN or (each.state not in DONE and state in DONE)]
    heard = [each for each in stored if each.state == "found" and state == "done"]

    def concluded(each: Attempt) -> Attempt:
        # If a repeat is refused, the request before it may still take effect.
        if state == "refused" and (earlier := _followed(each)) and earlier.state in OPEN:
            return earlier
        return each._replace(state=state, changed_at=time.time())

    attempts.put(conn, [concluded(each) for each in (*news, *heard)])
    if state == "found":
        # Whatever shows after a request has failed may be anyone's doing.
        news = [each if each.state in OPEN else each._replace(actor=PROLIFIC) for each in news]
    for actor, group in groupby(sorted(news, key=lambda each: each.actor), lambda each: each.actor):
        log(conn, actor, study_id, WORDS[kind], _summary(list(group)), state, code)


def _followed(attempt: Attempt) -> Attempt | None:
    """The request before this one, as far as it is remembered."""
    if "follows" not in attempt.facts:
        return None
    state, began_at = attempt.facts["follows"]
    return attempt._replace(state=state, began_at=began_at)


def withdraw(conn: Connection, some: Sequence[Attempt]) -> None:
    """Forget requests that were stored and then not sent, but not the earlier ones that they follow."""
    if some:
        studies.get(conn, some[0].study_id, lock=True)
        attempts.remove(conn, *some[0][:2], [each.target for each in some])
        attempts.put(conn, list(filter(None, map(_followed, some))))


def log(
    conn: Connection, actor: str, study_id: int, words: tuple[str, str], summary: str, state: State, code: int
) -> None:
    """Prolific's own words are left out, since they can hold people's ids."""
    wanted, done = words
    action, remark = {
        "accepted": (f"asked Prolific to {wanted}", "accepted, and not yet confirmed"),
        "unknown": (f"asked Prolific to {wanted}", "outcome unknown"),
        "refused": (
            f"could not {wanted}",
            f"Prolific refused ({code})" if code else "Prolific was not reached",
        ),
        "lost": (f"asked Prolific to {wanted}", "no effect was seen"),
    }.get(state, (f"{done} on Prolific", ""))
    audit.log(conn, actor, study_id, action, "; ".join(filter(None, [summary, remark])))


def rewards(approvals: Collection[Json]) -> str:
    """What approvals with these facts come to."""
    if not all(each["reward"] for each in approvals):
        return "an amount that Prolific does not give"
    return money.total((each["reward"], each["currency"]) for each in approvals)


def _summary(some: Sequence[Attempt]) -> str:
    if some[0].kind == "approve":
        return f"{len(some):,} for {rewards([each.facts for each in some])}"
    return f"{len(some):,}" if some[0].kind == "return" else str(some[0].facts.get("said", ""))


def shows_on(listing: Listing, attempt: Attempt, *, may_be_full: bool = True) -> bool:
    """Whether the listing is as this request would leave it. It was not before the request."""
    ended = listing.status in statuses.FINISHED and not (listing.status == statuses.FULL and may_be_full)
    return {
        "publish": listing.status != statuses.DRAFT,
        "places": listing.places >= int(attempt.facts.get("places", 0)),
        "pause": listing.status == statuses.PAUSED,
        "resume": listing.status == statuses.RUNNING,
        "stop": ended and listing.status != attempt.facts.get("before"),
    }[attempt.kind]


def _shows_in(submission: Submission, kind: Kind) -> bool:
    return submission.status == statuses.APPROVED if kind == "approve" else bool(submission.asked)


def read_back(conn: Connection, listing: Listing, *, with_submissions: bool) -> None:
    """Conclude what the listing, and its submissions, show as just stored. Hold the study's lock."""
    waiting = attempts.of_study(conn, listing.study_id, states=OPEN)
    # An approval can still be applied after it was given up.
    waiting += attempts.of_study(conn, listing.study_id, "approve", states=("lost", "refused"))
    known = (
        submissions.of_study(conn, listing.study_id, listing=[listing.id])
        if waiting and with_submissions
        else {}
    )
    outcomes: dict[tuple[Kind, State], list[Attempt]] = {}
    for each in waiting:
        if each.target == listing.id:
            shown = shows_on(listing, each, may_be_full=not with_submissions or len(known) >= listing.places)
        elif each.target in known:
            shown = _shows_in(known[each.target], each.kind)
        else:
            continue
        if shown or (each.state in OPEN and listing.synced_at > each.began_at + SETTLING_SECONDS):
            outcomes.setdefault((each.kind, "found" if shown else "lost"), []).append(each)
    for (_, state), some in outcomes.items():
        conclude(conn, some, state)


def overtake(conn: Connection, listing: Listing, kind: Kind) -> None:
    """Give up the listing's other open moves, since this request's effect could be taken for theirs."""
    moves = attempts.of_study(
        conn, listing.study_id, "pause", "resume", "stop", states=OPEN, targets=[listing.id]
    )
    for each in moves:
        if each.kind != kind:
            conclude(conn, [each], "lost")
