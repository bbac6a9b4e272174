"""The live view of a study."""

from flask import render_template

from causelab.prolific import places
from causelab.results.monitor import Monitor
from causelab.store.studies import StoredStudy
from causelab.web.dashboard.choices import selected
from causelab.web.dashboard.routing import study_route


@study_route("/monitor", "analyst")
def monitor(study: StoredStudy) -> str:
    with selected(study) as selection:
        seen = Monitor(selection)
        cost = places.rewards(selection.conn, study.id, seen.surplus)
        return render_template("dashboard/monitor.html", monitor=seen, surplus_cost=cost)
