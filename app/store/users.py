"""Accounts, and their roles in studies."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, delete, select, update

from causelab.store.database import upsert
from causelab.store.tables import members, studies, users

Role = Literal["analyst", "editor", "owner"]


@dataclass(frozen=True)
class User:
    id: int
    email: str
    """In lower case. It is the name to log in with, and names the person in the audit log."""
    name: str
    admin: bool
    disabled: bool
    lab_details: dict[str, str]
    """The `lab` of the study that they last opened."""
    password_hash: str = field(repr=False)


def _one(conn: Connection, where: ColumnElement[bool]) -> User | None:
    row = conn.execute(select(users).where(where)).first()
    return User(*row) if row else None


def get(conn: Connection, user_id: int) -> User | None:
    return _one(conn, users.c.id == user_id)


def with_email(conn: Connection, email: str) -> User | None:
    return _one(conn, users.c.email == email)


def every(conn: Connection) -> list[User]:
    return [User(*row) for row in conn.execute(select(users).order_by(users.c.id))]


def add(conn: Connection, **values: Any) -> User | None:
    """None if the email address is taken."""
    statement = upsert(conn, users).values(disabled=False, lab_details={}, **values)
    row = conn.execute(statement.on_conflict_do_nothing().returning(users)).first()
    return User(**row._asdict()) if row else None


def change(conn: Connection, user_id: int, **values: Any) -> None:
    conn.execute(update(users).where(users.c.id == user_id).values(values))


def roles(conn: Connection, user_id: int) -> dict[int, Role]:
    """The roles that a person was given, by study id."""
    return {row.study_id: row.role for row in conn.execute(select(members).filter_by(user_id=user_id))}


def ownerless(conn: Connection) -> list[int]:
    """The ids of the studies that have no owner who can log in."""
    owned = select(members.c.study_id).join(users).where(members.c.role == "owner", ~users.c.disabled)
    return list(conn.scalars(select(studies.c.id).where(studies.c.id.not_in(owned))))


def team(conn: Connection, study_id: int) -> list[tuple[User, Role]]:
    query = select(users, members.c.role).join(members).where(members.c.study_id == study_id)
    return [(User(*row[:-1]), row.role) for row in conn.execute(query.order_by(users.c.id))]


def set_role(conn: Connection, study_id: int, user_id: int, role: Role | None) -> None:
    conn.execute(delete(members).filter_by(study_id=study_id, user_id=user_id))
    if role:
        conn.execute(upsert(conn, members).values(study_id=study_id, user_id=user_id, role=role))
