"""Logging in, with a limit on guesses."""

import time

from sqlalchemy import Connection
from werkzeug.security import check_password_hash, generate_password_hash

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.lab.accounts import normal_email
from causelab.store import credentials, users
from causelab.store.users import User

VALID_SECONDS = 14 * 24 * 3600
WINDOW_MINUTES = 15
GUESSES = 5
"""For one account from one address. So a stranger's guesses do not at once lock its holder out."""
GUESSES_IN_ALL = 50
"""For one account from anywhere, and from one address for any account."""


class ThrottledError(UserError):
    status = 429


def authenticate(lab: Lab, email: str, password: str, origin: str) -> User:
    """The person with this password. An unknown address takes as long, and fails in the same words."""
    email = normal_email(email)
    # What is typed as an address may be a password, so only its digest is kept.
    account, since = credentials.digest(email), time.time() - WINDOW_MINUTES * 60
    with lab.db.write() as conn:
        recent = credentials.attempts_since(conn, since)
        on_account = sum(tried == account for tried, _ in recent)
        from_origin = sum(source == origin for _, source in recent)
        if recent.count((account, origin)) >= GUESSES or max(on_account, from_origin) >= GUESSES_IN_ALL:
            raise ThrottledError(f"Too many wrong passwords. Try again in {WINDOW_MINUTES} minutes.")
        # Counted before the slow check, so that guesses sent all at once are limited too.
        credentials.add_attempt(conn, account, origin, since)
        user = users.with_email(conn, email)
    if not user:
        generate_password_hash(password)
    if not user or not check_password_hash(user.password_hash, password) or user.disabled:
        raise UserError("That email address and password do not match an account.")
    with lab.db.write() as conn:
        credentials.forget_attempts(conn, account=account, origin=origin)
    return user


def begin(conn: Connection, user: User) -> str:
    """The secret of a new login."""
    return credentials.add_login(conn, user.id, VALID_SECONDS)


def holder(conn: Connection, secret: str) -> User | None:
    user_id = credentials.logged_in(conn, secret)
    user = users.get(conn, user_id) if user_id else None
    return user if user and not user.disabled else None


def end(conn: Connection, secret: str) -> None:
    credentials.end_logins(conn, digest=credentials.digest(secret))
