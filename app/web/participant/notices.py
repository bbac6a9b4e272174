"""How a visit ends: the words, the code and the way back."""

from functools import lru_cache

from flask import render_template
from markupsafe import Markup
from sqlalchemy import Connection

from causelab.lab import Lab, Version
from causelab.lab.codes import code_for
from causelab.prolific import money
from causelab.prolific.links import return_url
from causelab.spec import Json
from causelab.store import identities, studies
from causelab.store.runs import Mode, Run
from causelab.store.studies import StoredStudy
from causelab.study import interface
from causelab.study.design import Design
from causelab.study.typesetting import Typeset, Typesetter


def as_markup(line: Typeset) -> str:
    """A title or a label, for a template."""
    return line if isinstance(line, str) else Markup(line["html"])


@lru_cache(maxsize=256)
def _words(design: Design, typesetter: Typesetter) -> Json:
    return {
        "language": design.study.language,
        "direction": "rtl" if typesetter.right_to_left else "ltr",
        "title": typesetter.line(typesetter.fill(design.study.public_title, design.common_words)),
        "texts": interface.lines(design, typesetter),
    }


def page_words(version: Version | None, mode: Mode | None) -> Json:
    """What every participant template needs."""
    if version:
        return _words(version.design, version.typesetter) | {"mode": mode}
    texts = interface.default_texts()
    return {"language": "en", "direction": "ltr", "title": "causelab", "texts": texts, "mode": mode}


def notice(version: Version | None, name: str, more: str = "") -> Json:
    texts = interface.texts(version.design) if version else interface.default_texts()
    typesetter = version.typesetter if version else Typesetter()
    return {
        "name": name,
        "title": typesetter.line(texts[f"{name}_title"]),
        "html": typesetter.html(f"{texts[f'{name}_text']}\n\n{more}"),
        "code": None,
        "return_url": None,
    }


def ending(
    study: StoredStudy, version: Version, mode: Mode, name: str, person: str = "", more: str = ""
) -> Json:
    """A notice with its code. Only live runs get a real one."""
    label = "code_label" if name == "completed" else "code_label_other"
    shown = notice(version, name, more) | {"code_label": page_words(version, mode)["texts"][label]}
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
    words, step = version.design.stage(run.cell).words, version.study.steps.get(run.last_step or "")
    more = ""
    if run.status == "completed" and not run.erased:
        earned = {"bonus": money.plain(run.bonus)} if version.study.bonus else {}
        more = version.typesetter.fill(version.study.debriefing, {**words, **earned})
    elif run.status == "screened_out" and step:
        more = version.typesetter.fill(step.text, words)
    person = identities.of_run(conn, run.id).person
    name = "withdrawn" if run.status == "active" else run.status
    shown = ending(studies.get(conn, run.study_id), version, run.mode, name, person, more)
    if run.status == "screened_out" and step and step.title:
        shown["title"] = version.typesetter.line(version.typesetter.fill(step.title, words))
    if run.erased:
        # The words are those of a withdrawal, and the code is still the one that was earned.
        return notice(version, "withdrawn") | {
            key: shown[key] for key in ("code", "code_label", "return_url")
        }
    return shown


def page(version: Version | None, mode: Mode | None, shown: Json) -> str:
    return render_template("participant/notice.html", ending=shown, **page_words(version, mode))
