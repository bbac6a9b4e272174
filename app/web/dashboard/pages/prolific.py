"""The Prolific tab: what works without a token, and the pages from which the rest is reached."""

from collections import Counter
from functools import partial

from flask import render_template, request
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.lab.codes import endings_of
from causelab.prolific import (
    approval,
    attempts,
    demographic_export,
    eligibility,
    following,
    linking,
    money,
    places,
    previews,
    statuses,
    sync,
)
from causelab.prolific.endings import HANDLING
from causelab.prolific.judging import PROPOSALS
from causelab.prolific.links import entry_link
from causelab.prolific.pay.accounts import Books
from causelab.prolific.review import ids_to_approve, review
from causelab.runs import allocation
from causelab.store.prolific import attempts as stored_attempts
from causelab.store.prolific import listings, submissions
from causelab.store.studies import StoredStudy
from causelab.web.context import lab, public_url
from causelab.web.dashboard.choices import Page
from causelab.web.dashboard.routing import done, study_route
from causelab.web.dashboard.spending import token_state
from causelab.web.dashboard.visitor import actor

ENCODINGS = {"utf-8": "Unchanged, XLSX or UTF-8", "cp1252": "Excel's plain CSV"}
TESTS_SHOWN = 20


@study_route("/prolific", "editor")
def prolific(study: StoredStudy) -> str:
    with lab().db.read() as conn:
        design, every = places.design_of(lab(), conn, study), listings.of_study(conn, study.id)
        listing = following.current_of(every)
        return render_template(
            "dashboard/prolific/recruit.html",
            design=design,
            link=entry_link(
                public_url("participant.consent_page", name=study.name), design.study.recruitment
            ),
            endings=endings_of(design.study),
            handling=HANDLING,
            lease=allocation.lease_minutes(design.study),
            listing=listing,
            obstacle=listing and linking.not_ready(lab(), study, listing),
            places=listing and places.Places(conn, listing),
            wanted=places.shortfall(conn, study, design),
            filters=map(eligibility.spoken, listing.filters if listing else ()),
            unknown=[
                e
                for e in stored_attempts.of_study(conn, study.id, states=stored_attempts.OPEN)
                if e.kind not in ("approve", "return")
            ],
            words=attempts.WORDS,
            statuses=statuses,
            money=money,
            token=token_state(),
        )


@study_route("/prolific/review", "editor")
def prolific_review(study: StoredStudy) -> str:
    with lab().db.read() as conn:
        books = Books(lab(), conn, study)
        tests = [each for each in submissions.arrivals(conn, study.id) if each.run.mode != "live"]
    entries = review(books)
    counts = Counter(entry.proposal for entry in entries)
    shown = request.args.get("show") or next((name for name in PROPOSALS if counts[name]), "approve")
    chosen = [entry for entry in entries if entry.proposal == shown]
    page = Page(len(chosen))
    return render_template(
        "dashboard/prolific/review.html",
        entries=chosen[page.offset : page.offset + page.size],
        page=page,
        shown=shown,
        counts=counts,
        proposals=PROPOSALS,
        ids=ids_to_approve(entries),
        can=partial(approval.can, books),
        reconciled=any(entry.submission for entry in entries),
        listing=books.current,
        tests=tests[-TESTS_SHOWN:],
        encodings=ENCODINGS,
        token=token_state(),
    )


@study_route("/prolific/upload", "editor", "POST", most_bytes=30_000_000)
def prolific_upload(study: StoredStudy) -> ResponseReturnValue:
    encoding = request.form.get("encoding", "utf-8")
    if "file" not in request.files or encoding not in ENCODINGS:
        raise UserError("Choose the file that you downloaded from Prolific, and how it was saved.")
    imported = demographic_export.upload(lab(), study, request.files["file"].read(), actor(), encoding)
    return done(str(imported), ".prolific_review")


@study_route("/prolific/sync", "editor", "POST")
def prolific_sync(study: StoredStudy) -> ResponseReturnValue:
    """It reads only what an administrator has linked to this study, so any editor may ask for it."""
    said = f"Submissions on Prolific: {sync.sync_study(lab(), study.id):,}."
    if "demographics" in request.form:
        said += f" Demographics joined: {demographic_export.fetch(lab(), study, actor()).with_run:,}."
    return done(said, ".prolific_review")


@study_route("/prolific/test", "editor", "POST")
def prolific_mark_test(study: StoredStudy) -> ResponseReturnValue:
    test = "undo" not in request.form
    previews.mark(lab(), study, request.form["participant"], actor(), test=test)
    said = "The run is now a preview, and its id can be used again." if test else "The run is live again."
    return done(said, ".prolific_review")
