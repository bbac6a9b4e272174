"""How a visit ends: the words, the code and the way back."""

from flask import render_template
from sqlalchemy import Connection

from app.lab import Lab, Version
from app.lab.codes import code_for
from app.prolific.links import return_url
from app.spec import Json
from app.store import identities, studies
from app.store.runs import Mode, Run
from app.store.studies import StoredStudy
from app.study import interface, markup
from app.study.design import Design


def page_words(design: Design | None, mode: Mode | None) -> Json:
    """What every participant template needs."""
    if not design:
        return {"language": "en", "title": "causelab", "texts": interface.default_texts(), "mode": mode}
    title = markup.fill(design.study.public_title, design.common_words)
    return {"language": design.study.language, "title": title, "texts": interface.texts(design), "mode": mode}


def notice(design: Design | None, name: str, pictures: str = "", more: str = "") -> Json:
    texts = page_words(design, None)["texts"]
    html = markup.render(f"{texts[f'{name}_text']}\n\n{more}", pictures)
    return {"name": name, "title": texts[f"{name}_title"], "html": html, "code": None, "return_url": None}


def ending(
    study: StoredStudy, version: Version, mode: Mode, name: str, person: str = "", more: str = ""
) -> Json:
    """A notice with its code. Only live runs get a real one."""
    shown = notice(version.design, name, version.picture_folder, more)
    code, recruitment = code_for(study.codes, name), version.study.recruitment
    if mode != "live":
        return shown | {"code": mode.upper()}
    if not code or (recruitment.source != "prolific" and name != "completed"):
        return shown
    return shown | {"code": code, "return_url": return_url(recruitment, name, code, person)}


def run_ending(lab: Lab, conn: Connection, run: Run) -> Json | None:
    if run.status == "active" and not run.erased:
        return None
    version = lab.version(conn, run.version_id)
    debriefing = ""
    if run.status == "completed" and not run.erased:
        debriefing = markup.fill(version.study.debriefing, version.design.stage(run.cell).words)
    person = identities.of_run(conn, run.id).person
    name = "withdrawn" if run.status == "active" else run.status
    shown = ending(studies.get(conn, run.study_id), version, run.mode, name, person, debriefing)
    if run.erased:
        # The words are those of a withdrawal, and the code is still the one that was earned.
        earned = {key: shown[key] for key in ("code", "return_url")}
        return notice(version.design, "withdrawn", version.picture_folder) | earned
    return shown


def page(design: Design | None, mode: Mode | None, shown: Json) -> str:
    return render_template("participant/notice.html", ending=shown, **page_words(design, mode))
