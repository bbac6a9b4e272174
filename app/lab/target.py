"""Changing how many participants an opened study wants."""

from contextlib import suppress

from causelab.errors import UserError
from causelab.lab import Lab, Version, lifecycle
from causelab.lab.files import StoredFiles
from causelab.store import audit, files, studies
from causelab.store.studies import StoredStudy
from causelab.study import document
from causelab.study.design import Design
from causelab.study.document import StudyError
from causelab.study.loading import load


def set_target(lab: Lab, study: StoredStudy, target: int, actor: str) -> Version:
    """Make the live version again with another target. The draft's other edits stay unpublished."""
    if study.live_version_id is None:
        raise UserError("Until the study is opened, set its target in the study file.")
    with lab.db.read() as conn:
        live = lab.version(conn, study.live_version_id)
    source = document.with_values(live.source, target=target)
    try:
        with lab.db.read() as conn:
            load(source, StoredFiles(conn, files.described(conn, live.files)))
    except StudyError as error:
        raise UserError(" ".join(f"{each.message} {each.fix}" for each in error.problems)) from None
    # From the frozen content, not the source, which may extend a built-in study that has since changed.
    design = Design(live.study.model_copy(update={"target": target}))
    version = lifecycle.version_of(lab, study, source, design, live.files, live.fingerprint)
    with lab.db.write() as conn:
        study = studies.get(conn, study.id, lock=True)
        if study.live_version_id != live.id:
            raise UserError("Someone has just opened another version. Look at it, then set the target again.")
        studies.change(
            conn, study.id, live_version_id=version.id, draft=_following(study.draft, live, target)
        )
        audit.log(conn, actor, study.id, "changed the target", f"{live.study.target} to {target}")
    return version


def _following(draft: str, live: Version, target: int) -> str:
    """The draft with the new target, so that opening it later does not undo this. One of its own stays."""
    with suppress(StudyError):
        if document.read(draft).data.get("target", live.study.target) == live.study.target:
            return document.with_values(draft, target=target)
    return draft
