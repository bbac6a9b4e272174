"""The read-only API. Each endpoint is declared once, for both the router and the OpenAPI description."""

from flask import Blueprint, Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from causelab.errors import UserError
from causelab.web.api import data, models, openapi, studies
from causelab.web.api.endpoint import Endpoint, Problem

PREFIX = "/api/v1"
ENDPOINTS: list[Endpoint] = [*studies.ENDPOINTS, *data.ENDPOINTS, *models.ENDPOINTS]

blueprint = Blueprint("api", __name__, url_prefix=PREFIX)
for _endpoint in ENDPOINTS:
    blueprint.add_url_rule(_endpoint.rule, _endpoint.name, _endpoint.serve)


@blueprint.get("/openapi.json")
def description() -> Response:
    return jsonify(openapi.describe(ENDPOINTS, request.script_root + PREFIX))


@blueprint.errorhandler(HTTPException)
@blueprint.errorhandler(UserError)
def _problem(error: HTTPException | UserError) -> Response:
    if isinstance(error, UserError):
        problem = Problem(status=error.status, error=str(error))
    else:
        problem = Problem(status=error.code or 500, error=error.description or error.name)
    response = Response(problem.model_dump_json(), problem.status, mimetype="application/json")
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


@blueprint.before_app_request
def _unknown_address() -> Response | None:
    """A request that matches no route belongs to no blueprint, so it would get a participant's page."""
    missed = request.routing_exception
    if not request.path.startswith("/api/") or not isinstance(missed, NotFound | MethodNotAllowed):
        return None
    if isinstance(missed, NotFound):
        return _problem(NotFound(f"There is nothing here. {PREFIX}/openapi.json lists the addresses."))
    response = _problem(MethodNotAllowed(description="The API only reads. Use GET."))
    response.allow.update(missed.valid_methods or ())
    return response
