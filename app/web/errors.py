"""Errors that no blueprint has claimed. Participants may meet them, so they get a participant's page."""

from flask import Flask, Response, g, make_response
from werkzeug.exceptions import HTTPException

from causelab.errors import UserError
from causelab.web.participant import notices


def register(app: Flask) -> None:
    app.register_error_handler(HTTPException, _page)
    app.register_error_handler(UserError, _page)


def _page(error: HTTPException | UserError) -> Response:
    status = error.status if isinstance(error, UserError) else error.code or 500
    name = "error" if status >= 500 else "not_found" if status == 404 else "bad_link"
    # `g.version` is set once a request's study is known, so that the page speaks its language.
    version = g.get("version")
    return make_response(notices.page(version, None, notices.notice(version, name)), status)
