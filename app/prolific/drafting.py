"""Making a study's draft on Prolific, or updating it. A draft spends nothing."""

import html
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.lab import Lab, lifecycle
from causelab.lab.codes import endings_of
from causelab.prolific import (
    api,
    attempts,
    eligibility,
    endings,
    following,
    linking,
    links,
    money,
    places,
    statuses,
    wallets,
)
from causelab.prolific.answers import RemoteStudy
from causelab.prolific.api import Api
from causelab.prolific.client import ProlificError, RefusedError
from causelab.prolific.following import Reading
from causelab.prolific.wallets import Wallet
from causelab.spec import Json
from causelab.store.prolific import attempts as stored
from causelab.store.prolific import listings
from causelab.store.prolific.attempts import Attempt
from causelab.store.prolific.listings import Listing
from causelab.store.studies import StoredStudy
from causelab.study import markup
from causelab.study.design import Design

LONGEST_DESCRIPTION = 10_000
DESCRIPTION = "<p>You will read some instructions, do a short task and answer questions about it.</p>"
NARROWEST = {"mobile": 360, "tablet": 600}
"""The width in CSS pixels that nearly every device of a kind has."""


@dataclass(frozen=True)
class Wishes:
    """Whatever is left out is as in the draft or listing before."""

    reward: int | None = None
    """For a first draft, by default Prolific's recommended rate."""
    places: int | None = None
    """By default, those still to be filled."""
    description: str = ""
    project: str = ""
    workspace: str = ""
    signed: bool | None = None


class Drafted(NamedTuple):
    listing: Listing
    cost: int
    """With fees and VAT."""
    wallet: Wallet
    warnings: list[str]


def draft(lab: Lab, study: StoredStudy, server_url: str, wishes: Wishes, actor: str) -> Drafted:
    with lab.db.read() as conn:
        design = places.design_of(lab, conn, study)
        count = places.shortfall(conn, study, design) if wishes.places is None else wishes.places
    if design.study.recruitment.source != "prolific":
        raise UserError("This study does not recruit from Prolific. See `recruitment` in its study file.")
    if count < 1:
        raise UserError("A draft needs at least one place, and by default it has those still to be filled.")
    if len(wishes.description) > LONGEST_DESCRIPTION:
        raise UserError(f"The description may have at most {LONGEST_DESCRIPTION:,} characters.")

    with api.connect(lab) as prolific:
        look_up_unknown(lab, prolific, study.id)
        since, before = time.time(), _before(lab, prolific, study)
        unpublished = before.listing.id if before and before.listing.status == statuses.DRAFT else ""
        wallet = wallets.choose(
            prolific, wishes.project, wishes.workspace, before.listing if before else None
        )
        reward = wishes.reward or _usual_reward(design, wallet, before)
        ruled = eligibility.filters(prolific, rules := design.study.recruitment.eligibility)
        with lab.db.read() as conn:
            blocked = _blocked(conn, study, design)
        fields = _of_study_file(study, design, server_url) | _carried_or_wished(wishes, before)
        carried = eligibility.set_on_site(before.remote.filters, before.listing.ruled) if before else []
        fields["filters"] = eligibility.merged(carried, ruled, blocked)
        fields |= {"reward": reward, "total_available_places": count, "project": wallet.project.id}
        cost = prolific.cost(reward, count)
        facts = {"listing": unpublished, "fields": fields, "kept": eligibility.kept(rules, ruled)}
        facts["said"] = following.summary(count, reward, wallet.currency, wallet.title)
        with lab.db.write() as conn:
            (attempt,) = attempts.begin(conn, study.id, "draft", {"": facts}, actor, since)
        listing = _send(lab, prolific, attempt, wallet)
    if listing.project != wallet.project.id:
        raise UserError("Prolific kept the draft in another project. Delete it there, and make it again.")
    warnings = [
        money.underpaid(reward, design.study.minutes or 1, listing.currency),
        wallets.lacking(wallet.funds, cost),
        linking.not_ready(lab, study, listing),
    ]
    return Drafted(listing, cost, wallet, [warning for warning in warnings if warning])


def _before(lab: Lab, prolific: Api, study: StoredStudy) -> Reading | None:
    """The draft to update, or the finished listing to follow. A draft that was deleted there is forgotten."""
    with lab.db.read() as conn:
        earlier = listings.of_study(conn, study.id)
    for listing in following.in_order(earlier):
        try:
            reading = following.read(lab, prolific, listing)
        except RefusedError as refusal:
            if refusal.code != 404 or listing.status != statuses.DRAFT:
                raise
            with lab.db.write() as conn:
                listings.remove(conn, listing.id)
            continue
        if reading.listing.status not in (statuses.DRAFT, *statuses.FINISHED):
            raise UserError(
                "This study is already published on Prolific. Add places to it, or stop it first."
            )
        return reading
    return None


