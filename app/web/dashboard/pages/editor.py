"""Editing the study file."""

from contextlib import suppress
from dataclasses import replace

from flask import flash, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from causelab.errors import UserError
from causelab.lab import lifecycle
from causelab.lab.files import draft_digests
from causelab.lab.pools import Pools
from causelab.store import studies
from causelab.store.studies import StoredStudy
from causelab.study import document
from causelab.study.document import StudyError
from causelab.study.translation import leftovers
from causelab.web.background import data_state, in_background
from causelab.web.context import lab
from causelab.web.dashboard import drafts
from causelab.web.dashboard.routing import done, study_route
from causelab.web.dashboard.visitor import actor
from causelab.web.stamps import stamp_of

# Far above a study file's limit, so that a text that is too long comes back with the reason.
MOST_FORM_BYTES = 10 * document.MOST_BYTES


def _verdict(study: StoredStudy, source: str) -> tuple[Markup, bool]:
    """What to say of a text, and whether it is free of problems."""
    with lab().db.read() as conn:
        design, problems = drafts.checked(conn, replace(study, draft=source))
        placement = design and Pools(lab(), conn, study).place(design, draft_digests(conn, study.id))
    english = design and leftovers(design.study, source)
    said = {"design": design, "problems": problems, "placement": placement, "leftovers": english}
    return Markup(render_template("dashboard/verdict.html", **said)), bool(design)


def _typed() -> str:
    return drafts.unix_lines(request.form["source"])


def _page(study: StoredStudy, source: str, stamp: str, **more: object) -> str:
    verdict, sound = _verdict(study, source)
    values = {"verdict": verdict, "sound": sound, "source": source, "stamp": stamp}
    return render_template("dashboard/editor.html", saved=source == study.draft, **values, **more)


@study_route("/edit", "editor")
def editor(study: StoredStudy) -> str:
    return _page(study, study.draft, stamp_of(study.draft))


@study_route("/edit/check", "editor", "POST", most_bytes=MOST_FORM_BYTES)
def check_draft(study: StoredStudy) -> str:
    """The verdict on a text as it is being typed. Stores nothing."""
    return in_background(
        "Checking the study", _verdict, study, _typed(), state=data_state(study), quick=True
    )[0]


@study_route("/edit", "editor", "POST", most_bytes=MOST_FORM_BYTES)
def save_draft(study: StoredStudy) -> ResponseReturnValue:
    """A text that cannot be saved comes back in the editor."""
    source, stamp = _typed(), request.form["stamp"]
    try:
        with lab().db.write() as conn:
            study = studies.get(conn, study.id, lock=True)
            overtaken = stamp != stamp_of(study.draft) and source != study.draft
            if not overtaken:
                lifecycle.save_draft(conn, study, source, actor())
    except UserError as error:
        flash(f"Not saved. {error}", "bad")
        return _page(study, source, stamp), 400
    if not overtaken:
        return done("The draft is saved. Participants get it once you open it.", ".editor")
    # The other person's text lives on as a version, whatever this one does next.
    with suppress(StudyError):
        lifecycle.freeze(lab(), study)
    return _page(study, source, stamp_of(study.draft), conflict=drafts.changes(study.draft, source)), 409
