"""Fit the response model of `causelab.analysis.response` to plain arrays, and weigh each model's evidence."""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from causelab.analysis.models.checks import Floats, InputError, finite, refuse
from causelab.analysis.response import FINEST_SCALE, FLAT, PRIORS, STEEPEST, Priors
from causelab.analysis.scoring.censored import Independent, Indices, Repeated
from causelab.analysis.scoring.posterior import Peak, climb

MIN_RATINGS = 4
CONTINUOUS = 10_000
"""The steps of a scale on which any score is possible, as for means."""
_MANY = 8
_BATCH = 30_000
"""Ratings, times nodes, that are fitted at once. They fit the processor's cache."""


class Accuracy(NamedTuple):
    tolerance: float
    """The log posterior that a fit may leave ungained. Most of it is added from the last step's size."""
    nodes: int
    """Of the quadrature over a person's offset."""


EXACT, QUICK = Accuracy(1e-7, 21), Accuracy(0.1, 3)


class Fit(NamedTuple):
    """The likeliest parameters under the priors, with the models on the last axis."""

    intercept: Floats
    slope: Floats
    sigma: Floats
    participant_sd: Floats
    log_likelihood: Floats
    parameters: NDArray[np.int64]
    bic: Floats
    """-2 times the log of the likelihood averaged over the priors: the quantity that the BIC approximates."""
    departure: Floats
    """The mean square from prediction to mean belief, cut to the scale, over the predictions' variance."""
    slope_se: Floats
    slope_z: Floats
    """How many standard errors above 0 the ratings alone put the slope. Missing for a flat model."""

    @property
    def middle(self) -> Floats:
        """The mean belief where the model predicts one half."""
        return self.intercept + self.slope / 2

    @property
    def weight(self) -> Floats:
        """Each model's posterior probability, if all were equally likely beforehand."""
        return special.softmax(-self.bic / 2, axis=-1)

    @property
    def best(self) -> NDArray[np.bool_]:
        """Which models have the lowest `bic`. See `verdict` for whether that means anything."""
        return np.asarray(self.bic <= self.bic.min(axis=-1, keepdims=True) + 1e-6)


def steps_of(scores: Floats) -> int:
    """The steps of the coarsest scale that has all these scores among its points.

    >>> steps_of(np.array([0, 0.3, 0.5])), steps_of(np.array([0.2137, 0.5]))
    (10, 10000)
    """
    distinct = np.unique(scores[~np.isnan(scores)])
    for steps in range(max(1, distinct.size - 1), FINEST_SCALE + 1):
        if np.allclose(distinct * steps, np.rint(distinct * steps), rtol=0, atol=1e-4):
            return steps
    return CONTINUOUS


def fit(
    scores: ArrayLike,
    predictions: ArrayLike,
    *,
    steps: int | None = None,
    participants: ArrayLike | None = None,
    priors: Priors = PRIORS,
    accuracy: Accuracy = EXACT,
) -> Fit:
    """Fit the response model to each model's predictions.

    Parameters
    ----------
    scores
        From 0 to 1, of shape ``(..., ratings)``. Leading axes are separate experiments, or separate people.
    predictions
        On the scale of scores, of shape ``(..., models, ratings)``. Leading axes broadcast with the scores'.
    steps
        The number of the scale's points, less one. By default `steps_of` the scores.
    participants
        Who gave each rating. If several people gave several, each gets a normal offset.

    Examples
    --------
    >>> experiments = [[0.1, 0.4, 0.5, 0.9], [0.8, 0.7, 0.3, 0.2]]
    >>> fit(experiments, [[0, 0.3, 0.6, 1], [1, 1, 0, 0]]).best.tolist()
    [[True, False], [False, True]]
    """
    y, x = finite("scores", scores), finite("predictions", predictions) - 0.5
    if y.ndim < 1 or y.shape[-1] < MIN_RATINGS:
        raise InputError("scores", f"must hold at least {MIN_RATINGS} ratings")
    if x.ndim < 2 or x.shape[-1] != y.shape[-1]:
        raise InputError("predictions", f"must have shape (..., models, {y.shape[-1]}), not {x.shape}")
    refuse(~(np.abs(y - 0.5) < 0.5 + 1e-9), "scores", "must be between 0 and 1", y)
    refuse(np.isnan(x), "predictions", "must not be missing")
    steps = min(steps_of(y) if steps is None else steps, CONTINUOUS)
    refuse(steps < 1, "steps", "must be at least 1")

    sizes, counts = None, np.ones_like(y)
    if participants is not None:
        _, person, each = np.unique(np.asarray(participants), return_inverse=True, return_counts=True)
        if 1 < each.size < person.size:
            order, sizes = np.argsort(person, kind="stable"), each
            y, x = y[..., order], x[..., order]
    if sizes is None and x.ndim == 2:
        y, x, counts = _tallied(y, x, steps)
    shape = np.broadcast_shapes(y[..., None, :].shape, x.shape)
    arrays = np.broadcast_arrays(y[..., None, :], x, counts[..., None, :])
    peak = _peaks(arrays, sizes, steps, priors, accuracy)

    middle, slope, *log_sds = (column.reshape(shape[:-1]) for column in peak.parameters.T)
    log_likelihood, log_evidence, slope_se, slope_z = (column.reshape(shape[:-1]) for column in peak[1:])
    sigma, participant_sd = (*np.exp(log_sds), np.full_like(slope, np.nan))[:2]
    mean = partial(np.average, axis=-1, weights=arrays[2])
    away = (middle[..., None] + slope[..., None] * x).clip(0, 1) - x - 0.5
    return Fit(
        *(middle - slope / 2, slope, sigma, participant_sd, log_likelihood),
        parameters=np.full(slope.shape, 2 + len(log_sds)),
        bic=-2 * log_evidence,
        departure=mean(away**2) / np.maximum(mean(arrays[1] ** 2) - mean(arrays[1]) ** 2, FLAT**2),
        slope_se=slope_se,
        slope_z=np.where(np.ptp(x, axis=-1) < FLAT, np.nan, slope_z),
    )


