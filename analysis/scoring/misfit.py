"""Whether the conditions differ in ways that a model does not predict, even the best of several."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from causelab.analysis.models.checks import Floats
from causelab.analysis.response import FLAT
from causelab.analysis.scoring.rows import Codes

ALPHA = 0.01
MOST_UNEXPLAINED = 0.5
"""Of the conditions' variance beyond noise. Large samples find some misfit in any model."""


def misses_differences(
    scores: Floats, predictions: Floats, people: Codes, conditions: Codes
) -> NDArray[np.bool_]:
    """For each model, whether a line in its predictions clearly leaves most of the differences unexplained.

    The noise of the means is estimated from whole participants. A condition with only one is left out.

    >>> groups = np.repeat([0, 1], 4)
    >>> scores = np.array([0.1, 0.2, 0.1, 0.2, 0.8, 0.9, 0.8, 0.9])
    >>> misses_differences(scores, np.array([groups, [1] * 8]), np.arange(8), groups).tolist()
    [False, True]
    """
    sizes = np.bincount(conditions)
    rated_by = np.bincount(np.unique(people * sizes.size + conditions) % sizes.size)
    kept = rated_by > 1
    if kept.sum() < 2:
        return np.zeros(len(predictions), dtype=bool)
    means = np.bincount(conditions, scores) / sizes
    unbiased = np.sqrt(rated_by / np.maximum(rated_by - 1, 1))
    errors: Floats = (scores - means[conditions]) * (unbiased / sizes)[conditions]
    by_person = sparse.csr_array((errors, (people, conditions)))[:, np.flatnonzero(kept)]
    noise = sparse.csr_array(by_person.T @ by_person)
    freedom = min(int((rated_by[kept] - 1).sum()), int(people.max()))

    level = np.ones((kept.sum(), 1))
    differences, _ = _beyond_noise(means[kept], level, noise, freedom)
    missed = []
    for model in predictions:
        predicted = (np.bincount(conditions, model) / sizes)[kept]
        line = level if np.ptp(predicted) < FLAT else np.column_stack([level, predicted])
        left, p = _beyond_noise(means[kept], line, noise, freedom)
        missed.append(p < ALPHA and left > max(MOST_UNEXPLAINED * differences, (FLAT / 2) ** 2))
    return np.array(missed)


def _beyond_noise(means: Floats, line: Floats, noise: sparse.csr_array, freedom: int) -> tuple[float, float]:
    """The means' variance about the line less that of their noise, and its p after Box (1954)."""
    if line.shape[1] >= means.size:
        return 0, 1
    basis = np.linalg.qr(line).Q
    squares = float(np.sum((means - basis @ (basis.T @ means)) ** 2))
    along = noise @ basis
    inside = basis.T @ along
    expected = max(float(noise.trace() - inside.trace()), 1e-12)
    spread = max(float(np.sum(noise.data**2) - 2 * np.sum(along**2) + np.sum(inside**2)), 1e-24)
    p = special.fdtrc(expected**2 / spread, freedom, squares / expected)
    return (squares - expected) / means.size, float(p)
