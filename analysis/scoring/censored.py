"""The response model's log likelihood, with its first and second derivatives.

A score says only that the belief lay in an interval: within half a step of the point chosen, and anywhere
beyond it at the scale's ends. The parameters are `middle`, `slope`, the log of the noise's SD and, with
repeated ratings, the log of the SD of people's offsets. Every array has a first axis of separate problems.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from causelab.analysis.models.checks import Floats

Indices = NDArray[np.intp]
_OPEN = 1e3
"""Stands for an interval's open end."""
_CERTAIN = 30
"""So many SDs hold all of a normal distribution."""
_MOST_CENTRINGS = 30


class Surface(NamedTuple):
    """The log likelihood at some parameters, and its shape there."""

    value: Floats
    gradient: Floats
    hessian: Floats


def intervals(scores: Floats, steps: int) -> tuple[Floats, Floats]:
    """The middle and half the width of the interval in which each score's belief lay."""
    half = 0.5 / steps
    beyond = _OPEN * ((scores > 1 - half).astype(float) - (scores < half))
    return scores + beyond, half + np.abs(beyond)


def log_mass(centre: Floats, half: Floats) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """The log probability that a standard normal lies within `half` of `centre`, exact far into the tails.

    Also returns the interval's near and far ends, mirrored to lie mostly below 0, and the density at each
    over that probability.
    """
    mirrored = -np.abs(centre)
    near, far = np.minimum(mirrored + half, _CERTAIN), mirrored - half
    squared = near * near
    ratio = np.exp((squared - far * far) / 2)
    scaled = special.erfcx(near * -math.sqrt(0.5)) - ratio * special.erfcx(far * -math.sqrt(0.5))
    at_near = math.sqrt(2 / math.pi) / scaled
    return np.log(scaled / 2) - squared / 2, near, far, at_near, at_near * ratio


class _Terms(NamedTuple):
    """Each rating's log probability, and its derivatives by the mean (`m`, in SDs) and the log SD (`s`)."""

    value: Floats
    m: Floats
    s: Floats
    mm: Floats
    ms: Floats
    ss: Floats

    @classmethod
    def of(cls, centre: Floats, half: Floats) -> "_Terms":
        value, near, far, at_near, at_far = log_mass(centre, half)
        moments = [at_far - at_near]
        for _ in range(3):
            at_near *= near
            at_far *= far
            moments.append(at_far - at_near)
        m, s, second, third = moments
        side, more = np.copysign(1, -centre), 1 + s
        return cls(value, side * m, s, s - m * m, side * (second - m * more), third - s * more)


def information(beliefs: Floats, sd: float, steps: int) -> Floats:
    """The Fisher information that one rating has about each of these mean beliefs."""
    centre, half = intervals(np.arange(steps + 1) / steps, steps)
    terms = _Terms.of((centre - beliefs[..., None]) / sd, half / sd)
    return np.asarray((np.exp(terms.value) * terms.m**2).sum(axis=-1) / sd**2)


def _hessian(mm: Floats, ms: Floats, ss: Floats, x: Floats, sd: Floats) -> Floats:
    mm_x = mm * x
    sums = [part.sum(axis=-1) for part in (mm, mm_x, mm_x * x, ms, ms * x, ss)]
    matrix = np.stack([sums[place] for place in (0, 1, 3, 1, 2, 4, 3, 4, 5)], axis=-1).reshape(-1, 3, 3)
    units = np.column_stack([1 / sd, 1 / sd, np.ones_like(sd)])
    return np.asarray(matrix * units[:, :, None] * units[:, None, :])


