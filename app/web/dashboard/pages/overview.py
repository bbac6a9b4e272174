"""A study's front page: opening it, its link, its state and its target."""

import time
from collections.abc import Mapping
from typing import get_args

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.lab import lifecycle
from causelab.lab.codes import endings_of
from causelab.lab.files import draft_digests
from causelab.lab.pools import Choice, Pools
from causelab.lab.target import set_target
from causelab.prolific.links import entry_link, lab_link
from causelab.store import fills, reading, studies, users
from causelab.store.studies import State, StoredStudy
from causelab.study.document import StudyError
from causelab.study.schema import LabDetails
from causelab.study.translation import leftovers
from causelab.web.context import lab, public_url
from causelab.web.dashboard import drafts
from causelab.web.dashboard.choices import whole_number
from causelab.web.dashboard.routing import done, study_route
from causelab.web.dashboard.visitor import actor, user
from causelab.web.stamps import stamp_of

CHOICES: dict[str, Choice] = {name: name for name in get_args(Choice)}
MOVES: dict[State, dict[State, str]] = {
    "draft": {"archived": "Archive"},
    "open": {"paused": "Pause", "closed": "Close"},
    "paused": {"open": "Resume", "closed": "Close"},
    "closed": {"open": "Reopen", "archived": "Archive"},
}


def _moves(study: StoredStudy) -> dict[State, str]:
    """The states that the study can be put in, each with its button's label."""
    return MOVES.get(study.state) or {
        "closed" if study.live_version_id else "draft": "Take out of the archive"
    }


@study_route("/", "analyst")
def overview(study: StoredStudy) -> str:
    with lab().db.read() as conn:
        live, (draft, problems) = drafts.live_version(conn, study), drafts.checked(conn, study)
        pool = fills.Pool(study.id, "live", live.fingerprint if live else "")
        address = public_url("participant.consent_page", name=study.name)
        return render_template(
            "dashboard/overview.html",
            live=live,
            design=live.design if live else draft,
            problems=problems,
            edited=live and not drafts.is_live(conn, study, draft),
            fills=fills.of_pool(conn, pool, time.time()).values(),
            runs_per_mode=reading.runs_per_mode(conn, study.id),
            link=live and entry_link(address, live.study.recruitment),
            lab_link=live and lab_link(address, live.study.recruitment),
            public=lab().public_url,
            endings=endings_of(live.study) if live else {},
            moves=_moves(study),
        )


@study_route("/open", "editor")
def review_opening(study: StoredStudy) -> str:
    """What opening the draft would change and cost, with the lab's details to confirm."""
    with lab().db.read() as conn:
        design, live = lifecycle.draft_design(conn, study), drafts.live_version(conn, study)
        known = design.study.lab or (live and live.study.lab)
        files = draft_digests(conn, study.id)
        return render_template(
            "dashboard/open.html",
            design=design,
            live=live,
            details=_typed_details() if request.method == "POST" else dict(known or user().lab_details),
            placement=Pools(lab(), conn, study).place(design, files),
            changes=drafts.changes(live.source, study.draft) if live else [],
            files=drafts.changed_files(live.files, files) if live else [],
            stamp=_stamp(study, files),
            leftovers=leftovers(design.study, study.draft),
        )


def _stamp(study: StoredStudy, files: Mapping[str, str]) -> str:
    return stamp_of(f"{study.draft}{sorted(files.items())}")


def _typed_details() -> dict[str, str]:
    return {key: drafts.unix_lines(request.form.get(key, "")).strip() for key in LabDetails.model_fields}


@study_route("/open", "editor", "POST")
def open_study(study: StoredStudy) -> ResponseReturnValue:
    try:
        study, files = _as_reviewed(study, _typed_details())
        choice = CHOICES.get(request.form.get("design", ""))
        version = lifecycle.open_study(lab(), study, actor(), choice, files)
    except UserError as error:
        flash(str(error), "bad")
        with lab().db.read() as conn:
            study = studies.get(conn, study.id)
        return review_opening(study), 400
    return done(lifecycle.announcement(lab(), version), ".overview")


def _as_reviewed(study: StoredStudy, details: dict[str, str]) -> tuple[StoredStudy, dict[str, str]]:
    """The draft with the lab's details, and its files, if they are those that the page showed."""
    with lab().db.read() as conn:
        _files_as_reviewed(conn, study)
        known = dict(lifecycle.draft_design(conn, study).study.lab or {})
    try:
        source = study.draft if known == details else lifecycle.revised(lab(), study, lab=details)
    except StudyError as error:
        raise UserError(
            " ".join(f"`{each.key}`: {each.message} {each.fix}" for each in error.problems)
        ) from None
    with lab().db.write() as conn:
        study = studies.get(conn, study.id, lock=True)
        files = _files_as_reviewed(conn, study)
        users.change(conn, user().id, lab_details=details)
        return lifecycle.save_draft(conn, study, source, actor()), files


def _files_as_reviewed(conn: Connection, study: StoredStudy) -> dict[str, str]:
    files = draft_digests(conn, study.id)
    if _stamp(study, files) != request.form.get("stamp"):
        raise UserError("The draft or a file was edited while you had this page open. Check it again.")
    return files


@study_route("/state", "editor", "POST")
def change_state(study: StoredStudy) -> ResponseReturnValue:
    with lab().db.write() as conn:
        study = studies.get(conn, study.id, lock=True)
        state = next((move for move in _moves(study) if move == request.form["state"]), None)
        if not state:
            raise UserError(f"Nothing was changed: the study's state is {study.state}.")
        lifecycle.set_state(conn, study, state, actor())
    more = " Whoever has begun can still finish." if study.state == "open" else ""
    return done(f"The study is now {'a draft' if state == 'draft' else state}.{more}", ".overview")


@study_route("/target", "editor", "POST")
def change_target(study: StoredStudy) -> ResponseReturnValue:
    version = set_target(lab(), study, whole_number(request.form, "target") or 0, actor())
    return done(f"The target is {version.study.target:,}: {version.design.quota:,} a cell.", ".overview")
