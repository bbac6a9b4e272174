"""Who is asking, and what they may do."""

from flask import Flask, g, request, session
from flask.sessions import SecureCookieSessionInterface

from causelab.lab.accounts import logins, roles
from causelab.store.users import Role, User
from causelab.web.context import lab


class DashboardCookie(SecureCookieSessionInterface):
    """Sent to the dashboard alone, so that participants' pages stay free of cookies."""

    def get_cookie_path(self, app: Flask) -> str:
        return f"{request.script_root}/admin"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or (lab().public_url or "").startswith("https:")


def recognise() -> User | None:
    if "login" not in session:
        return None
    with lab().db.read() as conn:
        return logins.holder(conn, session["login"])


def log_in(person: User) -> None:
    log_out()
    with lab().db.write() as conn:
        session["login"] = logins.begin(conn, person)


def log_out() -> None:
    if "login" in session:
        with lab().db.write() as conn:
            logins.end(conn, session["login"])
    session.clear()


def user() -> User:
    """The person who is logged in, in a view that needs one."""
    person: User = g.user
    return person


def actor() -> str:
    """Their name in the audit log."""
    return user().email


def may(needed: Role) -> bool:
    """Whether they have at least this role in the request's study."""
    return roles.allows(g.get("role"), needed)
