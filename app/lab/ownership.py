"""Studies that a person makes, and so owns."""

import secrets
from contextlib import suppress

from sqlalchemy import Connection

from causelab.lab import lifecycle
from causelab.store import files, users
from causelab.store.studies import StoredStudy
from causelab.store.users import User
from causelab.study import document
from causelab.study.copying import slug
from causelab.study.document import StudyError

_SUFFIX_CHARACTERS = "bcdfghjkmnpqrstvwxz23456789"


def create(conn: Connection, owner: User, wanted: str, usual: str, source: str) -> StoredStudy:
    """A draft with the name `wanted`, or failing that one like `usual`. Its text may have problems.

    All of a server's studies share one set of names, so being refused a name would show that it is in use.
    Only administrators can be refused: everyone else's names get a random ending, taken or not.
    """
    name = slug(wanted) or slug(usual) or "study"
    if not owner.admin or (not wanted.strip() and lifecycle.find(conn, name)):
        name += "-" + "".join(secrets.choice(_SUFFIX_CHARACTERS) for _ in range(5))
    with suppress(StudyError):
        if document.read(source).data.get("name") != name:
            source = document.with_values(source, name=name)
    study = lifecycle.create(conn, name, source, owner.email)
    users.set_role(conn, study.id, owner.id, "owner")
    return study


def copy(conn: Connection, owner: User, wanted: str, original: StoredStudy) -> StoredStudy:
    """A new study with the draft and files of `original`, and none of its runs, codes or team."""
    study = create(conn, owner, wanted, original.name, original.draft)
    own = files.of_draft(conn, original.id)
    files.add_to_draft(conn, study.id, {name: file.digest for name, file in own.items()})
    return study
