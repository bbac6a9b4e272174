"""The draft's pictures, clips and tables."""

from itertools import islice

from flask import Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from causelab import jobs
from causelab.errors import UserError
from causelab.lab import files as own_files
from causelab.lab.unpacking import unpack
from causelab.store import files as stored
from causelab.store.studies import StoredStudy
from causelab.study.attachments import BUILT_IN, is_table
from causelab.study.attachments.facts import MOST_BYTES
from causelab.study.used_files import files_used
from causelab.web.context import lab
from causelab.web.dashboard import drafts
from causelab.web.dashboard.choices import Page
from causelab.web.dashboard.errors import LONGEST_FLASH
from causelab.web.dashboard.routing import done, study_route
from causelab.web.dashboard.visitor import actor
from causelab.web.participant.files import file_response

MOST_UPLOAD_BYTES = 60_000_000
FILES_A_PAGE = 48


@study_route("/files", "editor")
def files(study: StoredStudy) -> str:
    with lab().db.read() as conn:
        own, (design, problems) = stored.of_draft(conn, study.id), drafts.checked(conn, study)
    used = set(files_used(design.study)) if design else None
    every = {name: BUILT_IN.facts(name) for name in sorted((used or set()) - own.keys())} | own
    page = Page(len(every), FILES_A_PAGE)
    return render_template(
        "dashboard/files.html",
        files=islice(
            sorted(every.items(), key=lambda each: not is_table(each[0])),
            page.offset,
            page.offset + page.size,
        ),
        own=own,
        unused=() if used is None else own.keys() - used,
        problems=problems,
        page=page,
        limits=MOST_BYTES | {"upload": MOST_UPLOAD_BYTES},
    )


@study_route("/files", "editor", "POST", most_bytes=MOST_UPLOAD_BYTES + 1_000_000)
def upload_files(study: StoredStudy) -> ResponseReturnValue:
    """Files that can be used are kept even if others cannot. The page's script asks for JSON."""
    given = [(file.filename or "", file.read()) for file in request.files.getlist("files") if file]
    if not given:
        raise UserError("Choose at least one file.")
    uploads, refusals = jobs.run(jobs.Job("Checking the files", unpack, (given,), quick=True))
    try:
        with lab().db.write() as conn:
            own_files.add_files(conn, study, uploads, actor())
    except UserError as error:
        uploads, refusals = [], [*refusals, str(error)]
    if request.accept_mimetypes.best == "application/json":
        return {"uploaded": len(uploads), "refusals": refusals}
    flash(
        " ".join([f"Files uploaded: {len(uploads):,}.", *refusals])[:LONGEST_FLASH],
        "bad" if refusals else "good",
    )
    return redirect(url_for(".files"), 303)


@study_route("/files/<file>", "editor")
def draft_file(study: StoredStudy, file: str) -> Response:
    with lab().db.read() as conn:
        found = stored.of_draft(conn, study.id, file).get(file) if file.isprintable() else None
    if not found and file in BUILT_IN.own:
        with lab().db.write() as conn:
            found = own_files.store_built_in(conn, file)
    response = file_response(found or abort(404))
    if is_table(file):
        response.headers.set("Content-Disposition", "attachment", filename=file)
    return response


@study_route("/files/remove", "editor", "POST")
def remove_files(study: StoredStudy) -> ResponseReturnValue:
    """The file that is named, or else all that the draft does not use."""
    with lab().db.read() as conn:
        own = stored.of_draft(conn, study.id).keys()
        if "file" in request.form:
            names = own & {request.form["file"]}
        elif design := drafts.checked(conn, study)[0]:
            names = own - set(files_used(design.study))
        else:
            raise UserError("The draft has problems, so it is not known which files it uses.")
    with lab().db.write() as conn:
        own_files.remove_files(conn, study, sorted(names), actor())
    return done(f"Files removed from the draft: {len(names):,}. Frozen versions keep theirs.", ".files")
