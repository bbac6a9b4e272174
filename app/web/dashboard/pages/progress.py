"""How far the visitor's jobs have come."""

from causelab import jobs
from causelab.spec import Json
from causelab.web.dashboard.routing import route


@route("/jobs", "member")
def job_statuses() -> list[Json]:
    return [status._asdict() for status in jobs.statuses()]
