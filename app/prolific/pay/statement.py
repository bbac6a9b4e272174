"""A study's accounts as a table, with a row for each person and purpose."""

from collections.abc import Iterator, Sequence

from causelab.prolific import money, review
from causelab.prolific.pay.accounts import Account, Books, Item
from causelab.store.prolific.ledger import REWARD

COLUMNS = (
    "prolific_id",
    "participant",
    "standing",
    "purpose",
    "currency",
    "due",
    "sent",
    "confirmed",
    "owed",
)


def kept(books: Books) -> list[Account]:
    """Without the runs that nobody finished and that Prolific does not list."""
    return [each for each in books.accounts.values() if each.record.submissions or each.finished]


def rows(books: Books) -> Iterator[Sequence[object]]:
    """Someone who is due nothing has one row, of zeros."""
    for account in kept(books):
        start = account.person, account.run and account.run.participant, review.standing(account)
        for item in account.items or [Item(REWARD, account.listing.currency if account.listing else "")]:
            yield *start, review.purpose(item), item.currency, *map(money.plain, (*item[2:], item.owed))


def totals(books: Books) -> dict[str, str]:
    items = [item for account in books.accounts.values() for item in account.items]
    amounts = {
        "Due": [item.due for item in items],
        "Confirmed by Prolific": [item.confirmed for item in items],
        "Sent, not yet confirmed": [item.sent - item.confirmed for item in items],
        "Still owed": [item.owed for item in items],
    }
    return {
        name: money.total(zip(own, (item.currency for item in items), strict=True))
        for name, own in amounts.items()
    }
