"""Bringing the ledger into line with the bonuses that Prolific shows, and with what only the lab can say."""

import random
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from sqlalchemy import Connection

from causelab.batching import batches
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.prolific import api, attempts, money, reconcile
from causelab.prolific.answers import Detail
from causelab.prolific.api import Api
from causelab.prolific.attempts import Outcome
from causelab.prolific.pay import records
from causelab.prolific.pay.records import Record
from causelab.store import audit, studies
from causelab.store.prolific import ledger, listings, payments, submissions
from causelab.store.prolific.ledger import UNNAMED, Bonus
from causelab.store.prolific.payments import UNCONFIRMED, Payment
from causelab.store.prolific.submissions import Submission

SETTLING_SECONDS = 3600
"""Prolific pays within minutes. Only after this long can a bonus that it does not show count as lost."""
SAMPLED = 5
"""Of a payment's unconfirmed lines. The rest are looked up once one of these shows."""
LIKELIEST_FIRST = ("confirmed", "accepted", "sent", "owed")
WORDS = ("pay bonuses", "paid bonuses")


def _summary(conn: Connection, study_id: int, lines: Sequence[Bonus]) -> str:
    currencies = {each.id: each.currency for each in listings.of_study(conn, study_id)}
    known = submissions.of_study(conn, study_id, id=[line.submission for line in lines])
    total = money.total((line.amount, currencies.get(known[line.submission].listing, "")) for line in lines)
    names = ", ".join(sorted({f"“{line.purpose}”" for line in lines if line.purpose}))
    return f"{len(lines):,} for {total}{f', as {names}' if names else ''}"


def _waiting(conn: Connection, payment: Payment) -> list[Bonus]:
    own = ledger.of_study(conn, payment.study_id, {line.person for line in payment.lines}, payment=payment.id)
    return [each for each in own if each.state in UNCONFIRMED]


def _release(conn: Connection, payment: Payment) -> list[Bonus]:
    """Make its unconfirmed bonuses owed again, and return them."""
    lines = _waiting(conn, payment)
    ledger.put(conn, payment.study_id, [each._replace(state="owed") for each in lines])
    if lines:
        payments.move(conn, payment.id, "unpaid" if len(lines) == len(payment.lines) else "part paid")
    return lines


def answered(conn: Connection, payment: Payment, outcome: Outcome[None], actor: str) -> None:
    """Store and log Prolific's answer to a payment. A sync may have confirmed it already."""
    study_id = studies.get(conn, payment.study_id, lock=True).id
    if outcome.state == "refused":
        _release(conn, payment)
    elif outcome.state == "accepted" and (lines := _waiting(conn, payment)):
        ledger.put(conn, study_id, [each._replace(state="accepted") for each in lines])
        payments.move(conn, payment.id, "accepted")
    attempts.log(
        conn, actor, study_id, WORDS, _summary(conn, study_id, payment.lines), outcome.state, outcome.code
    )
    listings.make_due(conn, study_id)


def _newly_shown(record: Record, submission: Submission, amounts: Sequence[int]) -> Iterator[Bonus]:
    """Prolific shows only amounts, so each goes to the likeliest bonus of that size. The rest are unnamed."""
    spare = Counter(amounts)
    for bonus in sorted(record.bonuses, key=lambda each: LIKELIEST_FIRST.index(each.state)):
        if bonus.submission == submission.id and spare[bonus.amount] > 0:
            spare[bonus.amount] -= 1
            if bonus.state != "confirmed":
                yield bonus._replace(state="confirmed")
    for amount in spare.elements():
        new = Bonus(submission.person, UNNAMED, record.next_part(UNNAMED), submission.id, amount, "confirmed")
        record.bonuses.append(new)
        yield new


def look_up(lab: Lab, prolific: Api, study_id: int, submission_ids: Collection[str]) -> dict[str, Detail]:
    """Enter the bonuses that Prolific shows on these submissions."""
    shown = prolific.details(submission_ids)
    for some in batches([key for key, detail in shown.items() if detail.bonuses], reconcile.AT_A_TIME):
        with lab.db.write() as conn:
            studies.get(conn, study_id, lock=True)
            own = submissions.of_study(conn, study_id, id=some).values()
            known = records.of_study(conn, study_id, {each.person for each in own})
            new = [bonus for e in own for bonus in _newly_shown(known[e.person], e, shown[e.id].bonuses)]
            ledger.put(conn, study_id, new)
            _note_confirmed(conn, study_id, new)
    return shown


