"""Routes. Each names who may use it, and is checked before its view runs."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal, TypeVar

from flask import Blueprint, abort, current_app, flash, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import validate_csrf
from wtforms import ValidationError

from causelab.errors import NotFoundError
from causelab.lab import lifecycle
from causelab.lab.accounts import roles
from causelab.store.studies import StoredStudy
from causelab.store.users import Role
from causelab.web.context import lab
from causelab.web.dashboard import visitor

Access = Role | Literal["anyone", "member", "admin"]
View = TypeVar("View", bound=Callable[..., ResponseReturnValue])

blueprint = Blueprint("dashboard", __name__, url_prefix="/admin")
ACCESS: dict[str, Access] = {}
"""Who may use each view, by its name."""


def route(
    rule: str, access: Access, method: str = "GET", most_bytes: int = 100_000
) -> Callable[[View], View]:
    """Add a view under /admin, as the endpoint `dashboard.VIEW`. A POST needs the form's CSRF token.

    Where `access` is a role, the rule's `<name>` is a study's, and the view gets that study as `study`.
    """

    def add(view: View) -> View:
        @wraps(view)
        def guarded(**values: Any) -> ResponseReturnValue:
            g.user = visitor.recognise()
            if access != "anyone" and not g.user:
                return _to_login()
            if access == "admin" and not g.user.admin:
                abort(403, "This is for the server's administrators.")
            if access not in ("anyone", "member", "admin"):
                values["study"] = _study(values.pop("name"), access)
            if method == "POST":
                request.max_content_length = request.max_form_memory_size = most_bytes
                _check_form()
            return view(**values)

        ACCESS[view.__name__] = access
        blueprint.add_url_rule(rule, view_func=guarded, methods=[method])
        return view

    return add


def study_route(rule: str, role: Role, method: str = "GET", **options: int) -> Callable[[View], View]:
    """A `route` below one study. Links between its pages need not name the study."""
    return route(f"/studies/<name>{rule}", role, method, **options)


@blueprint.url_defaults
def _same_study(endpoint: str, values: dict[str, Any]) -> None:
    if "study" in g and ACCESS.get(endpoint.partition(".")[2]) in roles.ROLES:
        values.setdefault("name", g.study.name)


def _study(name: str, needed: Role) -> StoredStudy:
    with lab().db.read() as conn:
        study, held = lifecycle.find(conn, name), roles.of_user(conn, visitor.user())
    if not study or study.id not in held:
        raise NotFoundError(
            "You have no study at this address. If it is a colleague's, ask for an invitation."
        )
    g.study, g.role = study, held[study.id]
    if not visitor.may(needed):
        abort(403, f"This is for the study's {needed}s. You are an {g.role}.")
    return study


def _check_form() -> None:
    try:
        validate_csrf(request.form.get("csrf_token"))
    except ValidationError:
        abort(400, "This form is out of date, so nothing was changed. Go back, reload it and try again.")


def _to_login() -> ResponseReturnValue:
    here = request.script_root + request.full_path.rstrip("?") if request.method == "GET" else came_from()
    return redirect(url_for(".login", next=None if here == url_for(".studies") else here), 303)


def own_path(path: str | None) -> str | None:
    """`path`, if it leads to a page of the dashboard."""
    return path if path and path.startswith(url_for(".studies")) and path.isprintable() else None


def came_from() -> str | None:
    """The dashboard page that the request was sent from, unless only a POST shows that page."""
    path = own_path("/" + (request.referrer or "").split("/", 3)[-1])
    page = path and path.removeprefix(request.script_root).partition("?")[0]
    return path if page and current_app.url_map.bind("").test(page, "GET") else None


def done(message: str, endpoint: str, **values: Any) -> ResponseReturnValue:
    """End a POST: say what happened, on the page of `endpoint`."""
    flash(message, "good")
    return redirect(url_for(endpoint, **values), 303)
