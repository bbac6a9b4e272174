"""What to do about each person: Prolific's rules, set against what they have been paid and are owed."""

from collections.abc import Iterable

from causelab.analysis.wording import listed
from causelab.prolific import statuses
from causelab.prolific.judging import PROPOSALS, Entry, Verdict
from causelab.prolific.pay.accounts import Account, Books, Item, Standing
from causelab.store.prolific.ledger import REWARD, UNNAMED
from causelab.store.prolific.submissions import Submission

PAID_ALREADY = (
    "You have already been paid for this study. Please return this submission, which would pay you again."
)


def review(books: Books) -> list[Entry]:
    """An entry for each submission, and for each live run without one. Those that need a person first."""
    entries = (entry for account in books.accounts.values() for entry in entries_of(account))
    return sorted(entries, key=lambda entry: (list(PROPOSALS).index(entry.proposal), entry.reason))


def entries_of(account: Account) -> list[Entry]:
    return [Entry(*entry[:3], *_verdict(account, entry)) for entry in account.entries]


def standing(account: Account) -> Standing:
    proposals = {entry.proposal for entry in entries_of(account)}
    if "look" in proposals and account.in_doubt:
        return "undecided"
    if account.owed or proposals & {"approve", "pay"}:
        return "owed"
    if proposals & {"look", "return"}:
        return "undecided"
    if account.unconfirmed:
        return "unconfirmed"
    if "wait" in proposals:
        return "undecided"
    return "overpaid" if any(item.confirmed > item.due for item in account.items) else "settled"


def purpose(item: Item) -> str:
    return "unnamed" if item.purpose == UNNAMED else item.purpose


def _verdict(account: Account, entry: Entry) -> Verdict:
    verdict, own = Verdict(*entry[3:]), entry.submission
    if own and own.status in (statuses.AWAITING, statuses.TIMED_OUT):
        verdict = _on_reward(account, own, verdict)
    if verdict.proposal != "settled" or entry is not account.main:
        return verdict
    if account.owed:
        return Verdict("pay", f"{verdict.reason} Still owed: {listed(map(purpose, account.owed))}.")
    if account.unconfirmed:
        return Verdict("wait", f"Prolific has yet to confirm: {listed(map(purpose, account.unconfirmed))}.")
    return verdict


def _on_reward(account: Account, submission: Submission, verdict: Verdict) -> Verdict:
    record, late = account.record, submission.status == statuses.TIMED_OUT
    if record.is_approved(submission):
        return Verdict("wait", "Approval sent. Prolific has not confirmed it yet.")
    if verdict.proposal not in ("approve", "look"):
        return verdict
    if record.rewarded_apart_from(submission):
        how = "by bonus" if record.sent(REWARD) else "under another submission"
        if late:
            return Verdict("settled", f"Timed out, and was paid {how}.")
        if any(item.purpose == REWARD for item in account.owed):
            return Verdict(
                "pay", "Has had part of the reward by bonus. Pay the rest, then ask them to return."
            )
        if submission.asked:
            return Verdict("wait", f"Was paid {how}, and has been asked to return.")
        return Verdict(
            "look",
            f"Was paid {how}. Unless this is returned, Prolific pays again after 21 days.",
            PAID_ALREADY,
        )
    if account.in_doubt:
        return Verdict("look", "Has an unexplained bonus that may be the reward. Name it under Bonuses.")
    if late and any(each.status == statuses.AWAITING for each in record.submissions):
        return Verdict(
            "look", "Timed out, and has another submission that awaits review. Settle that one first."
        )
    if late and account.unapprovable:
        return Verdict("pay", "Timed out, and the approval did not go through. Pay the reward by bonus.")
    if record.approvals.get(submission.id) == "lost":
        return Verdict(verdict.proposal, f"{verdict.reason} An earlier approval had no effect.")
    return verdict


def ids_to_approve(entries: Iterable[Entry]) -> list[str]:
    """Prolific's ids for the people, as its bulk approval takes them."""
    return sorted({entry.person for entry in entries if entry.proposal == "approve"})
