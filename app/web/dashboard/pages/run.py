"""One run: its answers, timeline and replay, and taking it out of the count."""

import time

import orjson
from flask import abort, g, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.results.timeline import timeline
from causelab.runs import review
from causelab.runs.answers import Answers
from causelab.runs.record import progress
from causelab.store import events, identities, runs
from causelab.store.runs import Run
from causelab.store.studies import StoredStudy
from causelab.study.course import Course
from causelab.study.names import FLAGS
from causelab.web.context import lab
from causelab.web.dashboard.routing import done, route, study_route
from causelab.web.dashboard.visitor import actor, may
from causelab.web.participant.run import player

SHORTEST_TELLING_ID = 6


def _named(conn: Connection, study: StoredStudy, participant: str) -> Run:
    found = participant.isalnum() and runs.named(conn, study.id, participant)
    return found or abort(404, "This study has no run of that name.")


def _recruiter_id(conn: Connection, found: Run) -> str | None:
    identity = identities.of_run(conn, found.id)
    # An anonymous person's id is the key to their run.
    return identity.person if may("editor") and identity.source != "anonymous" else None


@study_route("/runs/<participant>", "analyst")
def run(study: StoredStudy, participant: str) -> str:
    with lab().db.read() as conn:
        found = _named(conn, study, participant)
        version, keys = lab().version(conn, found.version_id), runs.step_keys(conn, found.id)
        logged, person = events.of_runs(conn, [found.id]), _recruiter_id(conn, found)
    g.mode = found.mode
    return render_template(
        "dashboard/run.html",
        run=found,
        version=version,
        person=person,
        answers=Answers.of(version.design, found.cell, keys, logged),
        timeline=timeline(version.design, found, keys, logged),
        now=time.time(),
        flags=FLAGS,
    )


# A plan's pictures are at `../pictures`, so the player must sit one level below the root.
@route("/replay.<name>.<participant>", "analyst")
def replay(study: StoredStudy, participant: str) -> str:
    """The person's own player, without their run's address, code or way back to the recruiter."""
    with lab().db.read() as conn:
        found = _named(conn, study, participant)
        stored, design = events.of_runs(conn, [found.id]), lab().version(conn, found.version_id).design
        answers = Answers.of(design, found.cell, runs.step_keys(conn, found.id), stored)
        # The run itself keeps no feedback that has been read.
        state = {
            "ending": None,
            "decided": Course.after(design.study.steps, answers.keys, answers.data).decided,
        }
        logged = [
            {"kind": event.kind, "step": event.step, "data": orjson.loads(event.data)} for event in stored
        ]
        return player(conn, found, replay=logged, events_url="", state=progress(found) | state)


@study_route("/runs/<participant>/exclude", "editor", "POST")
def exclude(study: StoredStudy, participant: str) -> ResponseReturnValue:
    reason = request.form["reason"]
    with lab().db.read() as conn:
        found = _named(conn, study, participant)
        person = _recruiter_id(conn, found) or ""
    if len(person) >= SHORTEST_TELLING_ID and person.lower() in reason.lower():
        raise UserError("Leave the recruiter's id out of the reason, which goes into exports and the log.")
    review.exclude(lab(), found.id, reason, actor())
    return done("The run is excluded, and no longer fills its cell.", ".run", participant=participant)


@study_route("/runs/<participant>/include", "editor", "POST")
def include(study: StoredStudy, participant: str) -> ResponseReturnValue:
    with lab().db.read() as conn:
        found = _named(conn, study, participant)
    review.include(lab(), found.id, actor())
    return done("The exclusion is undone.", ".run", participant=participant)


@study_route("/runs/<participant>/erase", "editor", "POST")
def erase(study: StoredStudy, participant: str) -> ResponseReturnValue:
    with lab().db.read() as conn:
        found = _named(conn, study, participant)
    if "sure" not in request.form:
        raise UserError("Erasing cannot be undone. Tick the box to confirm it.")
    review.erase(lab(), found.id, actor())
    return done(
        "The run's answers are erased. Earlier exports and backups still hold them.",
        ".run",
        participant=participant,
    )
