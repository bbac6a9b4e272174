"""Finding runs."""

import re
import time
from collections.abc import Mapping

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.lab.accounts import roles
from causelab.store import run_search, studies
from causelab.store.run_search import Filter
from causelab.store.studies import StoredStudy
from causelab.store.users import Role
from causelab.study.names import FLAGS
from causelab.web.context import lab
from causelab.web.dashboard.choices import Page, selected, whole_number
from causelab.web.dashboard.routing import route, study_route
from causelab.web.dashboard.visitor import may, user

MOST_TERMS = 200


@study_route("/runs", "analyst")
def run_list(study: StoredStudy) -> str:
    text = {key: request.args.get(key, "").replace("\0", "") for key in ("status", "condition", "flag")}
    for key, known in (("status", run_search.STANDINGS), ("flag", FLAGS)):
        if text[key] and text[key] not in known:
            raise UserError(f"The {key} is one of: {', '.join(known)}.")
    with selected(study) as selection:
        conn, now = selection.conn, selection.now
        wanted = Filter(study.id, selection.mode, now, cell=whole_number(request.args, "cell"), **text)
        page = Page(run_search.count(conn, wanted))
        return render_template(
            "dashboard/runs.html",
            runs=run_search.newest(conn, wanted, page.offset, page.size),
            page=page,
            wanted=wanted,
            now=now,
            conditions=selection.current.design.conditions if selection.current else [],
            standings=run_search.STANDINGS,
            flags=FLAGS,
        )


@study_route("/runs", "analyst", "POST")
def search_runs(study: StoredStudy) -> ResponseReturnValue:
    return _search({study.id: "editor" if may("editor") else "analyst"})


@route("/find", "member", "POST")
def search_everywhere() -> ResponseReturnValue:
    with lab().db.read() as conn:
        held = roles.of_user(conn, user())
    return _search(held)


def _search(held: Mapping[int, Role]) -> ResponseReturnValue:
    """A POST, so that a recruiter's id reaches no address or log. Only editors' searches match one."""
    terms = re.findall(r"[^\s,;\0]+", request.form["terms"])
    if not 0 < len(terms) <= MOST_TERMS:
        raise UserError(f"Search for 1 to {MOST_TERMS} names or ids.")
    identifiable = [study_id for study_id, role in held.items() if roles.allows(role, "editor")]
    with lab().db.read() as conn:
        found = run_search.matching(conn, terms, list(held), identifiable)
        names = {study_id: studies.get(conn, study_id).name for study_id in {run.study_id for run in found}}
    if len(found) == 1:
        return redirect(url_for(".run", name=names[found[0].study_id], participant=found[0].participant), 303)
    return render_template("dashboard/found.html", runs=found, names=names, now=time.time())
