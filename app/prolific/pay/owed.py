"""Who is to get which bonus: a typed list, one amount for all, a top-up, or what is still owed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from causelab.errors import UserError
from causelab.prolific import money, statuses
from causelab.prolific.pay.accounts import Account, Books
from causelab.store.prolific.ledger import EARNED, REWARD, TOP_UP, Bonus
from causelab.store.prolific.submissions import Submission

DEFAULT_NAME = "bonus"
LONGEST_NAME = 60
MOST_LINES = 20_000
MOST_NAMED = 100
_LINE = re.compile(r'"?([\w.@+-]+)"?\s*[,;\s]\s*"?([^";]+?)"?[,;\s]*')


class Wanted(NamedTuple):
    lines: list[Bonus]
    notes: list[str]


def purpose_of(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))[:LONGEST_NAME] or DEFAULT_NAME


def naming(remarks: Iterable[tuple[str, str]]) -> list[str]:
    """From pairs of a remark and a person, a sentence for each remark that says whom it is about."""
    people: defaultdict[str, list[str]] = defaultdict(list)
    for remark, person in dict.fromkeys(remarks):
        people[remark].append(person)
    return [
        f"{remark} ({len(own):,}): {', '.join(own[:MOST_NAMED])}{' and more' * (len(own) > MOST_NAMED)}."
        for remark, own in people.items()
    ]


def _accepted(books: Books) -> tuple[list[Account], list[str]]:
    """Those who can be sent a bonus for their work, and notes on the others who finished."""
    included, remarks = [], []
    for account in books.accounts.values():
        if account.accepted and account.listing:
            included.append(account)
        elif account.finished:
            own = account.main.submission
            if not (own and account.listing):
                why = "Prolific's API does not list them"
            elif own.status in (statuses.RETURNED, statuses.REJECTED, *statuses.PAID):
                why = f"their submission is {own.status.lower()}"
            else:
                why = "they are not approved yet"
            remarks.append((f"Finished but left out, because {why}", account.person))
    return included, naming(remarks)


def for_everyone(books: Books, amount: int, name: str) -> Wanted:
    included, notes = _accepted(books)
    if not included:
        raise UserError(" ".join(["Nobody has been approved yet.", *notes]))
    return Wanted([each.line(purpose_of(name), amount) for each in included], notes)


def top_up(books: Books, hourly: int | None = None) -> Wanted:
    """What lifts accepted work to `hourly`, or to Prolific's minimum, at its listing's median time."""
    included, notes = _accepted(books)
    if all(each.missing(hourly) is None for each in books.fair_pay.values()):
        need = "A top-up needs approved submissions and, if the currency is unknown, an hourly rate."
        raise UserError(" ".join([need, *notes]))
    lines = [line for each in included for line in _unpaid(each) if line.purpose == TOP_UP]
    lines += [
        each.line(TOP_UP, missing, each.record.next_part(TOP_UP))
        for each in included
        if (missing := each.missing(hourly))
    ]
    if not lines:
        raise UserError(
            " ".join(["No top-up is owed to those approved: their pay reaches that hourly rate.", *notes])
        )
    return Wanted(lines, notes)


def _unpaid(account: Account) -> list[Bonus]:
    """Bonuses that were earned or did not go through, and a reward that cannot be approved."""
    earned = account.earned
    lines = [e for e in account.record.bonuses if e.state == "owed" and not (earned and e.purpose == REWARD)]
    if account.bonus_earned:
        lines.append(account.line(EARNED, account.bonus_earned))
    if account.unapprovable or (earned and account.record.sent(REWARD)):
        part = max((each.part + 1 for each in account.record.sent(REWARD)), default=0)
        lines += [account.line(REWARD, item.owed, part) for item in account.owed if item.purpose == REWARD]
    return lines


def outstanding(books: Books) -> list[Bonus]:
    return [line for account in books.accounts.values() for line in _unpaid(account)]


def still_owed(books: Books, people: Collection[str] = (), purpose: str | None = None) -> Wanted:
    """All that is `outstanding`, or that of these people or this purpose."""
    named = _by_name(books)
    if unknown := [name for name in people if name.lower() not in named]:
        raise UserError(f"Prolific lists no submission to this study for `{unknown[0][:40]}`.")
    chosen = {named[name.lower()].person for name in people}
    lines = [
        e for e in outstanding(books) if purpose in (None, e.purpose) and (not chosen or e.person in chosen)
    ]
    if not lines:
        raise UserError(
            "No reward or bonus waits to be paid by bonus. See the accounts for approvals and top-ups."
        )
    return Wanted(lines, [])


def from_list(books: Books, text: str, name: str) -> Wanted:
    """Lines of `id,amount`. An id is Prolific's for the person or submission, or the run's name here."""
    rows = [(number, row.strip()) for number, row in enumerate(text.splitlines(), 1) if row.strip(" \t,;")]
    if rows and not re.search(r"\d", rows[0][1]):
        del rows[0]
    if not 0 < len(rows) <= MOST_LINES:
        raise UserError(f"Give from 1 to {MOST_LINES:,} lines, each with an id and an amount.")
    named, purpose, remarks = _by_name(books), purpose_of(name), []
    lines: dict[str, Bonus] = {}
    for number, row in rows:
        if len(row) > 200 or not (found := _LINE.fullmatch(row)):
            raise UserError(f"Line {number} must have an id and an amount, as in `5f3a9c,0.50`.")
        if not (to := named.get(found[1].lower())):
            raise UserError(f"Line {number}: Prolific lists no submission to this study for that id.")
        if to.person in lines:
            raise UserError(f"Line {number} names someone for the second time. Give each one amount.")
        lines[to.person] = Bonus(
            to.person, purpose, 0, to.id, money.parse(found[2], f"Line {number}'s amount")
        )
        remarks += [(remark, to.person) for remark in _warnings(books.accounts[to.person], to, purpose)]
    return Wanted(list(lines.values()), naming(remarks))


def _warnings(account: Account, to: Submission, purpose: str) -> list[str]:
    if to.status in (statuses.RETURNED, statuses.REJECTED):
        return [f"Will be paid although their submission is {to.status.lower()}"]
    if account.main.late and purpose != REWARD and any(item.purpose == REWARD for item in account.owed):
        return ["Will still be owed their reward, unless this bonus is named “reward”"]
    return [] if account.accepted or account.finished else ["Will be paid although they have not finished"]


def _by_name(books: Books) -> Mapping[str, Submission]:
    named = {key.lower(): each for key, each in books.submissions.items() if each.listing}
    for account in books.accounts.values():
        if account.listing and account.main.submission:
            names = [account.person.lower(), *([account.run.participant] if account.run else [])]
            named |= dict.fromkeys(names, account.main.submission)
    return named
