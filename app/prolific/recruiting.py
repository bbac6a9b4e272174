"""Running a study's current listing: publish, pause, resume, stop, and add places."""

import time
from typing import NamedTuple

from causelab.analysis.wording import listed
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import api, attempts, eligibility, following, linking, money, places, statuses, wallets
from causelab.prolific.answers import Balance, RemoteStudy
from causelab.prolific.api import Api
from causelab.prolific.following import Reading
from causelab.runs import allocation
from causelab.store.prolific import attempts as stored
from causelab.store.prolific import listings
from causelab.store.prolific.attempts import Kind
from causelab.store.prolific.listings import Listing
from causelab.store.studies import StoredStudy

MOVES: dict[str, tuple[Kind, str, tuple[str, ...]]] = {
    "pause": ("pause", "PAUSE", (statuses.PAUSED,)),
    "resume": ("resume", "START", (statuses.RUNNING,)),
    "stop": ("stop", "STOP", ("COMPLETED",)),
}
"""Each with Prolific's name for it, and the statuses in which there is nothing to do."""
RETRY_SECONDS = 86_400
"""For this long, a repeat of a request for places whose answer was lost is taken for a retry."""


class Order(NamedTuple):
    """Places to pay for, as Prolific prices them now."""

    listing: Listing
    places: int
    total_places: int
    cost: int
    """With fees and VAT."""
    funds: Balance
    warnings: list[str]

    def __str__(self) -> str:
        each, cost = (
            money.show(amount, self.listing.currency) for amount in (self.listing.reward, self.cost)
        )
        said = f"{self.places:,} place{'s' * (self.places != 1)} at {each}: {cost} with fees and VAT"
        return f"{said}, paid by {self.listing.wallet}" if self.listing.wallet else said

    @property
    def stamp(self) -> str:
        """A confirmation carries it, and so holds for this total and this wallet alone."""
        listing = self.listing
        return f"{listing.id} {self.total_places} {self.cost} {listing.currency} {listing.workspace}"


def order(lab: Lab, study: StoredStudy, more: int | None = None) -> Order:
    """What publishing would cost or, given `more`, that many further places. It spends nothing."""
    listing = following.current(lab, study)
    with api.connect(lab) as prolific:
        return _order(lab, prolific, study, following.read(lab, prolific, listing), more)


def _order(lab: Lab, prolific: Api, study: StoredStudy, reading: Reading, more: int | None) -> Order:
    listing = reading.listing
    if more is None and listing.status != statuses.DRAFT:
        raise UserError("This study is already published on Prolific.")
    if more is not None and listing.status == statuses.DRAFT:
        raise UserError("This study is not published yet. Make the draft again with more places.")
    if more is not None and more < 1:
        raise UserError("Give a number of places to add, from 1 up.")
    if obstacle := linking.not_ready(lab, study, listing):
        raise UserError(obstacle)
    if not (listing.reward and listing.places):
        raise UserError("Prolific gives no reward or no places for this study, so its cost is not known.")
    if more:
        _refuse_retry(lab, listing, more)
    warnings, checked = linking.check(lab, prolific, study, reading.remote)
    # Relaxing the study file's rules does not relax the listing's.
    if eligibility.unmet(checked["rules"]["filters"], listing.ruled):
        with lab.db.write() as conn:
            listings.change(conn, listing.id, **checked)
    with lab.db.read() as conn:
        own, design = places.Places(conn, listing), places.design_of(lab, conn, study)
        if own.phase == "ended" and own.free:
            # Adding one place would reopen the others too, and so cost more than is shown.
            raise UserError("This study has ended with places unfilled. To recruit more, make a new draft.")
        wanted = places.shortfall(conn, study, design)
        needed = own.short(wanted) if more else wanted
    count = more or listing.places
    cost = prolific.cost(listing.reward, count)
    funds = prolific.balance(listing.workspace) if listing.workspace else Balance()
    warnings += filter(
        None,
        [
            money.underpaid(listing.reward, design.study.minutes or 1, listing.currency),
            wallets.lacking(funds, cost),
        ],
    )
    if count > needed:
        warnings.append(f"The cells need only {needed:,}. Once they are full, people are turned away.")
    if listing.limit_minutes > (lease := allocation.lease_minutes(design.study)) + 1:
        warnings.append(
            f"Prolific allows {listing.limit_minutes} minutes, but a silent run keeps its cell for "
            f"{lease:.0f}. To match them, set `admission.lease_minutes`."
        )
    return Order(listing, count, listing.places + (more or 0), cost, funds, warnings)


