"""The list of one's studies, and new ones."""

from contextlib import suppress

from flask import render_template, request
from flask.typing import ResponseReturnValue

from causelab.errors import UserError
from causelab.lab import ownership
from causelab.lab.accounts import roles
from causelab.store import monitoring
from causelab.store import studies as stored
from causelab.store.studies import StoredStudy
from causelab.study import catalog, document
from causelab.study.copying import standalone
from causelab.study.document import StudyError
from causelab.web.context import lab
from causelab.web.dashboard import drafts
from causelab.web.dashboard.routing import done, route, study_route
from causelab.web.dashboard.tabs import title_of
from causelab.web.dashboard.visitor import user

TEMPLATE = "Template: "
BLANK = {
    "title": "Blank",
    "summary": "A short file with one factor, two stories and a question, with comments.",
}
CREATED = "The study is ready as a draft. Nobody can take part until you open it."


@route("/", "member")
def studies() -> str:
    with lab().db.read() as conn:
        held, counted = roles.of_user(conn, user()), monitoring.counted_per_study(conn)
        rows = [
            {
                "study": study,
                "title": title_of(study),
                "role": held[study.id],
                "live": drafts.live_version(conn, study),
                "counted": counted.get(study.id, 0),
            }
            for study in reversed(stored.every(conn))
            if study.id in held
        ]
    return render_template("dashboard/studies.html", rows=rows)


@route("/new", "member")
def new_study(error: str = "") -> str:
    built_in = {name: catalog.data(name) for name in catalog.names()}
    templates = {
        name: built_in.pop(name) for name in list(built_in) if built_in[name]["title"].startswith(TEMPLATE)
    }
    starts = {catalog.BLANK: BLANK} | {
        name: own | {"title": own["title"].removeprefix(TEMPLATE).capitalize()}
        for name, own in templates.items()
    }
    return render_template(
        "dashboard/new.html",
        groups={"Start your own study": starts, "Or start from a built-in study": built_in},
        error=error,
    )


@route("/new", "member", "POST", most_bytes=5 * document.MOST_BYTES)
def create_study() -> ResponseReturnValue:
    try:
        source, usual_name = _starting_point()
        with lab().db.write() as conn:
            study = ownership.create(conn, user(), request.form.get("name", ""), usual_name, source)
    except UserError as error:
        return new_study(str(error)), 400
    return done(CREATED, ".overview", name=study.name)


def _starting_point() -> tuple[str, str]:
    """The new study's text, and its name if none is given."""
    if file := request.files.get("file"):
        source = drafts.uploaded_text(file)
        with suppress(StudyError):
            return source, str(document.read(source).data.get("name") or "study")
        return source, "study"
    if (name := request.form.get("from", "")) in (catalog.BLANK, *catalog.names()):
        return standalone(name, name), name
    raise UserError("Choose a built-in study, or a study file to upload.")


@study_route("/copy", "editor", "POST")
def copy_study(study: StoredStudy) -> ResponseReturnValue:
    with lab().db.write() as conn:
        copy = ownership.copy(conn, user(), request.form.get("name", ""), study)
    return done(CREATED, ".overview", name=copy.name)
