"""A lab's own pictures, clips and tables."""

import hashlib
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from sqlalchemy import Connection

from causelab.analysis.wording import listed
from causelab.errors import UserError
from causelab.store import audit, files, studies
from causelab.store.files import StoredFile
from causelab.store.studies import StoredStudy
from causelab.study.attachments import BUILT_IN, FileFacts, Files

MOST_FILES, MOST_BYTES = 10_000, 2_000_000_000
"""Of one study's draft."""
MOST_LOGGED = 10


class Upload(NamedTuple):
    name: str
    facts: FileFacts
    content: bytes

    @property
    def stored(self) -> StoredFile:
        return StoredFile(hashlib.sha256(self.content).hexdigest(), **dict(self.facts))


class StoredFiles(Files):
    """Files in the database. Two are equal if they have the same files under the same names."""

    def __init__(self, conn: Connection, stored: Mapping[str, StoredFile]) -> None:
        self._conn, self._stored = conn, stored

    @classmethod
    def of_draft(cls, conn: Connection, study_id: int) -> "StoredFiles":
        return cls(conn, files.of_draft(conn, study_id))

    @property
    def own(self) -> Mapping[str, StoredFile]:
        return self._stored

    def own_facts(self, name: str) -> FileFacts:
        _, media_type, size, seconds = self._stored[name]
        return FileFacts(media_type=media_type, size=size, seconds=seconds)

    def own_content(self, name: str) -> bytes:
        return b"".join(files.parts(self._conn, self._stored[name].digest))

    @cached_property
    def digests(self) -> dict[str, str]:
        """By name, with those of the built-in files."""
        return _built_in_digests() | {name: file.digest for name, file in self._stored.items()}

    def __hash__(self) -> int:
        return hash(tuple(self.digests.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredFiles) and self.digests == other.digests


@cache
def _built_in_digests() -> dict[str, str]:
    return {name: hashlib.sha256(BUILT_IN.content(name)).hexdigest() for name in BUILT_IN.own}


def draft_digests(conn: Connection, study_id: int) -> dict[str, str]:
    return StoredFiles.of_draft(conn, study_id).digests


def store_built_in(conn: Connection, name: str) -> StoredFile:
    upload = Upload(name, BUILT_IN.facts(name), BUILT_IN.content(name))
    files.put(conn, upload.stored, upload.content)
    return upload.stored


def keep(conn: Connection, digests: Mapping[str, str]) -> None:
    """Copy those that are built in into the database, where no later release changes them."""
    for name, _ in digests.items() & _built_in_digests().items():
        store_built_in(conn, name)


def add_files(conn: Connection, study: StoredStudy, uploads: Collection[Upload], actor: str) -> None:
    """Add files to the draft, each in place of any with its name."""
    studies.get(conn, study.id, lock=True)
    present = files.of_draft(conn, study.id)
    new = {each.name: (each.stored, each.content) for each in uploads}
    changed = {
        name: file
        for name, (file, _) in new.items()
        if name not in present or present[name].digest != file.digest
    }
    after = present | changed
    if len(after) > MOST_FILES or sum(file.size for file in after.values()) > MOST_BYTES:
        limits = f"{MOST_FILES:,} files, and {MOST_BYTES // 10**9} GB"
        raise UserError(f"A study may have {limits}. Remove some that it does not use.")
    for name in changed:
        files.put(conn, *new[name])
    files.add_to_draft(conn, study.id, {name: file.digest for name, file in changed.items()})
    _log(conn, actor, study, "uploaded", changed)


def remove_files(conn: Connection, study: StoredStudy, names: Collection[str], actor: str) -> None:
    """From the draft. Frozen versions keep theirs."""
    files.remove_from_draft(conn, study.id, names)
    _log(conn, actor, study, "removed", names)


def _log(conn: Connection, actor: str, study: StoredStudy, verb: str, names: Collection[str]) -> None:
    if names:
        more = [f"{len(names) - MOST_LOGGED:,} more"] if len(names) > MOST_LOGGED else []
        action = f"{verb} {'files' if len(names) > 1 else 'a file'}"
        audit.log(conn, actor, study.id, action, listed([*list(names)[:MOST_LOGGED], *more]))
