"""Learning trial by trial."""

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models.checks import Floats


def rescorla_wagner(
    cause: ArrayLike, effect: ArrayLike, rate_cause: float = 0.2, rate_context: float = 0.1
) -> Floats:
    """The cause's associative strength after the trials on the last axis (Rescorla and Wagner 1972).

    The context is present on every trial. Both strengths start at 0, and each cue that is present changes by
    its rate times the error, ``effect - sum of the strengths present``. In the long run, the cause's strength
    is delta P on average (Chapman and Robbins 1990).

    Examples
    --------
    >>> rescorla_wagner(cause=[1, 0, 1], effect=[1, 0, 1]).round(3).item()
    0.342
    """
    causes, effects = np.broadcast_arrays(np.asarray(cause, dtype=float), np.asarray(effect, dtype=float))
    own = context = np.zeros(causes.shape[:-1])[()]
    for present, outcome in zip(np.moveaxis(causes, -1, 0), np.moveaxis(effects, -1, 0), strict=True):
        error = outcome - context - present * own
        own, context = own + rate_cause * present * error, context + rate_context * error
    return np.asarray(own)
