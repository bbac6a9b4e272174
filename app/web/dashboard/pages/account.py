"""One's own password and API tokens."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.lab import accounts, tokens
from causelab.lab.accounts import logins, roles
from causelab.store import credentials, studies
from causelab.web.context import lab
from causelab.web.dashboard import visitor
from causelab.web.dashboard.choices import whole_number
from causelab.web.dashboard.routing import done, route
from causelab.web.dashboard.visitor import user


@route("/account", "member")
def account(secret: str = "") -> str:
    with lab().db.read() as conn:
        held = roles.of_user(conn, user())
        return render_template(
            "dashboard/account.html",
            tokens=credentials.valid_tokens(conn, user_id=user().id),
            names={study.id: study.name for study in studies.every(conn) if study.id in held},
            secret=secret,
            shortest=accounts.SHORTEST_PASSWORD,
        )


@route("/account/password", "member", "POST")
def change_password() -> ResponseReturnValue:
    try:
        logins.authenticate(lab(), user().email, request.form["current"], request.remote_addr or "")
    except logins.ThrottledError:
        raise
    except UserError:
        raise UserError("That is not your current password.") from None
    password_hash = accounts.hash_password(request.form["password"])
    with lab().db.write() as conn:
        accounts.set_password(conn, user(), password_hash)
    visitor.log_in(user())
    return done("Your password is changed, and your other logins have ended.", ".account")


@route("/account/tokens", "member", "POST")
def create_token() -> ResponseReturnValue:
    form = request.form
    with lab().db.write() as conn:
        days = whole_number(form, "days") or 0
        secret = tokens.create(conn, form["name"], user(), form.getlist("study", type=int), days)
    return account(secret)


@route("/account/tokens/revoke", "member", "POST")
def revoke_token() -> ResponseReturnValue:
    with lab().db.write() as conn:
        tokens.revoke(conn, whole_number(request.form, "token") or 0, user())
    return done("The token is revoked.", ".account")