def _usual_reward(design: Design, wallet: Wallet, before: Reading | None) -> int:
    if before and before.listing.reward and before.listing.currency == wallet.currency:
        return before.listing.reward
    if wallet.currency not in money.RECOMMENDED_HOURLY:
        raise UserError(
            "Give the reward, since the workspace's currency is not pounds or dollars, or not known."
        )
    return money.earned(money.RECOMMENDED_HOURLY[wallet.currency], (design.study.minutes or 1) * 60)


def _blocked(conn: Connection, study: StoredStudy, design: Design) -> list[str]:
    """The listings whose participants would be turned away here."""
    others = (lifecycle.find(conn, name) for name in design.study.recruitment.not_after)
    every = (each for one in (study, *others) if one for each in listings.of_study(conn, one.id))
    return [each.id for each in every if each.status != statuses.DRAFT]


def _of_study_file(study: StoredStudy, design: Design, server_url: str) -> Json:
    fitting = [kind for kind, width in NARROWEST.items() if design.study.device.min_width <= width]
    return {
        "name": markup.plain_line(markup.fill(design.study.public_title, design.common_words)),
        "internal_name": study.name,
        "external_study_url": links.entry_link(f"{server_url}/s/{study.name}", design.study.recruitment),
        "prolific_id_option": "url_parameters",
        "completion_codes": endings.completion_codes(study.codes, endings_of(design.study)),
        "estimated_completion_time": design.study.minutes or 1,
        "device_compatibility": ["desktop", *fitting],
    }


def _carried_or_wished(wishes: Wishes, before: Reading | None) -> Json:
    """What people go on to edit on Prolific's site."""
    typed = re.split(r"\n\s*\n", wishes.description.strip()) if wishes.description.strip() else []
    description = "".join(f"<p>{html.escape(each)}</p>" for each in typed)
    fields: Json = {"description": description or (before and before.remote.description) or DESCRIPTION}
    if before and before.remote.peripheral_requirements:
        fields["peripheral_requirements"] = before.remote.peripheral_requirements
    was_signed = bool(before and before.listing.signed)
    # Only some workspaces know this field.
    if wishes.signed or was_signed:
        fields["is_external_study_url_secure"] = was_signed if wishes.signed is None else wishes.signed
    return fields


def _send(lab: Lab, prolific: Api, attempt: Attempt, wallet: Wallet) -> Listing:
    known, fields = attempt.facts["listing"], attempt.facts["fields"]
    outcome = attempts.send(
        lambda: prolific.change_study(known, fields) if known else prolific.create_study(fields)
    )
    remote = outcome.result
    if outcome.state == "unknown":
        with suppress(ProlificError):
            remote = _made_by(lab, prolific, attempt)
    with lab.db.write() as conn:
        attempts.conclude(conn, [attempt], "done" if remote else outcome.state, outcome.code)
        if remote:
            return following.keep(
                conn,
                attempt.study_id,
                remote.id,
                wallet.facts() | remote.facts() | attempt.facts["kept"],
                time.time(),
            )
    raise following.failure(outcome)


def _made_by(lab: Lab, prolific: Api, attempt: Attempt) -> RemoteStudy | None:
    """The draft as this request would have left it, if Prolific has one."""
    known, fields = attempt.facts["listing"], attempt.facts["fields"]
    try:
        if known:
            remote = prolific.study(known)
            return remote if _has(remote, fields) else None
        alike = [
            each
            for each in prolific.studies(fields["project"])
            if each.internal_name == fields["internal_name"]
        ]
        with lab.db.read() as conn:
            strangers = [
                each for each in alike if each.status == statuses.DRAFT and not listings.get(conn, each.id)
            ]
        # Prolific may tidy a description, which must not make a duplicate.
        found = (prolific.study(each.id) for each in strangers)
        return next((each for each in found if _has(each, fields, "description")), None)
    except RefusedError as refusal:
        if refusal.code != 404:
            raise
        return None


def _has(remote: RemoteStudy, fields: Json, *ignored: str) -> bool:
    shown = remote.model_dump(exclude={"completion_codes", "filters", *ignored}, exclude_unset=True)
    same_filters = eligibility.by_id(remote.filters) == eligibility.by_id(fields["filters"])
    return same_filters and all(shown[name] == fields[name] for name in shown.keys() & fields.keys())


def look_up_unknown(lab: Lab, prolific: Api, study_id: int) -> None:
    """Read back a draft whose answer was lost, so that it is followed and not made twice."""
    with lab.db.read() as conn:
        waiting = stored.of_study(conn, study_id, "draft", states=stored.OPEN)
    for attempt in waiting:
        began, remote = time.time(), _made_by(lab, prolific, attempt)
        facts = following.facts_of(prolific, remote) | attempt.facts["kept"] if remote else {}
        with lab.db.write() as conn:
            if remote:
                following.keep(conn, study_id, remote.id, facts, began)
            if remote or began > attempt.began_at + attempts.SETTLING_SECONDS:
                attempts.conclude(conn, [attempt], "found" if remote else "lost")
