"""Logins, one-time links and tokens. Each is a random secret, of which only the digest is stored."""

import hashlib
import secrets
import time
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Row, Table, delete, insert, select

from causelab.store.tables import links, login_attempts, logins, tokens
from causelab.store.users import Role


@dataclass(frozen=True)
class Link:
    digest: str
    kind: Literal["first", "invitation", "reset"]
    expires_at: float
    made_by: int | None
    user_id: int | None
    """Whose password it resets."""
    study_id: int | None
    role: Role | None
    note: str
    """Whom an invitation is meant for."""


@dataclass(frozen=True)
class StoredToken:
    id: int
    name: str
    user_id: int | None
    """None if it was made on the command line."""
    study_ids: list[int]
    """Empty for every study, which only a token from the command line can be."""
    created_at: float
    expires_at: float
    digest: str


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _issue(conn: Connection, table: Table, seconds: float, prefix: str = "", **values: Any) -> str:
    secret = prefix + secrets.token_hex(24)
    conn.execute(insert(table).values(digest=digest(secret), expires_at=time.time() + seconds, **values))
    return secret


def _valid(conn: Connection, table: Table, **where: Any) -> list[Row[*tuple[Any, ...]]]:
    query = select(table).filter_by(**where).where(table.c.expires_at > time.time())
    return list(conn.execute(query.order_by(table.c.expires_at)))


def add_login(conn: Connection, user_id: int, seconds: float) -> str:
    conn.execute(delete(logins).where(logins.c.expires_at < time.time()))
    return _issue(conn, logins, seconds, user_id=user_id)


def logged_in(conn: Connection, secret: str) -> int | None:
    """The id of the person whose login this is."""
    return next((row.user_id for row in _valid(conn, logins, digest=digest(secret))), None)


def end_logins(conn: Connection, **where: Any) -> None:
    conn.execute(delete(logins).filter_by(**where))


def attempts_since(conn: Connection, since: float) -> list[tuple[str, str]]:
    """The account and origin of each login that has not succeeded."""
    query = select(login_attempts).where(login_attempts.c.at > since)
    return [(row.account, row.origin) for row in conn.execute(query)]


def add_attempt(conn: Connection, account: str, origin: str, forget_before: float) -> None:
    conn.execute(delete(login_attempts).where(login_attempts.c.at < forget_before))
    conn.execute(insert(login_attempts).values(account=account, origin=origin, at=time.time()))


def forget_attempts(conn: Connection, **where: Any) -> None:
    conn.execute(delete(login_attempts).filter_by(**where))


def add_link(conn: Connection, seconds: float, note: str = "", **values: Any) -> str:
    conn.execute(delete(links).where(links.c.expires_at < time.time()))
    return _issue(conn, links, seconds, note=note, **values)


def valid_links(conn: Connection, **where: Any) -> list[Link]:
    return [Link(*row) for row in _valid(conn, links, **where)]


def remove_links(conn: Connection, **where: Any) -> int:
    """How many there were. Of two transactions that remove one link, only one gets it."""
    return conn.execute(delete(links).filter_by(**where)).rowcount


def add_token(conn: Connection, seconds: float, **values: Any) -> str:
    return _issue(conn, tokens, seconds, "causelab_", created_at=time.time(), **values)


def valid_tokens(conn: Connection, **where: Any) -> list[StoredToken]:
    return [StoredToken(*row) for row in _valid(conn, tokens, **where)]


def remove_tokens(conn: Connection, **where: Any) -> None:
    conn.execute(delete(tokens).filter_by(**where))
