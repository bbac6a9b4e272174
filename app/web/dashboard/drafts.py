"""What the pages that change or compare study files share."""

import difflib
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection
from werkzeug.datastructures import FileStorage

from causelab.errors import UserError
from causelab.lab import Version, lifecycle
from causelab.lab.files import draft_digests
from causelab.spec import Problem
from causelab.store.studies import StoredStudy
from causelab.study import document
from causelab.study.design import Design
from causelab.study.document import StudyError
from causelab.web.context import lab


class Line(NamedTuple):
    change: str
    """same, added or removed."""
    number: int
    text: str


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n")


def uploaded_text(file: FileStorage) -> str:
    content = file.read(document.MOST_BYTES + 1)
    if len(content) > document.MOST_BYTES or b"\0" in content:
        raise UserError(f"A study file is UTF-8 text of at most {document.MOST_BYTES // 1000} kB.")
    try:
        return unix_lines(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError("That file is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def checked(conn: Connection, study: StoredStudy) -> tuple[Design | None, list[Problem]]:
    """The draft's design, or its problems."""
    try:
        return lifecycle.draft_design(conn, study), []
    except StudyError as error:
        return None, error.problems


def live_version(conn: Connection, study: StoredStudy) -> Version | None:
    return lab().version(conn, study.live_version_id) if study.live_version_id else None


def is_live(conn: Connection, study: StoredStudy, draft: Design | None) -> bool:
    """Whether new participants already get what the draft says."""
    live = live_version(conn, study)
    return bool(
        live
        and draft
        and draft.study.model_dump_json() == live.study.model_dump_json()
        and not changed_files(live.files, draft_digests(conn, study.id))
    )


def changed_files(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [name for name in old if name in new and old[name] != new[name]]


def changes(old: str, new: str) -> list[list[Line]]:
    """Each stretch of changed lines, with a few around it."""
    before, after = old.splitlines(), new.splitlines()
    stretches = []
    for group in difflib.SequenceMatcher(None, before, after).get_grouped_opcodes(2):
        lines = []
        for kind, start, end, new_start, new_end in group:
            if kind != "equal":
                lines += [Line("removed", place + 1, before[place]) for place in range(start, end)]
            change = "same" if kind == "equal" else "added"
            lines += [Line(change, place + 1, after[place]) for place in range(new_start, new_end)]
        stretches.append(lines)
    return stretches
