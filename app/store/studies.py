"""Studies and their frozen versions."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, func, insert, select, update

from causelab.store.database import parameters, upsert
from causelab.store.tables import studies, versions

State = Literal["draft", "open", "paused", "closed", "archived"]


@dataclass(frozen=True)
class StoredStudy:
    id: int
    name: str
    state: State
    draft: str
    """The study file as last saved. It may have problems, and participants never get it."""
    live_version_id: int | None
    codes: dict[str, str]
    """The completion code of each ending."""
    link_key: str
    created_at: float


@dataclass(frozen=True)
class StoredVersion:
    id: int
    study_id: int
    number: int
    digest: str
    fingerprint: str
    source: str
    content: str
    files: dict[str, str]
    created_at: float


_WITH_ID = select(studies).filter_by(**parameters("id"))
_GET = {False: _WITH_ID, True: _WITH_ID.with_for_update(key_share=True)}
_NAMED = select(studies).filter_by(**parameters("name"))


def named(conn: Connection, name: str) -> StoredStudy | None:
    row = conn.execute(_NAMED, {"name": name}).first()
    return StoredStudy(*row) if row else None


def get(conn: Connection, study_id: int, *, lock: bool = False) -> StoredStudy:
    """With `lock`, enrolments and other changes of the study wait until the transaction ends."""
    return StoredStudy(*conn.execute(_GET[lock], {"id": study_id}).one())


def every(conn: Connection) -> list[StoredStudy]:
    return [StoredStudy(*row) for row in conn.execute(select(studies).order_by(studies.c.id))]


def add(conn: Connection, **values: Any) -> StoredStudy | None:
    """None if the name is taken."""
    row = conn.execute(
        upsert(conn, studies).values(values).on_conflict_do_nothing().returning(studies)
    ).first()
    return StoredStudy(**row._asdict()) if row else None


def change(conn: Connection, study_id: int, **values: Any) -> None:
    conn.execute(update(studies).where(studies.c.id == study_id).values(values))


def version(conn: Connection, version_id: int) -> StoredVersion:
    return StoredVersion(*conn.execute(select(versions).where(versions.c.id == version_id)).one())


def version_with_digest(conn: Connection, digest: str) -> int | None:
    found: int | None = conn.scalar(select(versions.c.id).where(versions.c.digest == digest))
    return found


def version_ids(conn: Connection, study_id: int) -> dict[int, int]:
    """Each version's id by its number, oldest first."""
    query = select(versions.c.number, versions.c.id).where(versions.c.study_id == study_id)
    return {row.number: row.id for row in conn.execute(query.order_by(versions.c.number))}


def add_version(conn: Connection, study_id: int, **values: Any) -> int:
    """The caller holds the study's lock."""
    last = conn.scalar(select(func.max(versions.c.number)).where(versions.c.study_id == study_id))
    statement = insert(versions).values(study_id=study_id, number=(last or 0) + 1, **values)
    return int(conn.execute(statement.returning(versions.c.id)).scalar_one())
