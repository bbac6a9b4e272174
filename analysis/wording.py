"""Small parts of sentences."""

from collections.abc import Iterable


def listed(items: Iterable[str], word: str = "and") -> str:
    """Join as in `a, b and c`."""
    *first, last = items
    return f"{', '.join(first)} {word} {last}" if first else last
