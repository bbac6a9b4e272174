"""Errors, shown inside the dashboard."""

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from causelab.errors import UserError
from causelab.study.document import StudyError
from causelab.web.dashboard.routing import came_from

TITLES = {403: "Not allowed", 404: "Not found", 413: "Too large", 500: "Something went wrong"}
LONGEST_FLASH = 600
"""A flashed message travels in the cookie, which has little room."""


def register(blueprint: Blueprint) -> None:
    blueprint.register_error_handler(StudyError, _draft_problems)
    blueprint.register_error_handler(UserError, _user_error)
    blueprint.register_error_handler(HTTPException, _http_error)


def _page(status: int, message: str) -> ResponseReturnValue:
    heading = TITLES.get(status, "That did not work")
    return render_template("dashboard/error.html", heading=heading, message=message), status


def _draft_problems(error: StudyError) -> ResponseReturnValue:
    return render_template("dashboard/draft_problems.html", problems=error.problems), 409


def _user_error(error: UserError) -> ResponseReturnValue:
    if request.method == "POST" and error.status == 400 and (back := came_from()):
        flash(str(error)[:LONGEST_FLASH], "bad")
        return redirect(back, 303)
    return _page(error.status, str(error))


def _http_error(error: HTTPException) -> ResponseReturnValue:
    messages = {
        413: f"This form takes at most {(request.max_content_length or 0) / 10**6:g} MB. Nothing changed.",
        500: "The server's log has the details.",
    }
    return _page(error.code or 500, messages.get(error.code or 500) or error.description or "")
