"""Amounts of money. Inside causelab they are whole pence or cents."""

import re
from collections import Counter
from collections.abc import Iterable

from causelab.analysis.wording import listed
from causelab.errors import UserError
from causelab.planning.cost import HOURLY_PAY

MOST = 500_00
"""For one person at one time."""
MINIMUM_HOURLY = {"GBP": 6_00, "USD": 8_00}
RECOMMENDED_HOURLY = {"GBP": HOURLY_PAY * 100, "USD": 12_00}
_SIGNS = {"GBP": "£", "USD": "$"}
_AMOUNT = re.compile(r"[£$]?\s*(?=[.,]?\d)(\d{0,9})(?:[.,](\d{1,2}))?", re.ASCII)


def parse(text: str, what: str) -> int:
    """Pounds or dollars as people write them. `what` starts the message if they are not."""
    found = _AMOUNT.fullmatch(text.strip())
    if not found:
        raise UserError(f"{what} must be in pounds or dollars, with at most two decimals, such as 0.80.")
    amount = int(found[1] or 0) * 100 + int((found[2] or "").ljust(2, "0"))
    if not 0 < amount <= MOST:
        raise UserError(f"{what} must be from 0.01 to {plain(MOST)}, in pounds or dollars.")
    return amount


def plain(amount: int) -> str:
    return f"{amount // 100}.{amount % 100:02}"


def show(amount: int, currency: str) -> str:
    whole, cents = divmod(abs(amount), 100)
    return f"{'-' * (amount < 0)}{_SIGNS.get(currency, currency and f'{currency} ')}{whole:,}.{cents:02}"


def total(amounts: Iterable[tuple[int, str]]) -> str:
    """Amounts, each with its currency. Currencies are never added to each other."""
    sums: Counter[str] = Counter()
    for amount, currency in amounts:
        sums[currency] += amount
    return listed(show(amount, currency) for currency, amount in sorted(sums.items())) if sums else plain(0)


def earned(hourly_rate: int, seconds: int) -> int:
    """Rounded up."""
    return -(-hourly_rate * seconds // 3600)


def hourly(amount: int, seconds: int) -> int:
    """Rounded down, so that no rate just under the minimum passes for it."""
    return amount * 3600 // max(1, seconds)


def underpaid(reward: int, minutes: int, currency: str) -> str | None:
    """A warning if the pay is below Prolific's minimum, or for an unknown currency if it may be."""
    minimums = {currency: MINIMUM_HOURLY[currency]} if currency in MINIMUM_HOURLY else MINIMUM_HOURLY
    rate = hourly(reward, minutes * 60)
    missed = {name: least for name, least in minimums.items() if rate < least}
    if not missed:
        return None
    least = " or ".join(show(least, name) for name, least in missed.items())
    enough = " or ".join(show(earned(least, minutes * 60), name) for name, least in missed.items())
    return (
        f"This pays {show(rate, currency)} an hour, below Prolific's minimum of {least}. "
        f"For {minutes} minutes, pay at least {enough}."
    )
