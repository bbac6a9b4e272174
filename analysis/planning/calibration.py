"""Fit the response model to what people did, so that the scores match after they are cut to the scale."""

from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from causelab.analysis.models import checks
from causelab.analysis.models.checks import Floats
from causelab.analysis.response import PRIORS, STEEPEST, TYPICAL, ResponseModel

SMALLEST_SD = 0.02


@dataclass(frozen=True)
class Calibration:
    response: ResponseModel
    fit_p: float
    """The chance of means as far from the line as these, if the line were true. Small means it is not."""


def calibrate(
    predictions: ArrayLike, means: ArrayLike, sds: ArrayLike, n: ArrayLike, steps: int
) -> Calibration:
    """Match each condition's mean and variance by least squares, weighted by their standard errors.

    The line has the priors and limits with which models are compared.
    Each argument has a value per condition. An SD may be missing, and with none the typical one is kept.
    `steps` is the number of the scale's points less one.

    Examples
    --------
    >>> found = calibrate([0, 0.5, 1], means=[0.2, 0.5, 0.8], sds=[0.17, 0.2, 0.17], n=40, steps=10)
    >>> round(found.response.slope, 2), round(found.response.sd, 2)
    (0.64, 0.2)
    """
    # Slow to load, and a study without published means never needs it.
    from scipy import optimize

    x, mean, sd, size = checks.broadcast(
        predictions=checks.finite("predictions", predictions),
        means=checks.finite("means", means),
        sds=checks.non_negative("sds", sds),
        n=checks.positive("n", n),
    )
    checks.refuse(x.ndim != 1 or not x.size, "means", "must be a list of at least one mean")
    checks.refuse(np.isnan(x + mean + size), "means", "must each have a value, a prediction and an n")
    df = np.where(np.isnan(sd), 0, np.maximum(size - 1, 0))
    variance = np.nan_to_num(sd) ** 2
    pooled = max(variance @ df / df.sum(), SMALLEST_SD**2) if df.any() else TYPICAL.sd**2

    def model(parameters: Floats) -> ResponseModel:
        middle, slope, spread = parameters.tolist()
        return replace(TYPICAL, middle=middle, slope=slope, sd=spread if df.any() else TYPICAL.sd)

    def misses(parameters: Floats) -> Floats:
        fitted_mean, fitted_sd = model(parameters).moments(x, steps)
        of_means = (fitted_mean - mean) * np.sqrt(size / pooled)
        of_variances = (fitted_sd**2 - variance) / pooled * np.sqrt(df / 2)
        of_line = [
            (value - prior.mean) / prior.sd for value, prior in zip(parameters, PRIORS[:2], strict=False)
        ]
        return np.concatenate([of_means, of_variances, of_line])

    start = [TYPICAL.middle, TYPICAL.slope, TYPICAL.sd]
    # SciPy's stubs take this function for the module of the same name.
    found = cast(Any, optimize).least_squares(misses, start, bounds=([-2, 0, SMALLEST_SD], [3, STEEPEST, 2]))
    free = max(x.size - (2 if np.ptp(x) > 0.01 else 1), 1)
    return Calibration(model(found.x), float(special.chdtrc(free, (found.fun[: x.size] ** 2).sum())))


def person_correlation(scores: ArrayLike, conditions: ArrayLike, participants: ArrayLike) -> float | None:
    """How alike one person's departures from the conditions' means are. None without repeated ratings.

    >>> person_correlation([0.1, 0.5, 0.3, 0.7], conditions=[0, 1, 0, 1], participants=[0, 0, 1, 1])
    0.95
    """
    values = np.asarray(scores, dtype=float)
    condition, person = (np.unique(np.asarray(x), return_inverse=True)[1] for x in (conditions, participants))
    residuals = values - (np.bincount(condition, values) / np.bincount(condition))[condition]
    sizes, squares = np.bincount(person), residuals @ residuals
    pairs = sizes @ (sizes - 1)
    if not pairs or squares < 1e-12:
        return None
    covariance = ((np.bincount(person, residuals) ** 2).sum() - squares) / pairs
    return float(np.clip(covariance / (squares / values.size), 0, 0.95))
