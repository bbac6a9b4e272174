"""A study's life: draft, frozen versions, open, paused, closed."""

import hashlib
import re
import secrets
import time
from collections.abc import Mapping
from dataclasses import replace

import orjson
from sqlalchemy import Connection

from causelab.errors import NotFoundError, UserError
from causelab.lab import Lab, Version, files
from causelab.lab.codes import new_codes
from causelab.lab.pools import Choice, Pools
from causelab.spec import Problem, suggest
from causelab.store import audit, studies
from causelab.store.studies import State, StoredStudy
from causelab.study import catalog, document
from causelab.study.copying import standalone
from causelab.study.design import Design
from causelab.study.document import StudyError
from causelab.study.loading import load
from causelab.study.schema import STUDY_NAME
from causelab.study.used_files import files_used

NEEDS_LAB = "Participants must be told who runs the study, whom to write to and who approved it."


def find(conn: Connection, name: str) -> StoredStudy | None:
    return studies.named(conn, name) if re.fullmatch(STUDY_NAME, name) else None


def get_or_adopt(lab: Lab, name: str, actor: str) -> StoredStudy:
    """The lab's study of that name. A built-in one that it does not have yet becomes a draft."""
    with lab.db.read() as conn:
        if study := find(conn, name):
            return study
        if name not in catalog.names():
            raise unknown(conn, name)
    source = standalone(name, name)
    with lab.db.write() as conn:
        study = _add(conn, name, source, actor) or find(conn, name)
    assert study
    return study


def unknown(conn: Connection, name: str) -> NotFoundError:
    """For the command line only: it names the lab's other studies."""
    known = dict.fromkeys([*(study.name for study in studies.every(conn)), *catalog.names()])
    return NotFoundError(f"There is no study `{name}`. {suggest(name, known)}")


def create(conn: Connection, name: str, source: str, actor: str) -> StoredStudy:
    if not re.fullmatch(STUDY_NAME, name):
        raise UserError("A study's name has up to 60 lower-case letters, digits and hyphens.")
    if study := _add(conn, name, source, actor):
        return study
    raise UserError(f"The name `{name}` is taken. Choose another.")


def _add(conn: Connection, name: str, source: str, actor: str) -> StoredStudy | None:
    secret = {"codes": new_codes(), "link_key": secrets.token_hex(32)}
    study = studies.add(conn, name=name, state="draft", draft=source, created_at=time.time(), **secret)
    if study:
        audit.log(conn, actor, study.id, "created")
    return study


def save_draft(conn: Connection, study: StoredStudy, source: str, actor: str) -> StoredStudy:
    """Keep the text even if it has problems. Participants are not affected until it is opened."""
    if len(source.encode()) > document.MOST_BYTES or "\0" in source:
        raise UserError(f"A study file is plain text of at most {document.MOST_BYTES // 1000} kB.")
    if source != study.draft:
        studies.change(conn, study.id, draft=source)
        audit.log(conn, actor, study.id, "edited")
    return studies.get(conn, study.id)


def revised(lab: Lab, study: StoredStudy, /, **values: object) -> str:
    """The draft with top-level keys set, such as `lab` or `target`. Raises StudyError if that spoils it."""
    source = document.with_values(study.draft, **values)
    with lab.db.read() as conn:
        draft_design(conn, replace(study, draft=source))
    return source


def draft_design(conn: Connection, study: StoredStudy) -> Design:
    """Raises StudyError if the draft has problems. It may wait for a job, so hold no lock meanwhile."""
    design = load(study.draft, files.StoredFiles.of_draft(conn, study.id))
    if design.study.name != study.name:
        problem = Problem(("name",), "A study cannot be renamed.", f"Write `name: {study.name}`, or copy it.")
        raise StudyError([document.read(study.draft).locate(problem)])
    return design


