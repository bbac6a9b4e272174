"""Who gets which items, and in which round.

Each person of a condition has a *turn*, from 0. Turn after turn takes the next items from a shuffled deck, so
after any number of turns no item has been dealt more than once more than another.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Annotated

from pydantic import Field

from causelab.spec import Name, Spec
from causelab.study.items.lists import ItemList

Count = Annotated[int, Field(ge=1, le=2000)]


class ItemRules(Spec):
    for_each: Name | None = None
    """Show the steps once for each item of this list."""
    where: dict[str, list[str] | str] = {}
    """Only the items with these values, as in `{kind: filler}`."""
    sample: Count | None = None
    """Give each person only this many of them, so that all are seen equally often in each condition."""
    per: str | None = None
    """A column. `sample` and `rotate` then apply within each of its values."""
    rotate: bool = False
    """Show each item in just one round, which moves on from person to person by a Latin square."""
    fixed: dict[str, Annotated[int, Field(ge=-2000, le=2000)]] = {}
    """Items that everyone gets once, each at its place: 1 is first, and -1 last. `sample` is of the rest."""
    most_in_a_row: dict[str, Count] = {}
    """With `shuffle`: how many items in a row may share a column's value or a level, as in `{kind: 1}`."""


def strata(rules: ItemRules, items: ItemList) -> dict[str, list[str]]:
    """The items that have no fixed place, by their value in the column `per`."""
    found: dict[str, list[str]] = {}
    for item in items.matching(rules.where):
        if item not in rules.fixed:
            found.setdefault(items.trait(item, rules.per) if rules.per else "", []).append(item)
    return found


def _cycle(size: int, wanted: int | None) -> int:
    """After this many hands, every item has been dealt equally often."""
    return size // math.gcd(size, wanted or size)


def period(rules: ItemRules, items: ItemList) -> int:
    """The same for all of a group's strata."""
    return math.lcm(*(_cycle(len(own), rules.sample) for own in strata(rules, items).values()))


@lru_cache(maxsize=256)
def _deck(size: int, seed: str) -> list[int]:
    return Random(seed).sample(range(size), size)


def hand(rules: ItemRules, decks: dict[str, list[str]], number: int) -> list[str]:
    """The items of one hand, from the group's `strata`. Groups with the same rules get the same items."""
    dealt = []
    for own in decks.values():
        size, wanted = len(own), rules.sample or len(own)
        lap, place = divmod(number, _cycle(size, wanted))
        deck = _deck(size, f"{rules.for_each} {own[0]} {lap}")
        dealt += [own[deck[(place * wanted + step) % size]] for step in range(wanted)]
    return dealt


def rotated(items: Sequence[str], rounds: int, turn: int) -> dict[str, int]:
    """Each item's round. Over `rounds` turns with the same hand, that is a Latin square."""
    return {item: (place + turn) % rounds for place, item in enumerate(items)}
