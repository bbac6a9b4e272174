"""Exact Bayesian inference on the strengths in a 2 x 2 table, given that the link C -> E exists.

A treated case shows the effect with probability ``D = w_a + w_c (1 - w_a)``. Expanding ``D^n`` for the
n treated cases with the effect gives one term for each number j of them that C alone produced. Given j
the strengths are independent Betas, so the posterior is a mixture of n + 1 products of Betas.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from causelab.analysis.models.checks import Floats

Beta = tuple[float, float]

_BATCH = 1 << 16

# A tanh-sinh rule over the quantile levels 0 to 1.
_STEPS = np.arange(-32, 33) / 10
_LEVELS = special.expit(np.pi * np.sinh(_STEPS))
_WEIGHTS = np.pi * np.cosh(_STEPS) * _LEVELS * (1 - _LEVELS) / 10


class Posterior(NamedTuple):
    """One element per table. `standard` and `alone` are posterior means of those equations."""

    support: Floats
    standard: Floats
    alone: Floats


class Mixture(NamedTuple):
    """Tables on the first axis and j on the second: the weights, and each strength's Beta parameters."""

    support: Floats
    weights: Floats
    beta_c: tuple[Floats, Floats]
    beta_a: tuple[Floats, Floats]


def mixture(tables: Floats, prior_c: Beta, prior_a: Beta) -> Mixture:
    """The posterior for tables (rows of four counts) that share their first count, `treated_with`."""
    n = tables[0, 0]
    _, treated_without, control_with, control_without = tables.T[..., None]
    j = np.arange(n + 1)
    c_yes, c_no = j + prior_c[0], treated_without + prior_c[1]
    a_yes = control_with + (n - j) + prior_a[0]
    a_no = control_without + treated_without + j + prior_a[1]
    # Each term over the one before it is rational in j. Summing the logs of those ratios is faster than
    # log-gamma functions, and free of their cancellation in large tables.
    steps = ((n - j) / (j + 1) * c_yes / (c_yes + c_no) * a_no)[:, :-1] / a_yes[:, 1:]
    logs = np.zeros(a_yes.shape)
    np.cumsum(np.log(steps), axis=1, out=logs[:, 1:])
    peak = logs.max(axis=1, keepdims=True)
    terms = np.exp(logs - peak)
    total = terms.sum(axis=1, keepdims=True)
    # The first term is the likelihood without the link, times the chance that C failed when it had to.
    first = special.betaln(prior_c[0], c_no) - special.betaln(*prior_c)
    return Mixture((first + peak + np.log(total))[:, 0], terms / total, (c_yes, c_no), (a_yes, a_no))


def support(tables: Floats, prior_c: Beta, prior_a: Beta) -> Floats:
    """``ln P(data | link) - ln P(data | no link)`` for each row of four counts."""
    result = np.full(len(tables), np.nan)
    for rows in _batches(tables):
        result[rows] = mixture(tables[rows], prior_c, prior_a).support
    return result


def posterior(tables: Floats, prior_c: Beta, prior_a: Beta) -> Posterior:
    """The support, and the means of ``w_c / D`` and ``w_c (1 - w_a) / D``, for each row of four counts."""
    result = np.full((3, len(tables)), np.nan)
    for rows in _batches(tables):
        mixed = mixture(tables[rows], prior_c, prior_a)
        n = tables[rows[0], 0]
        result[0, rows] = mixed.support
        if n == 0:
            result[1:, rows] = _means_by_quadrature(mixed)
            continue
        # Dividing by D leaves the expansion of D^(n - 1), whose terms are those of D^n times j / n.
        alone = mixed.weights[:, 1:] * (np.arange(1, n + 1) / n)
        a_yes, a_no = mixed.beta_a
        result[1, rows] = (alone * (1 + a_yes[:, 1:] / a_no[:, :-1])).sum(axis=1)
        result[2, rows] = alone.sum(axis=1)
    return Posterior(*result)


def _means_by_quadrature(mixed: Mixture) -> tuple[Floats, Floats]:
    """With no treated effect there is no D to cancel, but the strengths are two independent Betas."""
    w_c, w_a = _beta_quantiles(*mixed.beta_c)[:, :, None], _beta_quantiles(*mixed.beta_a)[:, None, :]
    standard = _WEIGHTS @ (w_c / (w_a + w_c * (1 - w_a)))
    return standard @ _WEIGHTS, (standard * (1 - w_a[:, 0])) @ _WEIGHTS


def _beta_quantiles(yes: Floats, no: Floats) -> Floats:
    return np.maximum(special.betaincinv(yes, no, _LEVELS), np.finfo(np.float64).tiny)


def _batches(tables: Floats) -> Iterator[NDArray[np.intp]]:
    """Positions of complete tables with the same `treated_with`, few enough to stay in the CPU's cache."""
    complete = np.flatnonzero(~np.isnan(tables).any(axis=1))
    ordered = complete[np.argsort(tables[complete, 0], kind="stable")]
    sizes, starts = np.unique(tables[ordered, 0], return_index=True)
    for n, rows in zip(sizes, np.split(ordered, starts)[1:], strict=True):
        step = max(1, _BATCH // (int(n) + 1 if n else _LEVELS.size**2))
        for start in range(0, rows.size, step):
            yield rows[start : start + step]
