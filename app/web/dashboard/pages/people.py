"""The server's accounts, for its administrators."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from causelab.lab import accounts
from causelab.lab.accounts import links
from causelab.store import audit, credentials, users
from causelab.store.users import User
from causelab.web.context import lab, public_url
from causelab.web.dashboard.choices import Page
from causelab.web.dashboard.routing import done, route
from causelab.web.dashboard.visitor import actor, user


@route("/people", "admin")
def people(link: str = "", purpose: str = "") -> str:
    with lab().db.read() as conn:
        page = Page(audit.count(conn, None))
        return render_template(
            "dashboard/people.html",
            people=users.every(conn),
            invitations=credentials.valid_links(conn, kind="invitation", study_id=None),
            entries=audit.entries(conn, None, page.offset, page.size),
            page=page,
            link=link,
            purpose=purpose,
        )


@route("/people/invite", "admin", "POST")
def invite_to_server() -> ResponseReturnValue:
    with lab().db.write() as conn:
        secret = links.invite(conn, user(), request.form["note"], None, None)
    purpose = f"It makes one account, within {links.INVITATION_DAYS} days."
    return people(public_url(".link", secret=secret), purpose)


@route("/people/withdraw", "admin", "POST")
def withdraw_from_server() -> ResponseReturnValue:
    with lab().db.write() as conn:
        links.withdraw(conn, request.form["link"], None, actor())
    return done("The invitation is withdrawn.", ".people")


def _person(conn: Connection, user_id: int) -> User:
    return next((person for person in users.every(conn) if person.id == user_id), None) or abort(404)


@route("/people/<int:user_id>/reset", "admin", "POST")
def reset_password(user_id: int) -> ResponseReturnValue:
    with lab().db.write() as conn:
        person = _person(conn, user_id)
        secret = links.reset(conn, person, user())
    purpose = f"It sets a new password for {person.email}, once, within a day."
    return people(public_url(".link", secret=secret), purpose)


@route("/people/<int:user_id>", "admin", "POST")
def change_standing(user_id: int) -> ResponseReturnValue:
    standing = request.form["standing"]
    if standing not in ("administrator", "member", "disabled"):
        abort(400, "An account is administrator, member or disabled.")
    with lab().db.write() as conn:
        person = _person(conn, user_id)
        accounts.set_standing(
            conn, person, actor(), admin=standing == "administrator", disabled=standing == "disabled"
        )
    return done(f"{person.name} is now: {standing}.", ".studies" if person.id == user().id else ".people")