def _refuse_retry(lab: Lab, listing: Listing, more: int) -> None:
    """Whoever was told that the outcome is unknown is told once that it is done, in place of buying again."""
    with lab.db.read() as conn:
        earlier = stored.of_study(conn, listing.study_id, "places", targets=[listing.id])
    for each in earlier:
        if each.state in stored.OPEN and each.facts["places"] != listing.places + more:
            raise UserError(
                f"A request for {each.facts['more']:,} more is still unconfirmed. Repeat that one, or wait "
                f"until it is read back, which takes at most {attempts.SETTLING_SECONDS // 60} minutes."
            )
        if (
            each.state == "found"
            and each.facts["more"] == more
            and time.time() < each.began_at + RETRY_SECONDS
        ):
            with lab.db.write() as conn:
                attempts.conclude(conn, [each], "done")
            raise UserError(
                f"The earlier request for {more:,} more went through, and the study has {listing.places:,} "
                "places. Nothing more was bought. To add as many again, repeat this."
            )


def buy(lab: Lab, study: StoredStudy, more: int | None, stamp: str, actor: str) -> str:
    """Publish or add places, if `order` is still the one that was confirmed. Returns how things stand.

    Prolific is told the new total, so a second click adds nothing.
    """
    listing = following.current(lab, study)
    with api.connect(lab) as prolific:
        reading = following.read(lab, prolific, listing)
        placed = _order(lab, prolific, study, reading, more)
        if placed.stamp != stamp:
            raise UserError(
                f"The order is no longer the one that you confirmed, so nothing more was spent. "
                f"The study has {reading.listing.places:,} places."
            )
        facts = {"said": str(placed), "places": placed.total_places, "more": more}

        def call() -> RemoteStudy:
            if more:
                return prolific.change_study(listing.id, {"total_available_places": placed.total_places})
            return prolific.move_study(listing.id, "PUBLISH")

        listing = following.change(
            lab, prolific, reading, "places" if more else "publish", facts, actor, call
        )
    idle = listing.status in (statuses.PAUSED, *statuses.FINISHED)
    return f"The study has {listing.places:,} places on Prolific.{' To fill them, resume it.' * idle}"


def move(lab: Lab, study: StoredStudy, name: str, actor: str) -> str:
    """Pause, resume or stop recruiting. Resuming also refills a full study. Returns how things stand."""
    if name not in MOVES:
        raise UserError(f"Choose one of: {', '.join(MOVES)}.")
    listing, (kind, action, already) = following.current(lab, study), MOVES[name]
    with api.connect(lab) as prolific:
        reading = following.read(lab, prolific, listing)
        if kind == "resume" and (obstacle := linking.not_ready(lab, study, reading.listing)):
            raise UserError(obstacle)
        if reading.listing.status not in already:
            following.change(
                lab, prolific, reading, kind, {}, actor, lambda: prolific.move_study(listing.id, action)
            )
    with lab.db.read() as conn:
        others = [
            e.id
            for e in listings.of_study(conn, study.id)
            if e.status == statuses.RUNNING and e.id != listing.id
        ]
    said = f"Recruiting is {attempts.WORDS[kind][1]}"
    return (
        f"{said} in {listing.id}. This study is also recruiting in {listed(others)}."
        if others
        else f"{said}."
    )
