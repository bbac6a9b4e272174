"""Paying bonuses, each at most once.

`quote` sets the payments up and spends nothing. `pay` marks a payment's lines as sent before it calls
Prolific, and makes them owed again only if it is certain that no money moved.
"""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import Connection

from causelab.batching import batches
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import api, attempts, money
from causelab.prolific.api import Api
from causelab.prolific.client import ProlificError
from causelab.prolific.pay import records, settling
from causelab.prolific.pay.owed import Wanted, naming
from causelab.store import studies
from causelab.store.prolific import ledger, listings, payments, submissions
from causelab.store.prolific.ledger import REWARD, Bonus
from causelab.store.prolific.payments import Payment

LINES_A_PAYMENT = 200
QUOTE_SECONDS = 3600
AGAIN = "Enter the bonuses again."


class Quote(NamedTuple):
    key: str
    payments: list[Payment]
    notes: list[str]

    @property
    def lines(self) -> list[Bonus]:
        return [line for payment in self.payments for line in payment.lines]

    @property
    def amount(self) -> str:
        return money.total((line.amount, each.currency) for each in self.payments for line in each.lines)

    @property
    def largest(self) -> str:
        return money.show(*max((line.amount, each.currency) for each in self.payments for line in each.lines))

    @property
    def total(self) -> str:
        """With fees and VAT."""
        return money.total((each.total, each.currency) for each in self.payments)


def _obstacles(conn: Connection, study_id: int, lines: Sequence[Bonus]) -> dict[Bonus, str]:
    known = records.of_study(conn, study_id, {line.person for line in lines})
    return {line: why for line in lines if (why := known[line.person].obstacle(line))}


def quote(lab: Lab, study_id: int, wanted: Wanted) -> Quote:
    """Price the bonuses that may be sent, and name the people whose bonus may not."""
    with lab.db.read() as conn:
        left_out = _obstacles(conn, study_id, wanted.lines)
        known = submissions.of_study(conn, study_id)
        currencies = {each.id: each.currency for each in listings.of_study(conn, study_id)}
    people = {line.person for line in wanted.lines if line not in left_out}
    with api.connect(lab) as prolific:
        # The ledger misses what was paid on Prolific's site, or after the backup that it was restored from.
        settling.look_up(
            lab, prolific, study_id, [e.id for e in known.values() if e.person in people and e.listing]
        )
        with lab.db.read() as conn:
            left_out |= _obstacles(conn, study_id, wanted.lines)
        notes = wanted.notes + naming(
            (f"Left out, because {why}", line.person) for line, why in left_out.items()
        )

        def batch_of(line: Bonus) -> tuple[str, str, int]:
            return known[line.submission].listing, line.purpose, line.part

        lines = sorted((line for line in wanted.lines if line not in left_out), key=batch_of)
        if not lines:
            raise UserError(" ".join(["There is nobody to pay.", *notes]))
        key, set_up = secrets.token_hex(16), []
        for (listing_id, *_), own in groupby(lines, batch_of):
            for some in batches(list(own), LINES_A_PAYMENT):
                batch_id, total = _set_up(prolific, listing_id, some)
                set_up.append(
                    Payment(
                        batch_id,
                        study_id,
                        key,
                        "quoted",
                        total,
                        time.time(),
                        list(some),
                        listing_id,
                        currencies[listing_id],
                    )
                )
    with lab.db.write() as conn:
        for payment in set_up:
            payments.add(conn, payment)
    return Quote(key, set_up, notes)


def _set_up(prolific: Api, listing_id: str, lines: Sequence[Bonus]) -> tuple[str, int]:
    batch = prolific.set_up_bonuses(listing_id, {line.submission: line.amount for line in lines})
    meant, understood = sum(line.amount for line in lines), round(batch.amount)
    if understood != meant:
        raise UserError(
            f"Prolific reads these bonuses as {money.plain(understood)}, not {money.plain(meant)}. "
            "Nothing was paid."
        )
    return batch.id, round(batch.total_amount)