class Independent:
    """Ratings by different people. `x` is the prediction less 1/2, and `counts` how often each occurs."""

    size = 3

    def __init__(self, scores: Floats, x: Floats, counts: Floats, steps: int) -> None:
        self.centre, self.half = intervals(scores, steps)
        self.x, self.counts = x, counts

    def __call__(self, problems: Indices, parameters: Floats) -> Surface:
        middle, slope, log_sd = parameters.T[..., None]
        x, counts, sd = self.x[problems], self.counts[problems], np.exp(log_sd)
        terms = _Terms.of((self.centre[problems] - middle - slope * x) / sd, self.half[problems] / sd)
        value, m, s, mm, ms, ss = (term * counts for term in terms)
        m /= sd
        gradient = np.column_stack([m.sum(axis=-1), np.vecdot(m, x), s.sum(axis=-1)])
        return Surface(value.sum(axis=-1), gradient, _hessian(mm, ms, ss, x, sd[:, 0]))


@cache
def _nodes(count: int) -> tuple[Floats, Floats]:
    """Gauss-Hermite nodes, and log weights for a plain integral over the root of 2 pi."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(count)
    return nodes[:, None, None], (np.log(weights / weights.sum()) + nodes**2 / 2)[:, None, None]


class Repeated:
    """Ratings in order of participant, of whom each has `sizes` and a normal offset.

    The offset is integrated out by Gauss-Hermite quadrature around each person's likeliest one.
    """

    size = 4

    def __init__(self, scores: Floats, x: Floats, sizes: Indices, steps: int, nodes: int) -> None:
        self.centre, self.half = intervals(scores, steps)
        self.x, self.sizes, self.starts = x, sizes, np.cumsum(sizes) - sizes
        self.nodes, self.log_weights = _nodes(nodes)
        self.offsets = np.zeros((len(scores), sizes.size))
        """In SDs of the noise, as last found. The next search starts there."""

    def _sum(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self.starts, axis=-1)

    def _spread(self, values: Floats) -> Floats:
        return np.repeat(values, self.sizes, axis=-1)

    def _likeliest(
        self, offsets: Floats, centre: Floats, half: Floats, pull: Floats
    ) -> tuple[Floats, Floats]:
        """Each person's likeliest offset by Newton's method, and its SD."""
        for _ in range(_MOST_CENTRINGS):
            terms = _Terms.of(centre - self._spread(offsets), half)
            precision = pull - np.minimum(self._sum(terms.mm), 0)
            step = (self._sum(terms.m) - pull * offsets) / precision
            offsets = offsets + step
            if (step * step * precision).max() < 1:
                break
        return offsets, precision**-0.5

    def __call__(self, problems: Indices, parameters: Floats) -> Surface:
        middle, slope, log_sd, log_spread = parameters.T[..., None]
        x, sd, pull = self.x[problems], np.exp(log_sd), np.exp(2 * (log_sd - log_spread))
        centre, half = (self.centre[problems] - middle - slope * x) / sd, self.half[problems] / sd
        likeliest, width = self._likeliest(self.offsets[problems], centre, half, pull)
        self.offsets[problems] = likeliest

        offsets = likeliest + width * self.nodes
        terms, squared = _Terms.of(centre - self._spread(offsets), half), pull * offsets**2
        logs = self._sum(terms.value) - squared / 2 + self.log_weights
        peak = logs.max(axis=0)
        shares = np.exp(logs - peak)
        total = shares.sum(axis=0)
        shares /= total
        value = (peak + np.log(total * width * np.sqrt(pull))).sum(axis=-1)

        # The Hessian is the mean of those given the offset, plus the variance of the gradients (Louis 1982).
        given = np.stack(
            [self._sum(terms.m) / sd, self._sum(terms.m * x) / sd, self._sum(terms.s), squared - 1]
        )
        mean = (given * shares).sum(axis=1, keepdims=True)
        apart = ((given - mean) * np.sqrt(shares)).transpose(2, 0, 1, 3).reshape(len(x), self.size, -1)
        hessian = apart @ apart.swapaxes(1, 2)
        by_rating = self._spread(shares)
        mm, ms, ss = (np.einsum("kpr,kpr->pr", term, by_rating) for term in terms[3:])
        hessian[:, :3, :3] += _hessian(mm, ms, ss, x, sd[:, 0])
        hessian[:, 3, 3] -= 2 * (shares * squared).sum(axis=(0, 2))
        return Surface(value, mean.sum(axis=(1, 3)).T, hessian)