def freeze(lab: Lab, study: StoredStudy) -> Version:
    """The version that equals `study`'s draft, made if need be. It joins no runs that saw another."""
    with lab.db.read() as conn:
        design, uploaded = draft_design(conn, study), files.draft_digests(conn, study.id)
        placement = Pools(lab, conn, study).place(design, uploaded)
        pool = placement.kept or placement.own
    return version_of(lab, study, study.draft, design, uploaded, pool.fingerprint)


def version_of(
    lab: Lab, study: StoredStudy, source: str, design: Design, uploaded: Mapping[str, str], fingerprint: str
) -> Version:
    """The pool's version with this design and the `uploaded` files that it uses, made if need be."""
    with lab.db.write() as conn:
        studies.get(conn, study.id, lock=True)
        version_id = _store(lab, conn, study, source, design, uploaded, fingerprint)
    with lab.db.read() as conn:
        return lab.version(conn, version_id)


def _store(
    lab: Lab,
    conn: Connection,
    study: StoredStudy,
    source: str,
    design: Design,
    uploaded: Mapping[str, str],
    fingerprint: str,
) -> int:
    """The caller holds the study's lock."""
    content = design.study.model_dump_json()
    used = {name: uploaded[name] for name in files_used(design.study)}
    for version_id in reversed(studies.version_ids(conn, study.id).values()):
        known = lab.version(conn, version_id)
        if (known.fingerprint, known.files) == (
            fingerprint,
            used,
        ) and known.study.model_dump_json() == content:
            return version_id
    files.keep(conn, used)
    # The digest is in the address of the version's files; the study's key makes it unguessable.
    digest = hashlib.sha256(orjson.dumps([study.link_key, content, used, fingerprint])).hexdigest()[:32]
    values = {"digest": digest, "fingerprint": fingerprint, "content": content, "files": used}
    return studies.version_with_digest(conn, digest) or studies.add_version(
        conn, study.id, source=source, created_at=time.time(), **values
    )


def open_study(
    lab: Lab,
    study: StoredStudy,
    actor: str,
    choice: Choice | None = None,
    uploaded: Mapping[str, str] | None = None,
) -> Version:
    """Freeze the draft and give it to new participants. Runs under way keep their version.

    `uploaded` are the files as they were reviewed, by default the draft's. Raises ChoiceError if live runs
    saw something else, and `choice` does not settle what becomes of them.
    """
    with lab.db.read() as conn:
        design = draft_design(conn, study)
        if not design.study.lab:
            raise UserError(f"{NEEDS_LAB} Add these under `lab`.")
        uploaded = files.draft_digests(conn, study.id) if uploaded is None else uploaded
        # The slow part is kept, so that arrivals wait only a moment for the lock below.
        Pools(lab, conn, study).place(design, uploaded)
    with lab.db.write() as conn:
        placement = Pools(lab, conn, studies.get(conn, study.id, lock=True)).place(design, uploaded)
        pool = placement.chosen(choice)
        version_id = _store(lab, conn, study, study.draft, design, uploaded, pool.fingerprint)
        studies.change(conn, study.id, state="open", live_version_id=version_id)
        number = studies.version(conn, version_id).number
        audit.log(conn, actor, study.id, "opened", f"version {number}{placement.logged(pool)}")
    with lab.db.read() as conn:
        return lab.version(conn, version_id)


def announcement(lab: Lab, version: Version) -> str:
    """What to say of a version that has just been opened."""
    with lab.db.read() as conn:
        pools = Pools(lab, conn, studies.get(conn, version.study_id))
    more = f" {pools.option(version.fingerprint)}" if pools.runs else ""
    return (
        f"Version {version.number} of {version.study.name} is open for {version.study.target:,} people.{more}"
    )


def set_state(conn: Connection, study: StoredStudy, state: State, actor: str) -> None:
    """Pause, resume, close or archive. Only new consents stop: whoever has begun can finish."""
    if state != "archived" and (study.live_version_id is None) != (state == "draft"):
        raise UserError("A study can be paused, resumed or closed only once it has been opened.")
    studies.change(conn, study.id, state=state)
    audit.log(conn, actor, study.id, "resumed" if state == "open" else state)
