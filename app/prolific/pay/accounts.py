"""One account for each person in a study: what they are due, what was sent, and what Prolific confirms."""

import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from causelab.lab import Lab
from causelab.prolific import following, judging, money, statuses
from causelab.prolific.judging import Entry
from causelab.prolific.pay import records
from causelab.prolific.pay.records import Record
from causelab.store.prolific import listings
from causelab.store.prolific.ledger import EARNED, REWARD, TOP_UP, Bonus
from causelab.store.prolific.listings import Listing
from causelab.store.prolific.submissions import Submission
from causelab.store.runs import Run
from causelab.store.studies import StoredStudy

Standing = Literal["owed", "undecided", "unconfirmed", "overpaid", "settled"]
STANDINGS: dict[Standing, str] = {
    "owed": "Owed",
    "undecided": "Undecided",
    "unconfirmed": "Unconfirmed",
    "overpaid": "Overpaid",
    "settled": "Settled",
}


class Item(NamedTuple):
    """A person's money for one purpose, in one currency."""

    purpose: str
    currency: str
    due: int = 0
    sent: int = 0
    """With what may have been sent, and what is confirmed."""
    confirmed: int = 0

    @property
    def owed(self) -> int:
        return max(0, self.due - self.sent)


class FairPay(NamedTuple):
    """What one listing's reward comes to at the median time."""

    listing: Listing
    median_seconds: int

    def missing(self, hourly: int | None = None) -> int | None:
        """To reach this rate, or else Prolific's minimum. None if the currency has no known minimum."""
        rate = hourly or money.MINIMUM_HOURLY.get(self.listing.currency)
        return money.earned(rate, self.median_seconds) - self.listing.reward if rate else None


@dataclass
class Account:
    person: str
    record: Record
    entries: list[Entry]
    """As judged by Prolific's rules alone."""
    books: "Books"

    @cached_property
    def main(self) -> Entry:
        """The entry that a bonus goes to: the one that is approved, or else the one with their run."""
        return max(
            self.entries,
            key=lambda e: (
                bool(e.submission and self.record.is_approved(e.submission)),
                bool(e.submission),
                bool(e.run),
            ),
        )

    @property
    def listing(self) -> Listing | None:
        return self.books.listings.get(self.main.submission.listing) if self.main.submission else None

    @property
    def run(self) -> Run | None:
        return next((entry.run for entry in self.entries if entry.run), None)

    @property
    def finished(self) -> bool:
        return bool(self.run and self.run.status == "completed")

    @cached_property
    def unapprovable(self) -> bool:
        """Whether they timed out, and an approval was refused or lost."""
        own = self.main.submission
        return bool(own and self.main.late and self.record.approvals.get(own.id) in ("refused", "lost"))

    @cached_property
    def accepted(self) -> bool:
        """Whether their work is accepted for good: approved, paid by bonus, or finished after timing out."""
        own = self.main.submission
        late = self.main.late and (self.main.proposal == "approve" or self.unapprovable)
        return bool(
            own and (self.record.is_approved(own) or late or (self.finished and self.record.sent(REWARD)))
        )

    @property
    def earned(self) -> bool:
        """Whether the reward is due: their work is accepted, or the rules would approve it."""
        return self.accepted or self.main.proposal == "approve"

    def missing(self, hourly: int | None = None) -> int:
        """The top-up that is not yet in the ledger."""
        pay = self.books.fair_pay.get(self.listing.id) if self.listing and self.accepted else None
        entered = sum(each.amount for each in self.record.bonuses if each.purpose == TOP_UP)
        return max(0, ((pay.missing(hourly) or 0) if pay else 0) - entered)

    @property
    def bonus_earned(self) -> int:
        """By right answers, if their work is accepted and the ledger does not have it yet."""
        entered = any(each.purpose == EARNED for each in self.record.bonuses)
        return (
            self.run.bonus
            if self.run and self.finished and self.accepted and self.listing and not entered
            else 0
        )

    def line(self, purpose: str, amount: int, part: int = 0) -> Bonus:
        assert self.main.submission
        return Bonus(self.person, purpose, part, self.main.submission.id, amount)

    def _parts(self) -> Iterator[Item]:
        earned = self.listing if self.earned else None
        if earned:
            yield Item(REWARD, earned.currency, due=earned.reward)
        for each in self.record.submissions:
            if (listing := self.books.listings.get(each.listing)) and self.record.is_approved(each):
                yield Item(
                    REWARD,
                    listing.currency,
                    0,
                    listing.reward,
                    listing.reward * (each.status == statuses.APPROVED),
                )
        for bonus in self.record.bonuses:
            due = 0 if earned and bonus.purpose == REWARD else bonus.amount
            sent, confirmed = (
                bonus.amount * yes for yes in (bonus.state != "owed", bonus.state == "confirmed")
            )
            yield Item(bonus.purpose, self.books.currency(bonus), due, sent, confirmed)
        if self.listing and self.bonus_earned:
            yield Item(EARNED, self.listing.currency, due=self.bonus_earned)
        if self.listing and (missing := self.missing()):
            yield Item(TOP_UP, self.listing.currency, due=missing)

    @cached_property
    def items(self) -> list[Item]:
        parts = defaultdict(list)
        for part in self._parts():
            parts[part[:2]].append(part[2:])
        return [Item(*key, *map(sum, zip(*own, strict=True))) for key, own in parts.items()]

    @property
    def owed(self) -> list[Item]:
        return [item for item in self.items if item.owed]

    @property
    def unconfirmed(self) -> list[Item]:
        return [item for item in self.items if item.confirmed < item.sent]

    @property
    def may_have_timed_out(self) -> bool:
        limit = self.listing.limit_minutes * 60 if self.listing else 0
        return any(each.timed_out or 0 < limit <= (each.seconds or 0) for each in self.record.submissions)

    @property
    def in_doubt(self) -> bool:
        """Whether a bonus whose purpose is not known could be their reward."""
        suspect = self.may_have_timed_out or any(each.unsure for each in self.record.unexplained)
        return bool(suspect and self.listing and self.record.may_hold(self.listing.reward))


