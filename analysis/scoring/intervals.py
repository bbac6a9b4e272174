"""Confidence intervals for a model's fit, from bootstrap resamples.

Noise in the conditions' means can only seem to add to a model's misfit, and resampling adds it a second time.
So percentiles of resampled fits miss the true fit of a good model, and often the observed one too. These
intervals run the other way: each resample's noise is taken out of the observed misfit.

Resamples are on the first axis and models on the last. An interval's two ends are on a new last axis.
"""

import numpy as np

from causelab.analysis.models.checks import Floats, ratio


def _length_without(misses: Floats, noise: Floats) -> Floats:
    """How long the true vector of misses must be, for this noise to give the observed one its length."""
    length = np.linalg.vector_norm(misses, axis=0)
    along = (noise * misses).sum(axis=1) / np.maximum(length, 1e-300)
    across = (noise * noise).sum(axis=1) - along**2
    return np.where(length**2 > across, np.maximum(np.sqrt(np.abs(length**2 - across)) - along, 0), 0)


def _percentiles(draws: Floats, level: float) -> Floats:
    return np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0).T


class OfMeans:
    """Collects the true r and RMSE that each resample implies. Means have the shape (conditions, models)."""

    def __init__(self, predictions: Floats, scores: Floats) -> None:
        self.predictions, self.scores = predictions, scores
        x, y = (means - means.mean(axis=0) for means in (predictions, scores))
        length = np.linalg.vector_norm(x, axis=0)
        self._direction = np.nan_to_num(ratio(x, length))
        self._explained = (y * self._direction).sum(axis=0)
        self._slope = np.nan_to_num(ratio(self._explained, length))
        self._residuals = y - self._explained * self._direction
        self._r: list[Floats] = []
        self._rmse: list[Floats] = []

    def add(self, predictions: Floats, scores: Floats, widening: Floats) -> None:
        """Take resamples' means. A condition that a resample lacks is NaN."""
        in_x, in_y = (
            np.nan_to_num(new - old) * widening[:, None, None]
            for new, old in ((predictions, self.predictions), (scores, self.scores))
        )
        self._rmse.append(
            _length_without(self.scores - self.predictions, in_y - in_x) / len(self.scores) ** 0.5
        )
        noise = in_y - self._slope * in_x
        noise -= noise.mean(axis=1, keepdims=True)
        along = (noise * self._direction).sum(axis=1)
        residual = _length_without(self._residuals, noise - along[:, None] * self._direction)
        self._r.append(np.sin(np.arctan2(self._explained - along, residual)))

    def intervals(self, level: float) -> tuple[Floats, Floats]:
        """Of r and of the RMSE."""
        return _percentiles(np.concatenate(self._r), level), _percentiles(np.concatenate(self._rmse), level)


def _symmetric(estimate: Floats, draws: Floats, widening: Floats, level: float) -> Floats:
    # A resample in which the measure is undefined counts as far off.
    distance = np.nan_to_num(np.abs(draws - estimate), nan=1e3) * widening[:, None]
    return np.asarray(estimate[:, None] + np.quantile(distance, level, axis=0)[:, None] * [-1, 1])


def of_correlation(estimate: Floats, draws: Floats, widening: Floats, level: float) -> Floats:
    """Over single ratings: symmetric about the estimate in Fisher's z."""
    z, drawn = (np.arctanh(r * (1 - 1e-12)) for r in (estimate, draws))
    return np.tanh(_symmetric(z, drawn, widening, level))


def of_error(estimate: Floats, draws: Floats, widening: Floats, level: float) -> Floats:
    """Over single ratings: symmetric about the estimate in the logarithm."""
    log, drawn = (np.log(np.maximum(rmse, 1e-12)) for rmse in (estimate, draws))
    return np.exp(_symmetric(log, drawn, widening, level))


def squared(interval: Floats) -> Floats:
    low, high = interval.T
    return np.column_stack([np.clip(0, low, high) ** 2, np.maximum(low**2, high**2)])