def _note_confirmed(conn: Connection, study_id: int, new: Sequence[Bonus]) -> None:
    if ours := [each for each in new if each.purpose != UNNAMED]:
        audit.log(conn, reconcile.ACTOR, study_id, "paid bonuses on Prolific", _summary(conn, study_id, ours))
    if others := [each for each in new if each.purpose == UNNAMED]:
        action = "shows bonuses that were not sent from here"
        audit.log(conn, reconcile.ACTOR, study_id, action, _summary(conn, study_id, others))
    for payment_id in {each.payment for each in new} - {""}:
        for payment in payments.of_study(conn, study_id, *UNCONFIRMED, id=payment_id):
            if not _waiting(conn, payment):
                payments.move(conn, payment.id, "paid")


def look_up_payment(lab: Lab, prolific: Api, payment: Payment, *, whole: bool = False) -> bool:
    """Whether Prolific shows all of it."""

    def waiting() -> list[str]:
        with lab.db.read() as conn:
            return [each.submission for each in _waiting(conn, payment)]

    before = waiting()
    sample = before if whole else random.sample(before, min(SAMPLED, len(before)))
    look_up(lab, prolific, payment.study_id, sample)
    if len(after := waiting()) < len(before):
        look_up(lab, prolific, payment.study_id, set(after) - set(sample))
    return not waiting()


def look_up_sent(lab: Lab, prolific: Api, study_id: int) -> None:
    with lab.db.read() as conn:
        unconfirmed = payments.of_study(conn, study_id, *UNCONFIRMED)
    for payment in unconfirmed:
        look_up_payment(lab, prolific, payment)


def may_give_up(payment: Payment) -> bool:
    return payment.state in UNCONFIRMED and time.time() >= payment.at + SETTLING_SECONDS


def give_up(lab: Lab, study_id: int, payment_id: str, actor: str) -> int:
    """Count as owed again whatever Prolific still does not show of a payment. Returns how many bonuses."""
    with lab.db.read() as conn:
        payment = next(iter(payments.of_study(conn, study_id, *UNCONFIRMED, id=payment_id)), None)
    if not payment:
        raise UserError("This study has no such payment that is unconfirmed.")
    if not may_give_up(payment):
        raise UserError("Prolific may still be paying these. Wait until an hour after they were sent.")
    with api.connect(lab) as prolific:
        look_up_payment(lab, prolific, payment, whole=True)
    with lab.db.write() as conn:
        studies.get(conn, study_id, lock=True)
        if not (lines := _release(conn, payment)):
            raise UserError("Prolific shows these bonuses as paid, or they have been given up already.")
        attempts.log(conn, actor, study_id, WORDS, _summary(conn, study_id, lines), "lost", 0)
    return len(lines)


def cancel(lab: Lab, study_id: int, purpose: str, actor: str) -> int:
    """Forget the bonuses of this name that did not go through. Returns how many."""
    with lab.db.write() as conn:
        studies.get(conn, study_id, lock=True)
        if not (lines := ledger.of_study(conn, study_id, purpose=purpose, state="owed")):
            raise UserError(f"No bonus named “{purpose}” is waiting to be sent again.")
        ledger.remove(conn, study_id, lines)
        audit.log(conn, actor, study_id, "cancelled unpaid bonuses", _summary(conn, study_id, lines))
    return len(lines)


def name(lab: Lab, study_id: int, purpose: str, amount: int, people: Collection[str], actor: str) -> int:
    """Say what unexplained bonuses of this amount were for: one of each person's, or of these people's."""
    with lab.db.write() as conn:
        studies.get(conn, study_id, lock=True)
        known = records.of_study(conn, study_id, people or None)
        chosen = {e.person: e for one in known.values() for e in one.unexplained if e.amount == amount}
        if not chosen or (people and chosen.keys() != set(people)):
            who = "Not all of these have" if people else "Nobody has"
            raise UserError(f"{who} an unexplained bonus of {money.plain(amount)}.")
        named = [
            each._replace(purpose=purpose, part=known[each.person].next_part(purpose), unsure=False)
            for each in chosen.values()
        ]
        # This meets whatever was owed under that name.
        met = [
            e for person in chosen for e in known[person].bonuses if (e.purpose, e.state) == (purpose, "owed")
        ]
        ledger.remove(conn, study_id, [*chosen.values(), *met])
        ledger.put(conn, study_id, named)
        audit.log(conn, actor, study_id, "named bonuses", _summary(conn, study_id, named))
    return len(named)
