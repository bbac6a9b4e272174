"""Tokens, with which scripts read studies through the API."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from causelab.errors import NotFoundError, UserError
from causelab.lab.accounts import one_line, roles
from causelab.store import audit, credentials, users
from causelab.store.studies import StoredStudy
from causelab.store.users import User

LONGEST_DAYS = 730


@dataclass(frozen=True)
class Token:
    name: str
    user: User | None
    """None if it was made on the command line."""
    study_ids: Sequence[int]

    @property
    def actor(self) -> str:
        """Its name in the audit log."""
        return f"{_actor(self.user)} (token {self.name})"

    def may_read(self, conn: Connection, study: StoredStudy) -> bool:
        """A person's token reads a study only for as long as they may."""
        if self.user:
            return study.id in self.study_ids and study.id in roles.of_user(conn, self.user)
        return not self.study_ids or study.id in self.study_ids


def _actor(user: User | None) -> str:
    return user.email if user else audit.COMMAND_LINE


def create(conn: Connection, name: str, user: User | None, study_ids: Sequence[int], days: int = 90) -> str:
    """The new token, which cannot be shown again. One without a user or studies reads every study."""
    name = one_line(name, "the token a name")
    if not 1 <= days <= LONGEST_DAYS:
        raise UserError(f"A token lasts 1 to {LONGEST_DAYS} days.")
    if user and not (study_ids and set(study_ids) <= roles.of_user(conn, user).keys()):
        raise UserError("Choose at least one of your studies for the token to read.")
    _log(conn, user, study_ids, "made a token", name)
    values = {"name": name, "user_id": user.id if user else None, "study_ids": sorted(set(study_ids))}
    return credentials.add_token(conn, days * 24 * 3600, **values)


def verify(conn: Connection, secret: str) -> Token | None:
    """None if the token is unknown, expired or revoked."""
    for stored in credentials.valid_tokens(conn, digest=credentials.digest(secret)):
        return Token(stored.name, users.get(conn, stored.user_id or 0), stored.study_ids)
    return None


def revoke(conn: Connection, token_id: int, user: User | None) -> None:
    """A person revokes their own tokens, and the command line any."""
    for stored in credentials.valid_tokens(conn, **({"user_id": user.id} if user else {})):
        if stored.id == token_id:
            credentials.remove_tokens(conn, id=token_id)
            _log(conn, user, stored.study_ids, "revoked a token", stored.name)
            return
    raise NotFoundError(f"There is no token {token_id}. It may have expired.")


def _log(conn: Connection, user: User | None, study_ids: Sequence[int], action: str, name: str) -> None:
    for study_id in set(study_ids) or [None]:
        audit.log(conn, _actor(user), study_id, action, name)