def _tallied(y: Floats, x: Floats, steps: int) -> tuple[Floats, Floats, Floats]:
    """Ratings with the same predictions and score are worked out once and counted, if that is less work."""
    conditions, condition = np.unique(x, axis=1, return_inverse=True)
    cells, cell = np.unique(condition * (steps + 1) + np.rint(y * steps).astype(np.intp), return_inverse=True)
    if cells.size >= y.shape[-1] or not np.allclose(y * steps, np.rint(y * steps), rtol=0, atol=1e-4):
        return y, x, np.ones_like(y)
    rows = cell.reshape(-1, y.shape[-1])
    places = rows + cells.size * np.arange(len(rows))[:, None]
    counts = np.bincount(places.ravel(), minlength=len(rows) * cells.size).reshape(*y.shape[:-1], -1)
    which, point = np.divmod(cells, steps + 1)
    return np.broadcast_to(point / steps, counts.shape), conditions[:, which], counts.astype(float)


def _peaks(
    arrays: tuple[Floats, ...], sizes: Indices | None, steps: int, priors: Priors, accuracy: Accuracy
) -> Peak:
    """Each row of scores, predictions and counts is a problem. They are fitted in batches."""
    *shape, ratings = arrays[0].shape
    count = int(np.prod(shape))
    # With many ratings a person's offset is all but normal, and few nodes are exact.
    nodes = 1 if sizes is None else min(accuracy.nodes, 9) if sizes.min() >= _MANY else accuracy.nodes
    batch = max(1, _BATCH // (ratings * nodes))
    peaks = []
    for first in range(0, max(count, 1), batch):
        chosen = np.unravel_index(np.arange(first, min(first + batch, count)), shape)
        y, x, counts = (array[chosen] for array in arrays)
        likelihood = (
            Independent(y, x, counts, steps) if sizes is None else Repeated(y, x, sizes, steps, nodes)
        )
        peaks.append(climb(likelihood, _start(y, x, counts, sizes, priors), priors, accuracy.tolerance))
    return Peak(*map(np.concatenate, zip(*peaks, strict=True)))


def _start(y: Floats, x: Floats, counts: Floats, sizes: Indices | None, priors: Priors) -> Floats:
    """Least squares, with the slope drawn to its prior, and stretched for what the scale's ends have cut."""

    def mean(values: Floats) -> Floats:
        return np.asarray(np.vecdot(values, counts) / counts.sum(axis=-1))[:, None]

    stretch = 1 / np.maximum(mean(np.asarray((y > 0) & (y < 1), dtype=float)), 0.3)
    dx, dy = x - mean(x), y - mean(y)
    pull = (np.exp(priors.log_noise_sd.mean) / priors.slope.sd) ** 2 / counts.sum(axis=-1, keepdims=True)
    slope = ((mean(dx * dy) + pull * priors.slope.mean) / (mean(dx * dx) + pull)).clip(0, STEEPEST)
    residuals = dy - slope * dx
    variances = [mean(residuals**2)]
    if sizes is not None:
        own = np.add.reduceat(residuals, np.cumsum(sizes) - sizes, axis=-1) ** 2 @ (1 / sizes)
        noise = (variances[0] * sizes.sum() - own[:, None]) / (sizes.sum() - sizes.size)
        variances = [noise, np.maximum(variances[0] - noise, variances[0] / 20)]
    level = 0.5 + (mean(y) - 0.5) * np.sqrt(stretch)
    slope = np.minimum(slope * stretch, STEEPEST)
    log_sds = [np.log(np.maximum(variance, 1e-4)) / 2 + np.log(stretch) for variance in variances]
    return np.hstack([level - slope * mean(x), slope, *log_sds])
