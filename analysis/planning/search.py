"""Choose the conditions in which two models disagree most, once each is fitted by the response model.

Two models that put the conditions in the same order at the same relative distances are hard to tell apart,
because people's ratings are flatter than any model. Only the priors on the line then count.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models import checks
from causelab.analysis.models.checks import Floats
from causelab.analysis.response import FINEST_SCALE, PRIORS, STEEPEST, ResponseModel
from causelab.analysis.scoring import censored

STARTS = 40


class Choice(NamedTuple):
    conditions: tuple[int, ...]
    """Places among the candidates."""
    separation: float


def separation(first: ArrayLike, second: ArrayLike, response: ResponseModel, steps: int, n: int) -> Floats:
    """The expected log Bayes factor per rating for the true model, in the harder of the two directions.

    The last axis holds each model's predictions for a design's conditions, which share `n` ratings equally.
    The likelihood is taken as normal in each condition's belief, which makes this a closed form.

    >>> apart = separation([[0, 0.5, 1], [0, 0.5, 1]], [[0.1, 0.5, 0.9], [0, 1, 0]], ResponseModel(), 10, 60)
    >>> apart.round(1).tolist()
    [0.0, 0.6]
    """
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    return _separation(_summary(a, response, steps), _summary(b, response, steps), n)


def _summary(predictions: Floats, response: ResponseModel, steps: int) -> Floats:
    """Each prediction less 1/2, the mean belief there, and the information about that in one rating."""
    beliefs, steps = response.centre(predictions), min(steps, FINEST_SCALE)
    distinct, place = np.unique(beliefs, return_inverse=True)
    return np.stack([predictions - 0.5, beliefs, censored.information(distinct, response.sd, steps)[place]])


def _cost(truth: Floats, x: Floats, n: int) -> Floats:
    """Minus the log evidence for the predictions `x`, but for a constant."""
    _, y, weights = truth
    (middle, middle_sd), (slope, slope_sd) = PRIORS[:2]
    misses, weights = y - middle - slope * x, weights * n / x.shape[-1]
    w, wx, wxx, wy, wxy, wyy = (
        (weights * term).sum(axis=-1) for term in (1, x, x * x, misses, x * misses, misses**2)
    )
    of_middle, of_slope = w + middle_sd**-2, wxx + slope_sd**-2
    volume = of_middle * of_slope - wx**2
    steeper = ((of_middle * wxy - wx * wy) / volume).clip(-slope, STEEPEST - slope)
    higher = (wy - wx * steeper) / of_middle
    left = (
        wyy - 2 * (higher * wy + steeper * wxy) + higher**2 * w + 2 * higher * steeper * wx + steeper**2 * wxx
    )
    # What the line leaves unexplained passes for more noise.
    misfit = n * np.log1p(np.maximum(left, 0) / n)
    return np.asarray((misfit + (higher / middle_sd) ** 2 + (steeper / slope_sd) ** 2 + np.log(volume)) / 2)


def _separation(a: Floats, b: Floats, n: int) -> Floats:
    for_a, for_b = (_cost(true, rival[0], n) - _cost(true, true[0], n) for true, rival in ((a, b), (b, a)))
    return np.asarray(np.maximum(np.minimum(for_a, for_b), 0) / n)


def best_designs(
    first: ArrayLike, second: ArrayLike, size: int, response: ResponseModel, steps: int, n: int
) -> list[Choice]:
    """Sets of `size` candidates that no exchange of one condition improves, best first.

    This is an exchange search from seeded random starts, so it may miss the very best set.
    """
    a, b = checks.broadcast(first=checks.finite("first", first), second=checks.finite("second", second))
    defined = np.flatnonzero(~np.isnan(a + b))
    if defined.size < size:
        return []
    of_a, of_b = _summary(a[defined], response, steps), _summary(b[defined], response, steps)
    rng, found = np.random.default_rng(0), {}
    for _ in range(STARTS):
        chosen, best, unchanged, place = rng.choice(defined.size, size, replace=False), -1.0, 0, 0
        while unchanged < size:
            designs = np.tile(chosen, (defined.size, 1))
            designs[:, place] = np.arange(defined.size)
            values = _separation(of_a[:, designs], of_b[:, designs], n)
            values[np.delete(chosen, place)] = -np.inf
            unchanged += 1
            if values.max() > best + 1e-9:
                chosen, best, unchanged = designs[values.argmax()], float(values.max()), 0
            place = (place + 1) % size
        found[tuple(sorted(defined[chosen].tolist()))] = best
    return sorted(map(Choice, found, found.values()), key=lambda choice: -choice.separation)
