"""The signing key of a lab whose machines share only their database."""

import secrets

from sqlalchemy import select

from causelab.store.database import Database, upsert
from causelab.store.tables import shared_secret


def get(db: Database) -> str:
    """Made by whoever asks first."""
    query = select(shared_secret.c.value)
    with db.read() as conn:
        if found := conn.scalar(query):
            return str(found)
    with db.write() as conn:
        new = upsert(conn, shared_secret).values(name="logins", value=secrets.token_hex(32))
        conn.execute(new.on_conflict_do_nothing())
        return str(conn.scalar(query))
