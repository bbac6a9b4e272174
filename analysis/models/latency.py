"""Gamma latencies: the time from a cause's onset to its effect. Shape 1 is the exponential."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from causelab.analysis.models import checks
from causelab.analysis.models.checks import Floats, InputError

Rule = Literal["midpoint", "plotting"]


def density(t: ArrayLike, shape: ArrayLike, scale: ArrayLike) -> Floats:
    """The density ``t^(shape - 1) exp(-t / scale) / (Gamma(shape) scale^shape)``, and 0 before the onset.

    Examples
    --------
    >>> density([-1, 0, 100], shape=1, scale=100).round(5).tolist()
    [0.0, 0.01, 0.00368]
    """
    times, shapes, scales = _arguments(t, shape, scale)
    x = np.maximum(times, 0) / scales
    values = np.exp(special.xlogy(shapes - 1, x) - x - special.gammaln(shapes)) / scales
    return np.where(times < 0, 0.0, values)


def distribution(t: ArrayLike, shape: ArrayLike, scale: ArrayLike) -> Floats:
    """The probability that the latency is at most `t`.

    Examples
    --------
    >>> float(distribution(100, shape=1, scale=100).round(4))
    0.6321
    """
    times, shapes, scales = _arguments(t, shape, scale)
    return np.asarray(special.gammainc(shapes, np.maximum(times, 0) / scales))


def quantiles(shape: ArrayLike, scale: ArrayLike, n: int, rule: Rule = "midpoint") -> Floats:
    """`n` latencies that stand for the distribution, ascending along a new last axis.

    The rule ``midpoint`` takes the quantiles ``(i - 0.5) / n``, and ``plotting`` takes ``i / (n + 1)``.

    Examples
    --------
    >>> quantiles(shape=10, scale=100, n=3).round().tolist()
    [697.0, 967.0, 1299.0]
    """
    _, shapes, scales = _arguments(0, shape, scale)
    return np.asarray(special.gammaincinv(shapes[..., None], levels(n, rule)) * scales[..., None])


def levels(n: int, rule: Rule) -> Floats:
    """The probabilities at which `quantiles` takes its `n` latencies."""
    if rule not in ("midpoint", "plotting"):
        raise InputError("rule", f"must be 'midpoint' or 'plotting', not {rule!r}")
    ranks = np.arange(1, int(checks.count("n", n)) + 1, dtype=np.float64)
    return (ranks - 0.5) / n if rule == "midpoint" else ranks / (n + 1)


def _arguments(t: ArrayLike, shape: ArrayLike, scale: ArrayLike) -> tuple[Floats, ...]:
    return checks.broadcast(
        t=checks.finite("t", t), shape=checks.positive("shape", shape), scale=checks.positive("scale", scale)
    )
