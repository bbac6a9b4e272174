"""The live view of a study."""

from flask import render_template

from app.prolific import places
from app.results.monitor import Monitor
from app.store.studies import StoredStudy
from app.web.dashboard.choices import selected
from app.web.dashboard.routing import study_route


@study_route("/monitor", "analyst")
def monitor(study: StoredStudy) -> str:
    with selected(study) as selection:
        seen = Monitor(selection)
        cost = places.rewards(selection.conn, study.id, seen.surplus)
        return render_template("dashboard/monitor.html", monitor=seen, surplus_cost=cost)
