"""Logging in and out, and the pages that one-time links lead to."""

from flask import g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.lab import accounts
from causelab.lab.accounts import links, logins, roles
from causelab.store import studies, users
from causelab.web.context import lab
from causelab.web.dashboard import visitor
from causelab.web.dashboard.routing import done, own_path, route


def _onward() -> ResponseReturnValue:
    return redirect(own_path(request.args.get("next")) or url_for(".studies"), 303)


@route("/login", "anyone")
def login() -> ResponseReturnValue:
    return _onward() if g.user else _login_page()


def _login_page(error: str = "") -> str:
    with lab().db.read() as conn:
        return render_template("dashboard/login.html", error=error, no_accounts=not users.every(conn))


@route("/login", "anyone", "POST")
def log_in() -> ResponseReturnValue:
    form = request.form
    try:
        person = logins.authenticate(lab(), form["email"], form["password"], request.remote_addr or "")
    except UserError as error:
        return _login_page(str(error)), error.status
    visitor.log_in(person)
    return _onward()


@route("/logout", "member", "POST")
def log_out() -> ResponseReturnValue:
    visitor.log_out()
    return done("You are logged out.", ".login")


@route("/link/<secret>", "anyone")
def link(secret: str, error: str = "") -> str:
    """Looking spends nothing, so a mail scanner cannot use the link up."""
    with lab().db.read() as conn:
        found = links.find(conn, secret)
        return render_template(
            "dashboard/link.html",
            link=found,
            error=error,
            inviter=users.get(conn, found.made_by or 0),
            holder=users.get(conn, found.user_id or 0),
            joining=studies.get(conn, found.study_id).name if found.study_id else None,
            roles=roles.ROLES,
            shortest=accounts.SHORTEST_PASSWORD,
        )


@route("/link/<secret>", "anyone", "POST")
def use_link(secret: str) -> ResponseReturnValue:
    form = request.form
    with lab().db.read() as conn:
        found = links.find(conn, secret)
    if found.study_id and g.user:
        with lab().db.write() as conn:
            links.accept(conn, found, g.user)
        return done("You have joined the study.", ".studies")
    try:
        password_hash = accounts.hash_password(form["password"])
        with lab().db.write() as conn:
            if found.kind == "reset":
                person = links.set_password(conn, found, password_hash)
            else:
                person = links.register(conn, found, form["email"], form["name"], password_hash)
    except UserError as error:
        return link(secret, str(error)), error.status
    visitor.log_in(person)
    return done(
        "Your password is changed." if found.kind == "reset" else f"Welcome, {person.name}.", ".studies"
    )
