"""Levels of factors: combining them, naming the combinations, and matching them against a `when`."""

from collections.abc import Iterable, Mapping
from itertools import product

When = Mapping[str, list[str] | str]


def levels_meet(levels: Mapping[str, str], when: When) -> bool:
    """Whether every named factor has (one of) the named levels."""
    return all(levels.get(factor) in levels_of(wanted) for factor, wanted in when.items())


def levels_of(wanted: list[str] | str) -> list[str]:
    return [wanted] if isinstance(wanted, str) else wanted


def label(levels: Iterable[str]) -> str:
    """The name of a combination of levels."""
    return ", ".join(levels) or "all"


def combinations(factors: Mapping[str, Iterable[str]]) -> list[dict[str, str]]:
    """Every combination of one level from each factor. The last factor changes fastest."""
    return [dict(zip(factors, levels, strict=True)) for levels in product(*factors.values())]


def by_label(factors: Mapping[str, Iterable[str]]) -> dict[str, dict[str, str]]:
    """The same combinations, each under its name."""
    return {label(levels.values()): levels for levels in combinations(factors)}


def latin_square(size: int) -> list[list[int]]:
    """Orders in which each item takes each place, and follows each other item, equally often.

    This is Williams' (1949) design, which needs the mirror images too if `size` is odd.
    """
    first = [(place + 1) // 2 if place % 2 else -(place // 2) % size for place in range(size)]
    rows = [[(item + shift) % size for item in first] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows
