"""Consent. Only a POST takes a cell, so link scanners take none.

A consent form has two keys. `page` is new each time that the link is opened, so it tells a form that is sent
again from another visit. `visit` is the same, unless the browser remembers earlier ones, which are `known`.
"""

import secrets
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import partial

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy import Connection

from causelab.prolific import links
from causelab.runs.enrol import SEED_BITS, TurnedAwayError, admit, count_turnaway, enrol, returning
from causelab.store.identities import Identity
from causelab.store.runs import Run
from causelab.web.context import lab
from causelab.web.participant import addresses, notices
from causelab.web.participant.arrival import Arrival, arrive
from causelab.web.participant.run import visit_key

MOST_KNOWN = 8
REFUSALS = {"decline": "no_consent", "wrong_device": "wrong_device"}


def consent_page(name: str) -> ResponseReturnValue:
    if mended := addresses.mended(name):
        return mended
    query = request.query_string.decode(errors="replace")
    page = secrets.token_hex(16)
    with lab().db.read() as conn:
        arrival = arrive(conn, name.lower(), partial(addresses.parameters, query), page)
        # Anyone else is known only by the key in their browser, which comes with the form.
        if arrival.identity.source == "prolific":
            try:
                if run := returning(conn, arrival.study, "live", arrival.identity):
                    return _to_run(run)
                admit(conn, arrival.study, arrival.version, arrival.identity.person)
            except TurnedAwayError as turned:
                return _end(arrival, turned.notice)
    return _ask_consent(arrival, page)


def decide(name: str) -> ResponseReturnValue:
    form = request.form
    decision, visit = form.get("decision", ""), form.get("visit", "")
    page = form.get("page", visit)
    if decision not in ("agree", *REFUSALS) or (page and not links.VISIT.fullmatch(page)):
        abort(400)
    with lab().db.read() as conn:
        arrival = arrive(conn, name, _in_form, visit)
        if arrival.is_anonymous and page != visit:
            if run := _run_of(conn, arrival, page):
                return _to_run(run, decision)
            keys = filter(links.VISIT.fullmatch, [*form.get("known", "").split()[-MOST_KNOWN:], visit])
            earlier = {key: run for key in keys if (run := _run_of(conn, arrival, key))}
            if earlier and "asked" not in form:
                return _ask_who(arrival, page, decision, earlier)
    if decision == "agree" and form.get("read", arrival.consent_stamp) != arrival.consent_stamp:
        # A version with other terms was opened while the person was reading.
        return _ask_consent(arrival, page)
    try:
        if decision == "agree":
            return _to_run(_enrol(arrival, shared_browser="asked" in form))
        with lab().db.read() as conn:
            if run := returning(conn, arrival.study, arrival.mode, arrival.identity):
                return _to_run(run, decision)
        turned = TurnedAwayError(REFUSALS[decision])
    except TurnedAwayError as error:
        turned = error
    count_turnaway(lab(), arrival.study.id, arrival.mode, turned.reason, page)
    return _end(arrival, turned.notice)


def _in_form(names: Iterable[str]) -> dict[str, list[str]]:
    return {name: request.form.getlist(name) for name in names if name in request.form}


def _run_of(conn: Connection, arrival: Arrival, key: str) -> Run | None:
    return returning(conn, arrival.study, "live", Identity("anonymous", key, key))


def _enrol(arrival: Arrival, *, shared_browser: bool) -> Run:
    seed = request.form.get("seed", type=int) if arrival.admitted else None
    return enrol(
        *(lab(), arrival.study.id, arrival.identity, arrival.admitted),
        None if seed is None else seed % 2**SEED_BITS,
        unchecked=arrival.unchecked,
        flags={"shared_browser": 1} if shared_browser else {},
    )


def _to_run(run: Run, decision: str = "agree") -> ResponseReturnValue:
    """Someone who declines but has a run is asked whether to erase it."""
    declined = 1 if decision == "decline" else None
    return redirect(url_for("participant.run_page", token=run.token, declined=declined), 303)


def _end(arrival: Arrival, name: str) -> str:
    shown = notices.ending(arrival.study, arrival.version, arrival.mode, name)
    return notices.page(arrival.version, arrival.mode, shown)


def _form(template: str, arrival: Arrival, fields: dict[str, str], **more: object) -> str:
    return render_template(
        template,
        action=url_for("participant.decide", name=arrival.study.name),
        fields=arrival.fields | fields,
        visit_key=visit_key(arrival.study.name, arrival.fields.get("pass", "")),
        **notices.page_words(arrival.version, arrival.mode),
        **more,
    )


def _ask_consent(arrival: Arrival, page: str) -> str:
    return _form(
        "participant/entry.html",
        arrival,
        {"read": arrival.consent_stamp, "page": page},
        consent=Markup(arrival.version.typesetter.html(arrival.consent)),
        device=arrival.version.study.device,
        clip_types=sorted(
            {each.media_type for each in arrival.version.study.attached.values() if each.seconds}
        ),
    )


def _ask_who(arrival: Arrival, page: str, decision: str, earlier: Mapping[str, Run]) -> ResponseReturnValue:
    """The browser remembers runs, and only the person knows whether one is theirs."""
    read = request.form.get("read", arrival.consent_stamp)
    html = _form(
        "participant/who.html",
        arrival,
        {"read": read, "page": page, "decision": decision, "asked": "1"},
        notice=notices.notice(arrival.version, "begun_here"),
        earlier=[
            (key, datetime.fromtimestamp(run.started_at, UTC), run.status != "active")
            for key, run in earlier.items()
        ],
    )
    # Back would lead to the browser's error page if it could not keep this reply to a form.
    return html, {"Cache-Control": "private, no-cache"}
