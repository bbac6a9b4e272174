"""Who works on a study, and the log of what they did."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.lab.accounts import links, roles
from causelab.store import audit, credentials, users
from causelab.store.studies import StoredStudy
from causelab.store.users import Role
from causelab.web.context import lab, public_url
from causelab.web.dashboard.choices import Page
from causelab.web.dashboard.routing import done, study_route
from causelab.web.dashboard.visitor import actor, user


@study_route("/team", "analyst")
def team(study: StoredStudy, link: str = "") -> str:
    with lab().db.read() as conn:
        return render_template(
            "dashboard/team.html",
            members=users.team(conn, study.id),
            ownerless=study.id in users.ownerless(conn),
            invitations=credentials.valid_links(conn, kind="invitation", study_id=study.id),
            roles=roles.ROLES,
            link=link,
            days=links.INVITATION_DAYS,
        )


def _role() -> Role:
    for role in roles.ROLES:
        if role == request.form["role"]:
            return role
    raise UserError(f"A role is one of: {', '.join(roles.ROLES)}.")


@study_route("/team/invite", "owner", "POST")
def invite(study: StoredStudy) -> ResponseReturnValue:
    with lab().db.write() as conn:
        secret = links.invite(conn, user(), request.form["note"], study.id, _role())
    return team(study, public_url(".link", secret=secret))


@study_route("/team/withdraw", "owner", "POST")
def withdraw_invitation(study: StoredStudy) -> ResponseReturnValue:
    with lab().db.write() as conn:
        links.withdraw(conn, request.form["link"], study.id, actor())
    return done("The invitation is withdrawn.", ".team")


@study_route("/team/<int:user_id>", "owner", "POST")
def change_role(study: StoredStudy, user_id: int) -> ResponseReturnValue:
    role = None if "remove" in request.form else _role()
    with lab().db.write() as conn:
        member = next((one for one, _ in users.team(conn, study.id) if one.id == user_id), None) or abort(404)
        roles.assign(conn, study.id, member, role, actor())
    message = f"{member.name} is now an {role}." if role else f"{member.name} is off the team."
    return done(message, ".studies" if member.id == user().id and not role else ".team")


@study_route("/log", "analyst")
def log(study: StoredStudy) -> str:
    with lab().db.read() as conn:
        page = Page(audit.count(conn, study.id))
        entries = audit.entries(conn, study.id, page.offset, page.size)
    return render_template("dashboard/log.html", entries=entries, page=page)