class Books:
    """A study's accounts, as of one moment."""

    def __init__(self, lab: Lab, conn: Connection, study: StoredStudy) -> None:
        self.listings = {each.id: each for each in listings.of_study(conn, study.id)}
        known = records.of_study(conn, study.id)
        self.submissions: Mapping[str, Submission] = {
            s.id: s for each in known.values() for s in each.submissions
        }
        entries = defaultdict(list)
        for entry in judging.judge(lab, conn, study, self.submissions, linked=bool(self.listings)):
            entries[entry.person].append(entry)
        self.accounts = {
            person: Account(person, known[person], entries[person], self) for person in sorted(entries)
        }

    @classmethod
    def read(cls, lab: Lab, study: StoredStudy) -> "Books":
        with lab.db.read() as conn:
            return cls(lab, conn, study)

    @property
    def current(self) -> Listing | None:
        return following.current_of(list(self.listings.values()))

    def total(self, bonuses: Iterable[Bonus]) -> str:
        return money.total((each.amount, self.currency(each)) for each in bonuses)

    def missing(self, listing: Listing) -> list[int]:
        """The top-ups to Prolific's minimum that this listing's people still lack."""
        own = (each for each in self.accounts.values() if each.listing is listing)
        return [amount for each in own if (amount := each.missing())]

    def currency(self, bonus: Bonus) -> str:
        listing = self.listings.get(self.submissions[bonus.submission].listing)
        return listing.currency if listing else ""

    @cached_property
    def fair_pay(self) -> dict[str, FairPay]:
        """For each listing with a reward and accepted work."""
        times = defaultdict(list)
        for account in self.accounts.values():
            if account.accepted and account.listing and account.listing.reward and account.main.seconds:
                times[account.listing.id].append(account.main.seconds)
        return {
            key: FairPay(each, round(statistics.median(times[key])))
            for key, each in self.listings.items()
            if times[key]
        }

    @property
    def unexplained(self) -> list[Bonus]:
        return [each for account in self.accounts.values() for each in account.record.unexplained]
