"""Numbers and test results in the style of the APA manual (7th edition)."""

import math
from collections.abc import Iterable
from typing import NamedTuple, SupportsFloat

from causelab.analysis.inference.counts import CountTest
from causelab.analysis.inference.outcomes import FTest, TTest

MISSING = "–"
NO_VARIANCE = "The scores do not vary within conditions, so there is no error to test against."


class Term(NamedTuple):
    """One statistic: its symbol, which print sets in italics, and the rest."""

    symbol: str
    rest: str


def number(value: SupportsFloat | None, digits: int = 2, *, bounded: bool = False) -> str:
    """Round for print. A `bounded` value cannot exceed 1, and so loses its leading zero.

    >>> number(-0.456), number(0.456, bounded=True), number(-0.001), number(float("nan"))
    ('−0.46', '.46', '0.00', '–')
    """
    if value is None or not math.isfinite(value):
        return MISSING
    # The nudge rounds halves up, as readers do: 0.625 is .63.
    digits_only = f"{abs(float(value)) * (1 + 1e-14):.{digits}f}"
    sign = "−" if float(value) < 0 and float(digits_only) else ""
    return sign + (digits_only.removeprefix("0") if bounded else digits_only)


def interval(ends: Iterable[SupportsFloat | None], digits: int = 2, *, bounded: bool = False) -> str:
    """Write an interval in brackets, or nothing if an end is missing."""
    low, high = (number(end, digits, bounded=bounded) for end in ends)
    return "" if MISSING in (low, high) else f"[{low}, {high}]"


def p_value(p: SupportsFloat) -> str:
    """Write a p value with its relation.

    >>> p_value(0.0004), p_value(0.0321), p_value(1)
    ('< .001', '= .032', '> .999')
    """
    if float(p) < 0.001:
        return "< .001"
    return "> .999" if float(p) > 0.999 else f"= {number(p, 3, bounded=True)}"


def terms(test: FTest | TTest | CountTest) -> list[Term]:
    """The statistics to print for one test of one data set."""
    if math.isnan(test.p):
        return [Term("", NO_VARIANCE)]
    if isinstance(test, CountTest):
        statistic = Term("", f"χ²({_df(test.df)}, N = {test.n}) = {number(test.chi_square)}")
        if test.f is not None and test.df_error:
            statistic = Term("F", f"({_df(test.df)}, {_df(test.df_error)}) = {number(test.f)}")
        return [
            statistic,
            Term("p", f" {p_value(test.p)}"),
            Term("V", f" = {number(test.cramers_v, bounded=True)}"),
        ]
    if isinstance(test, FTest):
        return [
            Term("F", f"({_df(test.df)}, {_df(test.df_error)}) = {number(test.f)}"),
            Term("p", f" {p_value(test.p)}"),
            Term("", f"ηp² = {number(test.partial_eta_squared, bounded=True)}"),
            *([] if test.epsilon is None else [Term("", f"ε = {number(test.epsilon, bounded=True)}")]),
        ]
    return [
        Term("t", f"({_df(test.df)}) = {number(test.t)}"),
        Term("p", f" {p_value(test.p)}" + ("" if test.alternative == "two-sided" else " (one-sided)")),
        Term("d", f" = {number(test.d)}"),
        Term("r", f" = {number(test.r, bounded=True)}"),
    ]


def text(parts: Iterable[Term]) -> str:
    """Join terms as plain text."""
    return ", ".join(symbol + rest for symbol, rest in parts)


def _df(value: SupportsFloat) -> str:
    return number(value).removesuffix(".00")
