"""The report, and simulated participants to try it on."""

import time
from collections import Counter
from typing import TYPE_CHECKING

from flask import Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from causelab.lab import lifecycle
from causelab.results.selection import Selection
from causelab.runs.simulation import simulate
from causelab.spec import Json
from causelab.store import audit, fills, monitoring
from causelab.store.studies import StoredStudy
from causelab.web.context import lab
from causelab.web.dashboard.choices import selected
from causelab.web.dashboard.routing import came_from, done, study_route
from causelab.web.dashboard.visitor import actor

if TYPE_CHECKING:
    from causelab.results.report import Report

LOOKED = "looked at live results"
LOOK_SECONDS = 3600
MOST_SIMULATED = 400
SIMULATED_DROPOUT = 0.1


def _hidden(selection: Selection) -> bool:
    """Results that are still coming in could sway when to stop, so each look is a logged choice."""
    if selection.mode != "live" or selection.study.state not in ("open", "paused"):
        return False
    return not audit.did_since(
        selection.conn, actor(), selection.study.id, LOOKED, time.time() - LOOK_SECONDS
    )


def _report(study: StoredStudy) -> "Report":
    # It loads pandas and matplotlib, which a process that only serves participants never needs.
    from causelab.results.report import build_report

    with selected(study) as selection:
        if _hidden(selection):
            abort(403, "Live results are hidden during collection. Choose to look on the Results page.")
        return build_report(selection)


@study_route("/results", "analyst")
def results(study: StoredStudy) -> str:
    with selected(study) as selection:
        has_runs = g.runs_per_mode.get(selection.mode)
        counted = has_runs and _counted(selection.pool)
        if not counted or _hidden(selection):
            return render_template("dashboard/results.html", counted=counted, **_uncounted(selection))
    from causelab.results.report import body_html

    def download(figure: str, format: str) -> str:
        return url_for(
            ".figure", figure=figure, format=format, mode=g.mode, version=request.args.getlist("version")
        )

    return render_template(
        "dashboard/results.html", counted=counted, body=body_html(_report(study), download)
    )


def _uncounted(selection: Selection) -> Json:
    """Where the mode's runs are, if none counts: those of this design by status, and the other designs."""
    statuses: Counter[str] = Counter()
    for group in monitoring.groups(selection.conn, selection.pool, selection.now):
        statuses[group.status] += group.people
    return {"statuses": statuses, "other_designs": selection.other_designs}


def _counted(pool: fills.Pool) -> int:
    with lab().db.read() as conn:
        return sum(fill.counted for fill in fills.of_pool(conn, pool, time.time()).values())


@study_route("/results/look", "analyst", "POST")
def look(study: StoredStudy) -> ResponseReturnValue:
    with lab().db.write() as conn:
        counted = monitoring.counted_per_study(conn).get(study.id, 0)
        audit.log(conn, actor(), study.id, LOOKED, f"with {counted} completed")
    return redirect(came_from() or url_for(".results"), 303)


@study_route("/results/figures/<figure>.<format>", "analyst")
def figure(study: StoredStudy, figure: str, format: str) -> Response:
    from causelab.results.report import MEDIA_TYPES

    content = _report(study).figure(figure, format)
    return _download(study, content, MEDIA_TYPES[format], f"{figure}.{format}")


@study_route("/results/report.html", "analyst")
def report_file(study: StoredStudy) -> Response:
    from causelab.results.report import standalone_html

    return _download(study, standalone_html(_report(study)), "text/html", "report.html")


def _download(study: StoredStudy, content: str | bytes, media_type: str, name: str) -> Response:
    with lab().db.write() as conn:
        audit.log(conn, actor(), study.id, "exported", f"{name}, {g.mode}")
    name = "-".join([study.name, *([] if g.mode == "live" else [g.mode]), name])
    return Response(
        content, mimetype=media_type, headers={"Content-Disposition": f"attachment; filename={name}"}
    )


@study_route("/results/simulate", "editor", "POST")
def fill_with_simulated(study: StoredStudy) -> ResponseReturnValue:
    version = lifecycle.freeze(lab(), study)
    present = _counted(fills.Pool(study.id, "simulated", version.fingerprint))
    # At least one, so that the simulated results follow the draft's models and analyses.
    wanted = max(1, min(version.study.target, MOST_SIMULATED) - present)
    simulate(lab(), study, wanted, dropout=SIMULATED_DROPOUT)
    with lab().db.write() as conn:
        audit.log(conn, actor(), study.id, "simulated", f"{wanted} completed, version {version.number}")
    return done(
        f"Simulated participants added: {wanted}. They never count as live.", ".results", mode="simulated"
    )
