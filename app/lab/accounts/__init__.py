"""The people who share a server, and their passwords."""

import re

from sqlalchemy import Connection
from werkzeug.security import generate_password_hash

from causelab.errors import UserError
from causelab.store import audit, credentials, users
from causelab.store.users import User

SHORTEST_PASSWORD = 10
LONGEST_PASSWORD = 200
LONGEST_NAME = 100
_EMAIL = re.compile(r"[^@\s]{1,64}@[^@\s]{1,190}")


def one_line(text: str, what: str) -> str:
    """A name or note, tidied. `what` says what it is, for the error."""
    text = " ".join(text.replace("\0", "").split())
    if not 0 < len(text) <= LONGEST_NAME:
        raise UserError(f"Give {what}, in at most {LONGEST_NAME} characters.")
    return text


def normal_email(email: str) -> str:
    return email.replace("\0", "").strip().lower()


def hash_password(password: str) -> str:
    """Slow on purpose, so call it outside any transaction."""
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise UserError(f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    return generate_password_hash(password)


def create(conn: Connection, email: str, name: str, password_hash: str, *, admin: bool = False) -> User:
    email = normal_email(email)
    if not _EMAIL.fullmatch(email):
        raise UserError("Give an email address, such as name@university.edu.")
    user = users.add(
        conn, email=email, name=one_line(name, "your name"), admin=admin, password_hash=password_hash
    )
    if not user:
        raise UserError(f"{email} already has an account. Log in with it instead.")
    audit.log(conn, email, None, "made an account", "administrator" if admin else "")
    return user


def set_password(conn: Connection, user: User, password_hash: str) -> None:
    """Every login and reset link of the account ends with the old password."""
    users.change(conn, user.id, password_hash=password_hash)
    _shut_out(conn, user)
    credentials.forget_attempts(conn, account=credentials.digest(user.email))
    audit.log(conn, user.email, None, "changed their password")


def set_standing(conn: Connection, user: User, actor: str, *, admin: bool, disabled: bool) -> None:
    """A disabled account loses its logins, links and tokens."""
    users.change(conn, user.id, admin=admin, disabled=disabled)
    if not any(other.admin and not other.disabled for other in users.every(conn)):
        raise UserError("The server needs an administrator. Make someone else one first.")
    if disabled or (user.admin and not admin):
        credentials.remove_links(conn, made_by=user.id)
    if disabled:
        _shut_out(conn, user)
        credentials.remove_tokens(conn, user_id=user.id)
    standing = "disabled" if disabled else "administrator" if admin else "member"
    audit.log(conn, actor, None, "changed an account", f"{user.email}: {standing}")


def _shut_out(conn: Connection, user: User) -> None:
    credentials.end_logins(conn, user_id=user.id)
    credentials.remove_links(conn, user_id=user.id)
