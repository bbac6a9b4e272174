"""Whether a study on Prolific fits the study here, and following one that was made on Prolific's site."""

import time
from collections.abc import Iterator
from urllib.parse import parse_qs, urlsplit

from causelab.analysis.wording import listed
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.lab.codes import ENDINGS, endings_of
from causelab.prolific import api, eligibility, following, places
from causelab.prolific.answers import RemoteStudy
from causelab.prolific.api import Api
from causelab.prolific.endings import HANDLING
from causelab.spec import Json
from causelab.store import audit
from causelab.store.prolific.listings import Listing
from causelab.store.studies import StoredStudy

NEEDED = ("PROLIFIC_PID", "SESSION_ID")
PAYING = {"AUTOMATICALLY_APPROVE", "FIXED_SCREEN_OUT_PAYMENT", "DYNAMIC_PAYMENT"}


def is_for(lab: Lab, study: StoredStudy, remote: RemoteStudy) -> bool:
    """Whether it sends people to this study. Under another host name, it needs the study's code too."""
    address = remote.external_study_url.partition("?")[0]
    at_home = address == f"{lab.public_url}/s/{study.name}" or not lab.public_url
    return address.endswith(f"/s/{study.name}") and (at_home or "completed" in _actions(study, remote))


def not_ready(lab: Lab, study: StoredStudy, listing: Listing) -> str | None:
    """Why people who were sent now could not take part."""
    if not lab.public_url:
        return "Participants cannot reach this server. Set CAUSELAB_PUBLIC_URL, then make the draft again."
    if listing.url.partition("?")[0] != f"{lab.public_url}/s/{study.name}":
        return "The link on Prolific is not this study's public address. Make the draft again."
    if study.state != "open":
        return "The study is not open here, so everyone would be turned away. Open it before you recruit."
    return None


def _actions(study: StoredStudy, remote: RemoteStudy) -> dict[str, set[str]]:
    """By ending, what Prolific does with its code. An ending whose code it lacks is left out."""
    given = {
        str(each.get("code")).upper(): {str(one.get("action")) for one in each.get("actions") or ()}
        for each in remote.completion_codes
    }
    return {ending: given[code] for ending, code in study.codes.items() if code in given}


def _named(endings: list[str]) -> str:
    return listed(f"“{ENDINGS[ending]}”" for ending in endings)


def _faults(study: StoredStudy, remote: RemoteStudy, ruled: list[Json]) -> Iterator[str]:
    query = parse_qs(urlsplit(remote.external_study_url).query)
    if lacking := [
        f"`{name}={{{{%{name}%}}}}`" for name in NEEDED if query.get(name) != [f"{{{{%{name}%}}}}"]
    ]:
        yield f"Its link lacks {listed(lacking)}, so everyone would be turned away."
    actions = _actions(study, remote)
    # A screen-out payment for a failed check is the lab's own choice.
    paid = [
        ending
        for ending, own in actions.items()
        if HANDLING[ending].return_reason
        and own & (PAYING if ending == "no_consent" else {"AUTOMATICALLY_APPROVE"})
    ]
    if paid:
        yield f"It pays people whose ending is {_named(paid)}. Have those codes request a return."
    if "REQUEST_RETURN" in actions.get("completed", ()):
        yield "It asks people who finish to return. Give their code the action “Manually review”."
    if "AUTOMATICALLY_APPROVE" in actions.get("screened_out", ()):
        yield "It pays the whole reward to people who are screened out. Give their code a screen-out payment."
    if unmet := eligibility.unmet(ruled, remote.filters):
        yield f"Its filters break the study file's rules on {listed(unmet)}, which the Method states."


def check(lab: Lab, prolific: Api, study: StoredStudy, remote: RemoteStudy) -> tuple[list[str], Json]:
    """Refuses a study that would lose or wrongly pay people. Returns warnings, and facts to keep."""
    with lab.db.read() as conn:
        planned = places.design_of(lab, conn, study).study
    rules = planned.recruitment.eligibility
    ruled = eligibility.filters(prolific, rules)
    if faults := list(_faults(study, remote, ruled)):
        raise UserError(" ".join(["The study on Prolific does not fit this one.", *faults]))
    actions = _actions(study, remote)
    missing = [ending for ending in endings_of(planned) if ending not in actions]
    waiting = [
        e for e, own in actions.items() if HANDLING[e].return_reason and not own & {"REQUEST_RETURN", *PAYING}
    ]
    said = [f"Prolific lacks the codes of these endings: {_named(missing)}."] if missing else []
    if waiting:
        said.append(f"People whose ending is {_named(waiting)} are paid after 21 days, unless they return.")
    return said, eligibility.kept(rules, ruled)


def link(lab: Lab, study: StoredStudy, listing_id: str, actor: str) -> list[str]:
    """Returns warnings."""
    listing_id, began = api.checked_id(listing_id, "Prolific's id for the study"), time.time()
    with api.connect(lab) as prolific:
        remote = prolific.study(listing_id)
        if not is_for(lab, study, remote):
            raise UserError("That study on Prolific has a link to somewhere else. Check its id and its link.")
        warnings, facts = check(lab, prolific, study, remote)
        facts |= following.facts_of(prolific, remote)
    with lab.db.write() as conn:
        listing = following.keep(conn, study.id, remote.id, facts, began)
        said = following.summary(listing.places, listing.reward, listing.currency, listing.wallet)
        audit.log(conn, actor, study.id, "linked a study on Prolific", said)
    return warnings
