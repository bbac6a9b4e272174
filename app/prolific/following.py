"""Reading a listing from Prolific, and changing it there so that the outcome is known or read back."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import attempts, eligibility, money, statuses, wallets
from causelab.prolific.answers import RemoteStudy
from causelab.prolific.api import Api
from causelab.prolific.attempts import Outcome
from causelab.prolific.client import ProlificError
from causelab.spec import Json
from causelab.store import studies
from causelab.store.prolific import listings
from causelab.store.prolific.attempts import Attempt, Kind
from causelab.store.prolific.listings import Listing
from causelab.store.studies import StoredStudy

UNKNOWN = "It may have gone through all the same. That is read back from Prolific, and trying again is safe."


class Reading(NamedTuple):
    listing: Listing
    remote: RemoteStudy
    began_at: float


def in_order(every: Sequence[Listing]) -> list[Listing]:
    """The one to act on comes first: one that recruits or is paused, else the draft, else the newest."""
    return sorted(
        every, key=lambda e: (e.status in statuses.FINISHED, e.status == statuses.DRAFT, -e.created_at)
    )


def current_of(every: Sequence[Listing]) -> Listing | None:
    return next(iter(in_order(every)), None)


def current(lab: Lab, study: StoredStudy) -> Listing:
    with lab.db.read() as conn:
        listing = current_of(listings.of_study(conn, study.id))
    if not listing:
        raise UserError("This study is not on Prolific yet. Make a draft, or link a study made there.")
    return listing


def facts_of(prolific: Api, remote: RemoteStudy, known: Listing | None = None) -> Json:
    """What a listing keeps of a study. Rules that its filters no longer keep to are forgotten."""
    loosened = known and eligibility.unmet(known.ruled, remote.filters)
    return wallets.facts(prolific, remote, known) | ({"rules": {}} if loosened else {})


def keep(conn: Connection, study_id: int, listing_id: str, facts: Json, as_of: float) -> Listing:
    """Store what Prolific said then, unless a newer answer has come first. It takes the study's lock."""
    studies.get(conn, study_id, lock=True)
    if not (known := listings.get(conn, listing_id)):
        # One that has ended, such as a pilot that is linked late, goes before the others.
        others = listings.of_study(conn, study_id) if facts["status"] in statuses.FINISHED else []
        first: Json = {"created_at": others[0].created_at - 1 if others else as_of, "synced_at": as_of}
        first |= {"places": 0, "reward": 0}
        listings.add(conn, Listing(listing_id, study_id, **first | facts))
    elif known.study_id != study_id:
        raise UserError("That study on Prolific belongs to another study here.")
    elif known.synced_at <= as_of:
        listings.change(conn, listing_id, **facts, synced_at=as_of, due_at=0)
    listing = listings.get(conn, listing_id)
    assert listing
    return listing


def read(lab: Lab, prolific: Api, listing: Listing) -> Reading:
    """The listing as it is now, without its submissions."""
    began = time.time()
    remote = prolific.study(listing.id)
    facts = facts_of(prolific, remote, listing)
    with lab.db.write() as conn:
        listing = keep(conn, listing.study_id, listing.id, facts, began)
        attempts.read_back(conn, listing, with_submissions=False)
    return Reading(listing, remote, began)


def change(
    lab: Lab,
    prolific: Api,
    reading: Reading,
    kind: Kind,
    facts: Json,
    actor: str,
    call: Callable[[], RemoteStudy],
) -> Listing:
    """Returns the listing once the change is known to be made. Raises UserError otherwise."""
    listing = reading.listing
    with lab.db.write() as conn:
        facts = facts | {"before": listing.status}
        (attempt,) = attempts.begin(
            conn, listing.study_id, kind, {listing.id: facts}, actor, reading.began_at
        )
        attempts.overtake(conn, listing, kind)
    outcome = attempts.send(call)
    if outcome.result:
        with lab.db.write() as conn:
            attempts.conclude(conn, [attempt], "done")
            return keep(conn, listing.study_id, listing.id, outcome.result.facts(), time.time())
    if outcome.state == "unknown" and (shown := _shown(lab, prolific, listing, attempt)):
        return shown
    with lab.db.write() as conn:
        attempts.conclude(conn, [attempt], outcome.state, outcome.code)
        listings.change(conn, listing.id, due_at=0)
    raise failure(outcome)


def failure(outcome: Outcome[RemoteStudy]) -> UserError:
    return UserError(f"{outcome.error} {UNKNOWN if outcome.state == 'unknown' else 'Nothing was changed.'}")


def _shown(lab: Lab, prolific: Api, listing: Listing, attempt: Attempt) -> Listing | None:
    with suppress(ProlificError):
        listing = read(lab, prolific, listing).listing
        if attempts.shows_on(listing, attempt):
            with lab.db.write() as conn:
                attempts.conclude(conn, [attempt], "done")
            return listing
    return None


def summary(places: int, reward: int, currency: str, wallet: str) -> str:
    said = f"{places:,} place{'s' * (places != 1)}"
    said += f" at {money.show(reward, currency)}" if reward else ""
    return f"{said}, paid by {wallet}" if wallet else said
