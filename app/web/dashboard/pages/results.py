"""The report, and simulated participants to try it on."""

import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from flask import Response, abort, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from causelab import jobs
from causelab.lab import lifecycle
from causelab.results.selection import Selection
from causelab.runs.simulation import simulate
from causelab.spec import Json
from causelab.store import audit, fills, monitoring
from causelab.store.studies import StoredStudy
from causelab.web.background import data_state, in_background
from causelab.web.context import lab
from causelab.web.dashboard import reports
from causelab.web.dashboard.choices import selected
from causelab.web.dashboard.routing import came_from, done, study_route
from causelab.web.dashboard.visitor import actor

T = TypeVar("T")
LOOK_SECONDS = 3600
MOST_SIMULATED = 400
SIMULATED_DROPOUT = 0.1


def _hidden(selection: Selection) -> bool:
    """Results that are still coming in could sway when to stop, so each look is a logged choice."""
    if selection.mode != "live" or selection.study.state not in ("open", "paused"):
        return False
    return not audit.did_since(
        selection.conn, actor(), selection.study.id, audit.LOOKED, time.time() - LOOK_SECONDS
    )


def _from_report(study: StoredStudy, part: Callable[..., T], *arguments: str) -> T:
    with selected(study) as selection:
        if _hidden(selection):
            abort(403, "Live results are hidden during collection. Choose to look on the Results page.")
    return in_background(f"Analysing {study.name}", part, *arguments, state=data_state(study))


@study_route("/results", "analyst")
def results(study: StoredStudy) -> str:
    with selected(study) as selection:
        has_runs = g.runs_per_mode.get(selection.mode)
        counted = has_runs and _counted(selection.pool)
        if not counted or _hidden(selection):
            return render_template("dashboard/results.html", counted=counted, **_uncounted(selection))
    return render_template("dashboard/results.html", counted=counted, body=_from_report(study, reports.body))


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
        audit.log(conn, actor(), study.id, audit.LOOKED, f"with {counted} completed")
    return redirect(came_from() or url_for(".results"), 303)


@study_route("/results/figures/<figure>.<format>", "analyst")
def figure(study: StoredStudy, figure: str, format: str) -> Response:
    return _download(study, *_from_report(study, reports.figure, figure, format), f"{figure}.{format}")


@study_route("/results/report.html", "analyst")
def report_file(study: StoredStudy) -> Response:
    return _download(study, _from_report(study, reports.page), "text/html", "report.html")


def _download(study: StoredStudy, content: str | bytes, media_type: str, name: str) -> Response:
    with lab().db.write() as conn:
        audit.log(conn, actor(), study.id, audit.EXPORTED, f"{name}, {g.mode}")
    name = "-".join([study.name, *([] if g.mode == "live" else [g.mode]), name])
    return Response(
        content, mimetype=media_type, headers={"Content-Disposition": f"attachment; filename={name}"}
    )


@study_route("/results/simulate", "editor", "POST")
def fill_with_simulated(study: StoredStudy) -> ResponseReturnValue:
    wanted, number = in_background(f"Simulating participants of {study.name}", _simulate, study)
    with lab().db.write() as conn:
        audit.log(conn, actor(), study.id, "simulated", f"{wanted} completed, version {number}")
    return done(
        f"Simulated participants added: {wanted}. They never count as live.", ".results", mode="simulated"
    )


def _simulate(study: StoredStudy) -> tuple[int, int]:
    """How many were added, and to which version."""
    version = lifecycle.freeze(lab(), study)
    present = _counted(fills.Pool(study.id, "simulated", version.fingerprint))
    # At least one, so that the simulated results follow the draft's models and analyses.
    wanted, finished = max(1, min(version.study.target, MOST_SIMULATED) - present), count(1)

    def report() -> None:
        number = next(finished)
        jobs.progress(number / wanted, f"{number:,} of {wanted:,}")

    simulate(lab(), study, wanted, dropout=SIMULATED_DROPOUT, on_completion=report)
    return wanted, version.number
