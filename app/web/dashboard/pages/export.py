"""Downloads, and the lines that load the same tables from a script."""

from flask import Response, render_template, request

from causelab.results.export import formats_of
from causelab.results.tables import DESCRIPTIONS, RECRUITER_IDS, TABLES
from causelab.store.runs import STATUSES
from causelab.store.studies import StoredStudy
from causelab.web import downloads
from causelab.web.context import public_url
from causelab.web.dashboard.choices import selected
from causelab.web.dashboard.routing import study_route
from causelab.web.dashboard.visitor import actor, may


@study_route("/export", "analyst")
def export(study: StoredStudy) -> str:
    filters = downloads.requested_filters()
    chosen = {
        "mode": "" if filters.mode == "live" else filters.mode,
        "version": ",".join(map(str, filters.versions)),
        "status": "all" if filters.statuses == STATUSES else ",".join(filters.statuses),
    }
    query = {key: value for key, value in chosen.items() if value}
    scripted = name if (name := request.args.get("table", "")) in TABLES else "ratings"
    with selected(study, filters) as selection:
        return render_template(
            "dashboard/export.html",
            tables={
                name: (description, formats_of(name))
                for name, description in DESCRIPTIONS.items()
                if name != RECRUITER_IDS or may("editor")
            },
            query=query,
            versions=selection.all_versions,
            statuses=STATUSES,
            left_out=selection.left_out(),
            scriptable=list(TABLES),
            scripted=scripted,
            address=public_url("api.table", name=study.name, table=scripted, form="csv", **query),
        )


@study_route("/export/<table>.<form>", "analyst")
def download(study: StoredStudy, table: str, form: str) -> Response:
    return downloads.download(study, table, form, actor(), editor=may("editor"))
