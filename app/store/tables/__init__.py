"""The tables. Times are seconds since 1970, in UTC. Every change here needs a migration."""

from causelab.store.tables.base import metadata
from causelab.store.tables.of_accounts import (
    links,
    login_attempts,
    logins,
    members,
    shared_secret,
    tokens,
    users,
)
from causelab.store.tables.of_prolific import (
    demographics,
    prolific_attempts,
    prolific_ledger,
    prolific_listings,
    prolific_payments,
    prolific_submissions,
)
from causelab.store.tables.of_runs import ended_visits, events, fills, identities, plans, runs, turnaways
from causelab.store.tables.of_studies import audit, draft_files, file_parts, files, studies, versions

__all__ = [
    "audit",
    "demographics",
    "draft_files",
    "ended_visits",
    "events",
    "file_parts",
    "files",
    "fills",
    "identities",
    "links",
    "login_attempts",
    "logins",
    "members",
    "metadata",
    "plans",
    "prolific_attempts",
    "prolific_ledger",
    "prolific_listings",
    "prolific_payments",
    "prolific_submissions",
    "runs",
    "shared_secret",
    "studies",
    "tokens",
    "turnaways",
    "users",
    "versions",
]
