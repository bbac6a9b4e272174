"""The health check for load balancers and containers."""

from flask import Blueprint

from causelab.store.migrate import revision
from causelab.web.context import lab

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
def healthz() -> dict[str, str]:
    with lab().db.read() as conn:
        revision(conn)
    return {"status": "ok"}
