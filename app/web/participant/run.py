"""The page that plays a run, and the address that takes its events."""

import orjson
from flask import abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from jinja2.utils import htmlsafe_json_dumps
from sqlalchemy import Connection
from werkzeug.exceptions import RequestEntityTooLarge

from causelab.runs import events
from causelab.runs.record import progress
from causelab.spec import Json
from causelab.store import identities, runs
from causelab.store.runs import Run
from causelab.study.schema import Study
from causelab.web.context import lab
from causelab.web.participant import addresses, notices
from causelab.web.participant.saving import TOKEN, save_all


def visit_key(study: str, signed_pass: str = "") -> str:
    """The name under which a browser remembers a visitor to this study."""
    return f"causelab:visit:{study}:{signed_pass[-12:]}"


def player(conn: Connection, run: Run, **boot: object) -> str:
    """The player's page for a run. `boot` adds to, or replaces, what the page starts from."""
    version = g.version = lab().version(conn, run.version_id)
    words = notices.page_words(version, run.mode)
    # An erased run has no plan, but its page still loads, to clear what the browser holds.
    plan = runs.shown_plan(conn, run.id) or {"texts": {}, "words": {}, "art": {}, "steps": []}
    paradigm = version.study.paradigm
    start = {
        "run": run.participant,
        "mode": run.mode,
        "events_url": url_for("participant.save_events", token=run.token),
        "paradigm_url": paradigm and url_for("static", filename=f"paradigms/{paradigm}.js"),
        # A plan that an earlier release stored lacks the texts that have come since.
        "plan": plan | {"texts": words["texts"] | plan["texts"]},
        "state": progress(run) | {"ending": notices.run_ending(lab(), conn, run)},
    }
    script = htmlsafe_json_dumps(start | boot, dumps=lambda data: orjson.dumps(data).decode())
    return render_template("participant/run.html", boot=script, **words)


def _seat(conn: Connection, run: Run, study: Study) -> Json | None:
    """For a person without an id: how a browser that several people use can tell whose turn it is."""
    if run.mode != "live" or study.recruitment.source != "anonymous":
        return None
    return {
        "key": visit_key(study.name),
        "visit": identities.of_run(conn, run.id).session,
        "unopened": run.event_count == 0 and not run.erased,
        "entry_url": url_for("participant.consent_page", name=study.name),
    }


def run_page(token: str) -> ResponseReturnValue:
    if mended := addresses.mended(token):
        return mended
    with lab().db.read() as conn:
        run = (TOKEN.fullmatch(token) and runs.with_token(conn, token)) or abort(404)
        start = request.args.get("start", type=int)
        if run.mode == "preview" and start is not None and 0 <= start < len(run.answered):
            return player(conn, run, start=start)
        study = lab().version(conn, run.version_id).study
        return player(conn, run, device=study.device.model_dump(), seat=_seat(conn, run, study))


def save_events(token: str) -> ResponseReturnValue:
    """Under `causelab serve`, saves go to `save_all` without passing through Flask."""
    if not TOKEN.fullmatch(token):
        abort(404)
    request.max_content_length = events.MOST_BYTES
    try:
        [(status, reply)] = save_all(lab(), [(token, request.get_data())])
    except RequestEntityTooLarge:
        return {"error": events.TOO_LARGE, "index": None}, 413
    return reply, status
