"""Runs that Prolific does not list: previews, made-up ids, or people from a listing that was never linked."""

import re
import time
from collections import Counter

from causelab.batching import batches
from causelab.lab import Lab
from causelab.prolific import answers, following, linking, reconcile, statuses
from causelab.prolific.api import Api
from causelab.prolific.client import RefusedError
from causelab.store import audit, runs, studies
from causelab.store.prolific import listings, submissions

FAIR_WAIT_SECONDS = 300
MOST_LOOKUPS = 5
"""Of the other studies that such runs name, in one sync."""


def overdue(lab: Lab, study_id: int, now: float) -> dict[int, str | None]:
    """The runs that should have been listed by now, each with the study that its link named."""
    with lab.db.read() as conn:
        return submissions.unlisted_before(conn, study_id, now - FAIR_WAIT_SECONDS)


def mark(lab: Lab, study_id: int, began: float) -> None:
    """After a sync of every listing that `began` then, take out the runs that it should have listed."""
    for some in batches(list(overdue(lab, study_id, began)), reconcile.AT_A_TIME):
        with lab.db.write() as conn:
            studies.get(conn, study_id, lock=True)
            still = submissions.unlisted_before(conn, study_id, began, among=some)
            found = [runs.get(conn, run_id, lock=True) for run_id in still]
            for run in found:
                run.unconfirmed = "unlisted"
            if found:
                runs.save(conn, *found, begun=dict.fromkeys(still, -1))
                audit.log(
                    conn,
                    reconcile.ACTOR,
                    study_id,
                    "does not list runs, which do not count",
                    f"{len(found):,}",
                )


def follow_others(lab: Lab, prolific: Api, study_id: int, now: float) -> bool:
    """Whether such runs name another of the account's studies that leads here, which is now followed."""
    named = overdue(lab, study_id, now).values()
    with lab.db.read() as conn:
        study, known = studies.get(conn, study_id), listings.of_study(conn, study_id)
    ids = {each.id for each in known}
    strangers = Counter(name for name in named if name and name not in ids and re.fullmatch(answers.ID, name))
    for name, _ in strangers.most_common(MOST_LOOKUPS):
        began = time.time()
        try:
            remote = prolific.study(name)
        except RefusedError as refusal:
            if refusal.code not in (400, 403, 404):
                raise
            continue
        with lab.db.read() as conn:
            taken = listings.get(conn, remote.id)
        if taken or remote.status == statuses.DRAFT or not linking.is_for(lab, study, remote):
            continue
        facts = following.facts_of(prolific, remote)
        with lab.db.write() as conn:
            following.keep(conn, study.id, remote.id, facts, began)
            audit.log(
                conn, reconcile.ACTOR, study.id, "linked another of its studies, which sent people here"
            )
        return True
    return False
