"""Running a part of a view as a job."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from flask import Flask, g, has_request_context, request

from causelab import jobs
from causelab.lab import Lab
from causelab.store import reading
from causelab.store.studies import StoredStudy
from causelab.web.context import lab

T = TypeVar("T")


def user() -> str:
    """Who has asked for the current request's jobs. A person's tokens count as that person."""
    person = g.get("user") or g.token.user
    return f"user {person.id}" if person else "command line"


def in_background(
    label: str, function: Callable[..., T], *arguments: Any, state: object = None, quick: bool = False
) -> T:
    """Call `function` as a job, where it has the request's address and `g.study`, and can render templates.

    It does not know who asked, since others may share its result. So check what they may do beforehand.
    """
    address = {"method": request.method, "base_url": request.url_root, "path": request.path}
    address["query_string"] = request.query_string.decode()
    within = lab(), address, g.get("study"), function, arguments
    job: jobs.Job[T] = jobs.Job(label, _in_request, within, state, quick)
    return jobs.run(job)


def _in_request(
    own: Lab,
    address: dict[str, str],
    study: StoredStudy | None,
    function: Callable[..., T],
    arguments: tuple[Any, ...],
) -> T:
    if has_request_context():
        return function(*arguments)
    with _application(own).test_request_context(**address):
        if study:
            g.study = study
        return function(*arguments)


@cache
def _application(own: Lab) -> Flask:
    from causelab.web import create_app

    return create_app(own)


def data_state(study: StoredStudy) -> object:
    """The `state` of a job that reads a study's runs."""
    with lab().db.read() as conn:
        return reading.state(conn, study.id)
