"""Arrival and consent. Only a POST takes a cell, so link scanners take none."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from flask import abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy import Connection

from app.lab import Version, lifecycle, passes
from app.lab.passes import Pass
from app.prolific import entry_token, links
from app.runs.enrol import SEED_BITS, TurnedAwayError, admit, count_turnaway, enrol, returning
from app.store import identities
from app.store.identities import Identity
from app.store.runs import Mode, Run
from app.store.studies import StoredStudy
from app.study import markup
from app.study.schema import Recruitment
from app.web.context import lab
from app.web.participant import notices
from app.web.stamps import stamp_of

REFUSALS = {"decline": "no_consent", "wrong_device": "wrong_device"}


@dataclass(frozen=True)
class Arrival:
    study: StoredStudy
    version: Version
    admitted: Pass | None
    identity: Identity
    fields: dict[str, str]
    """The link's parameters, which the consent form passes on."""
    unchecked: bool

    @property
    def mode(self) -> Mode:
        return self.admitted.mode if self.admitted else "live"

    @property
    def consent(self) -> str:
        return markup.fill(self.version.study.consent, self.version.design.common_words)

    @property
    def consent_stamp(self) -> str:
        return stamp_of(self.consent)

    def end(self, name: str) -> str:
        shown = notices.ending(self.study, self.version, self.mode, name)
        return notices.page(self.version.design, self.mode, shown)


def _arrival(conn: Connection, name: str, values: Mapping[str, str], visit: str) -> Arrival:
    # That a draft exists is not for outsiders to know, so an unknown name gets the same answers.
    study = lifecycle.find(conn, name) or abort(403 if "pass" in values else 404)
    admitted = (passes.verify(study, values["pass"]) or abort(403)) if "pass" in values else None
    version = lab().version(conn, admitted.version_id if admitted else study.live_version_id or abort(404))
    g.design = version.design
    recruitment = Recruitment(source="anonymous") if admitted else version.study.recruitment
    identity = links.identify(recruitment, values, visit) or abort(400)
    link = entry_token.judge(conn, study.id, identity, values.get(entry_token.PARAMETER, ""))
    if link == "refused" and not identities.find(conn, study.id, "live", identity.person):
        abort(403)
    passed_on = ("pass", entry_token.PARAMETER, *links.id_parameters(recruitment))
    fields = {key: values[key] for key in passed_on if key in values}
    return Arrival(study, version, admitted, identity, fields, link == "unchecked")


def _to_run(run: Run) -> ResponseReturnValue:
    return redirect(url_for("participant.run_page", token=run.token), 303)


def consent_page(name: str) -> ResponseReturnValue:
    visit = secrets.token_hex(16)
    with lab().db.read() as conn:
        arrival = _arrival(conn, name, request.args, visit)
        # Anyone else is known only by the key in their browser, which comes with the form.
        if arrival.identity.source == "prolific":
            try:
                if run := returning(conn, arrival.study, "live", arrival.identity):
                    return _to_run(run)
                admit(conn, arrival.study, arrival.version, arrival.identity.person)
            except TurnedAwayError as turned:
                return arrival.end(turned.reason)
    return _ask_consent(arrival, visit)


def _ask_consent(arrival: Arrival, visit: str) -> str:
    version, name = arrival.version, arrival.study.name
    return render_template(
        "participant/entry.html",
        consent=Markup(markup.render(arrival.consent, version.picture_folder)),
        action=url_for("participant.decide", name=name),
        fields=arrival.fields | {"read": arrival.consent_stamp},
        visit=visit,
        visit_key=f"causelab:visit:{name}:{arrival.fields.get('pass', '')[-12:]}",
        device=version.study.device,
        **notices.page_words(version.design, arrival.mode),
    )


def decide(name: str) -> ResponseReturnValue:
    decision = request.form.get("decision")
    with lab().db.read() as conn:
        arrival = _arrival(conn, name, request.form, request.form.get("visit", ""))
    if decision == "agree" and request.form.get("read", arrival.consent_stamp) != arrival.consent_stamp:
        # A version with other terms was opened while the person was reading.
        return _ask_consent(arrival, request.form.get("visit", ""))
    try:
        if decision == "agree":
            seed = request.form.get("seed", type=int) if arrival.admitted else None
            seed = None if seed is None else seed % 2**SEED_BITS
            who = arrival.study.id, arrival.identity, arrival.admitted
            return _to_run(enrol(lab(), *who, seed, unchecked=arrival.unchecked))
        with lab().db.read() as conn:
            if run := returning(conn, arrival.study, arrival.mode, arrival.identity):
                return _to_run(run)
        reason = REFUSALS.get(decision or "") or abort(400)
    except TurnedAwayError as turned:
        reason = turned.reason
    count_turnaway(lab(), arrival.study.id, arrival.mode, reason)
    return arrival.end(reason)
