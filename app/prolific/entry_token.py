"""Checking the token that Prolific adds to a signed link. It uses stored keys, and never asks Prolific."""

import time
from typing import Literal, get_args
from urllib.parse import urlsplit

from sqlalchemy import Connection

from causelab.prolific import statuses
from causelab.store.identities import Identity
from causelab.store.prolific import listings
from causelab.store.prolific.listings import Listing

PARAMETER = "prolific_token"
ISSUER = "https://www.prolific.com"
LEAST_GRACE_MINUTES = 30
Verdict = Literal["accepted", "unchecked", "refused"]


def judge(conn: Connection, study_id: int, identity: Identity, token: str) -> Verdict:
    """Whether someone who has no run yet may begin one. An unchecked person may, too."""
    every = listings.of_study(conn, study_id) if identity.source == "prolific" else []
    recruiting = [each for each in every if each.status not in statuses.FINISHED] or every[-1:]
    verdicts = [_judge(listing, identity, token) for listing in recruiting]
    return min(verdicts, key=get_args(Verdict).index, default="accepted")


def _judge(listing: Listing, identity: Identity, token: str) -> Verdict:
    if not listing.signed:
        return "accepted"
    # The Preview button of a draft may send no token.
    if not listing.public_keys or listing.status == statuses.DRAFT:
        return "unchecked"
    import jwt

    try:
        name = jwt.get_unverified_header(token).get("kid")
        key = next((key for key in listing.public_keys if key.get("kid") == name), None)
        if not key:
            # Prolific may have made a new key while it could not be reached.
            return "unchecked" if time.time() > listing.keys_until else "refused"
        claims = jwt.decode(
            token,
            jwt.PyJWK(key, "RS256"),
            algorithms=["RS256"],
            issuer=ISSUER,
            # A token lasts two minutes, and reading the consent page can take longer.
            leeway=60 * max(listing.limit_minutes, LEAST_GRACE_MINUTES),
            options={"verify_aud": False, "require": ["exp", "aud", "sub", "prolific"]},
        )
    except jwt.PyJWTError:
        return "refused"
    audiences = claims["aud"] if isinstance(claims["aud"], list) else [claims["aud"]]
    filled = claims["prolific"]
    fits = (
        any(urlsplit(audience)[1:3] == urlsplit(listing.url)[1:3] for audience in audiences)
        and claims["sub"] == identity.session
        and identity.person in filled.values()
        and listing.workspace in ("", filled.get("workspace_id"))
    )
    return "accepted" if fits else "refused"