def pay(lab: Lab, study_id: int, key: str, actor: str) -> int:
    """Send what is still unsent of a quote, and return how many bonuses that was."""
    sent = 0
    with api.connect(lab) as prolific:
        _promise(lab, prolific, study_id, key)
        while payment := _take_next(lab, study_id, key):
            outcome = attempts.send(partial(prolific.pay_bonuses, payment.id), "accepted")
            with lab.db.write() as conn:
                settling.answered(conn, payment, outcome, actor)
            before = f"Bonuses sent before this: {sent:,}. " if sent else ""
            if outcome.state == "refused":
                raise UserError(
                    f"{before}{outcome.error} The rest are not paid, and stay owed in the accounts."
                )
            if outcome.state == "unknown" and not _went_through(lab, prolific, payment):
                raise UserError(
                    f"{before}{outcome.error} It may have paid these {len(payment.lines):,} all the same, "
                    "so they will not be sent again. A sync marks them as paid once Prolific shows them."
                )
            sent += len(payment.lines)
    if not sent:
        raise UserError("This confirmation has been used already. Nothing more was paid.")
    return sent


def _went_through(lab: Lab, prolific: Api, payment: Payment) -> bool:
    with suppress(ProlificError):
        return settling.look_up_payment(lab, prolific, payment)
    return False


def _unsent(conn: Connection, study_id: int, key: str) -> list[Payment]:
    quoted = payments.of_study(conn, study_id, quote=key) if key.isalnum() else []
    if not quoted:
        raise UserError(f"There is no such payment. {AGAIN}")
    unsent = [each for each in quoted if each.state == "quoted"]
    if any(time.time() > each.at + QUOTE_SECONDS for each in unsent):
        raise UserError(f"This total is over an hour old, so it was not paid. {AGAIN}")
    return unsent


def _refuse_if_changed(conn: Connection, study_id: int, lines: Sequence[Bonus]) -> None:
    if obstacles := _obstacles(conn, study_id, lines):
        said = naming((f"Now {why}", line.person) for line, why in obstacles.items())
        raise UserError(" ".join([f"This total is out of date, so nothing more was paid. {AGAIN}", *said]))


def _promise(lab: Lab, prolific: Api, study_id: int, key: str) -> None:
    """Enter a quote's bonuses as owed, so that none is forgotten if Prolific refuses or the process dies."""
    with lab.db.read() as conn:
        unsent, known = _unsent(conn, study_id, key), submissions.of_study(conn, study_id)
    # A restored backup can hold, as only quoted, a payment that has since been made. One line shows it.
    rewards = {line.submission for each in unsent for line in each.lines if line.purpose == REWARD}
    shown = settling.look_up(lab, prolific, study_id, rewards | {each.lines[0].submission for each in unsent})
    if any(shown[each].status != known[each].status for each in rewards):
        raise UserError("A submission has changed on Prolific, so nothing was paid. Sync, and look again.")
    with lab.db.write() as conn:
        studies.get(conn, study_id, lock=True)
        lines = [line for each in _unsent(conn, study_id, key) for line in each.lines]
        _refuse_if_changed(conn, study_id, lines)
        ledger.put(conn, study_id, lines)


def _take_next(lab: Lab, study_id: int, key: str) -> Payment | None:
    with lab.db.write() as conn:
        studies.get(conn, study_id, lock=True)
        if not (unsent := _unsent(conn, study_id, key)):
            return None
        payment = unsent[0]
        _refuse_if_changed(conn, study_id, payment.lines)
        payments.move(conn, payment.id, "sent", at=time.time())
        ledger.put(
            conn, study_id, [line._replace(state="sent", payment=payment.id) for line in payment.lines]
        )
    return payment


def made(conn: Connection, study_id: int) -> list[Payment]:
    """Those that were confirmed here, oldest first."""
    return [payment for payment in payments.of_study(conn, study_id) if payment.state != "quoted"]
