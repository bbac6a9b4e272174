"""Keeping up with Prolific: on request, and by a thread on every server, which share the turns."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from causelab.batching import batches
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import api, attempts, client, drafting, following, reconcile, statuses, unlisted
from causelab.prolific.api import Api
from causelab.prolific.client import ProlificError
from causelab.prolific.pay import settling
from causelab.store import studies
from causelab.store.prolific import attempts as stored_attempts
from causelab.store.prolific import listings, payments
from causelab.store.prolific.listings import Listing

LOOK_SECONDS = 2
RUNNING_SECONDS = 20
SECONDS_BY_STATUS = {statuses.DRAFT: 60, statuses.FULL: 120, "COMPLETED": 3600}
SECONDS_A_SUBMISSION = 0.02
"""Large studies take many pages, so they are asked for less often."""
RETRY_SECONDS = 60
"""After a failure, or if the server that took the turn has died."""

log = logging.getLogger(__name__)


def sync_study(lab: Lab, study_id: int) -> int:
    """Sync every listing of the study now. Returns how many submissions they have."""
    with api.connect(lab) as prolific:
        drafting.look_up_unknown(lab, prolific, study_id)
        with lab.db.read() as conn:
            every = listings.of_study(conn, study_id)
        began = time.time()
        counts: list[int | None] = []
        for listing in every:
            try:
                counts.append(sync(lab, prolific, listing))
            except client.RefusedError as refusal:
                # An earlier listing may be out of a new token's reach. That must not hold up the rest.
                if listing is following.current_of(every) or refusal.code not in (403, 404):
                    raise
                counts.append(None)
        if every and None not in counts:
            if unlisted.follow_others(lab, prolific, study_id, began):
                return sync_study(lab, study_id)
            unlisted.mark(lab, study_id, began)
    return sum(filter(None, counts))


def sync(lab: Lab, prolific: Api, listing: Listing) -> int | None:
    """Returns how many submissions it has, or None if a newer answer came first."""
    began = time.time()
    try:
        remote = prolific.study(listing.id)
        heard = [] if remote.status == statuses.DRAFT else prolific.submissions(listing.id)
        facts = following.facts_of(prolific, remote, listing)
    except ProlificError as error:
        gone = isinstance(error, client.RefusedError) and error.code == 404
        with lab.db.write() as conn:
            if gone and listing.status == statuses.DRAFT:
                listings.remove(conn, listing.id)
                return 0
            listings.change(conn, listing.id, trouble=str(error), due_at=time.time() + RETRY_SECONDS)
        raise
    with lab.db.read() as conn:
        steps = list(batches(reconcile.news(conn, listing.study_id, heard), reconcile.AT_A_TIME))
        pause = SECONDS_BY_STATUS.get(remote.status, RUNNING_SECONDS)
        pause = RUNNING_SECONDS if _awaits_answers(conn, listing.study_id) else pause
    due_at = time.time() + pause + SECONDS_A_SUBMISSION * len(heard)
    facts |= {"synced_at": began, "due_at": due_at, "trouble": ""}
    if facts["signed"]:
        with suppress(ProlificError):
            facts |= {"public_keys": prolific.public_keys(), "keys_until": due_at + RETRY_SECONDS}

    finished: set[str] = set()
    for some in [*steps, None]:
        with lab.db.write() as conn:
            studies.get(conn, listing.study_id, lock=True)
            stored = listings.get(conn, listing.id)
            # An answer that was slow in coming must not undo a newer one.
            if not stored or stored.synced_at > began:
                return None
            listings.change(conn, listing.id, **facts)
            if some:
                found = reconcile.take_in(lab, conn, listing.study_id, some)
                finished |= {key for key, run in found.items() if run.returned and run.status == "completed"}
            else:
                attempts.read_back(conn, replace(stored, **facts), with_submissions=True)
    with suppress(ProlificError):
        settling.look_up_sent(lab, prolific, listing.study_id)
        # Whoever finished and returned on request may have been paid by a bonus that the ledger lacks.
        settling.look_up(
            lab, prolific, listing.study_id, [e.id for e in heard if e.asked and e.id in finished]
        )
    return len(heard)


def _awaits_answers(conn: Connection, study_id: int) -> bool:
    sent = payments.of_study(conn, study_id, *payments.UNCONFIRMED)
    recent = not all(map(settling.may_give_up, sent))
    return recent or any(
        each.target for each in stored_attempts.of_study(conn, study_id, states=stored_attempts.OPEN)
    )


def sync_due(lab: Lab) -> None:
    """Sync each listing whose time has come, unless another process takes the turn."""
    with lab.db.read() as conn:
        due = listings.due(conn, time.time())
    for listing in due:
        with lab.db.write() as conn:
            if not listings.claim(conn, listing, time.time() + RETRY_SECONDS):
                continue
        try:
            with api.connect(lab) as prolific:
                sync(lab, prolific, listing)
                drafting.look_up_unknown(lab, prolific, listing.study_id)
            # Only a sync of all the study's listings shows that none of them has a run.
            if unlisted.overdue(lab, listing.study_id, time.time()):
                sync_study(lab, listing.study_id)
        except ProlificError as error:
            if str(error) != listing.trouble:
                log.warning("A sync with Prolific failed. The study's Prolific tab says why.")


def keep_in_sync(lab: Lab) -> None:
    """Start the thread, if there is a token. Call it in a process that serves no participants."""

    def work() -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            try:
                sync_due(lab)
            except UserError as error:
                log.warning("Cannot sync with Prolific: %s", error)
                time.sleep(RUNNING_SECONDS)
            except Exception:
                log.exception("A sync with Prolific failed.")

    if client.has_token(lab.environment):
        threading.Thread(target=work, name="prolific", daemon=True).start()
