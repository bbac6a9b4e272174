"""Two causes that act along paths, some of which were seen not to be taken (Stephan 2019, section 7.2.1).

On one occasion a cause takes exactly one of its paths. Each path has a strength and a gamma latency,
and a mechanism that breaks is a path of strength 0. What was seen rules paths out.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models import alpha, checks, singular
from causelab.analysis.models.checks import Floats

MODELS = {
    "mechanism": "The generalized equation, with the strengths and latencies of the paths still possible.",
    "mechanism_strength": "The same with those paths' strengths, but with alpha as if nothing was seen.",
    "mechanism_standard": "The standard equation with those paths' strengths, blind to time.",
    "mechanism_blind": "The generalized equation, as if nothing was seen of either mechanism.",
}


class Paths(NamedTuple):
    """One cause's paths, along the last axis."""

    share: ArrayLike
    """How often each is taken, as counts or probabilities."""
    w: ArrayLike
    shape: ArrayLike
    scale: ArrayLike
    possible: ArrayLike = 1
    """1 for a path that may have been taken this time, and 0 for one that was seen not to be."""


def predict(target: Paths, alternative: Paths, *, onset_gap: ArrayLike = 0) -> dict[str, Floats]:
    """Every column of `MODELS`.

    With ``p_j`` the shares of a cause's possible paths, scaled to sum to 1, its strength is
    ``sum_j p_j w_j``. Alpha is the mean of the alphas of all pairs of paths, weighted by ``p_j w_j``.

    Examples
    --------
    The alternative's mechanism works half the time. It was not seen, seen to work, or seen to be broken:

    >>> rival = Paths(share=[1, 1], w=[1, 0], shape=10, scale=100, possible=[[1, 1], [1, 0], [0, 1]])
    >>> predict(Paths(share=1, w=0.5, shape=10, scale=100), rival)["mechanism"].round(3).tolist()
    [0.5, 0.25, 1.0]
    """
    before_c, after_c, shape_c, scale_c = _weights("target", target)
    before_a, after_a, shape_a, scale_a = _weights("alternative", alternative)
    gap = checks.finite("onset_gap", onset_gap)[..., None, None]
    pairs = alpha.gamma(
        shape_c[..., None], scale_c[..., None], shape_a[..., None, :], scale_a[..., None, :], gap
    )

    def preemption(c: Floats, a: Floats) -> Floats:
        both = c[..., None] * a[..., None, :]
        total = both.sum(axis=(-2, -1))
        # If the two are never both sufficient, alpha does not matter.
        return np.asarray(np.minimum((both * pairs).sum(axis=(-2, -1)) / np.where(total == 0, 1, total), 1))

    def equation(c: Floats, a: Floats, at: ArrayLike) -> Floats:
        return singular.generalized(np.minimum(c.sum(axis=-1), 1), np.minimum(a.sum(axis=-1), 1), at)

    usual = preemption(before_c, before_a)
    return {
        "mechanism": equation(after_c, after_a, preemption(after_c, after_a)),
        "mechanism_strength": equation(after_c, after_a, usual),
        "mechanism_standard": equation(after_c, after_a, np.zeros_like(usual)),
        "mechanism_blind": equation(before_c, before_a, usual),
    }


def _weights(name: str, paths: Paths) -> tuple[Floats, Floats, Floats, Floats]:
    """``p_j w_j`` before and after looking at the mechanism, and the paths' shapes and scales."""
    kinds = (checks.non_negative, checks.probability, checks.positive, checks.positive, checks.probability)
    share, w, shape, scale, possible = checks.broadcast(
        **{
            f"{name}.{field}": np.atleast_1d(kind(f"{name}.{field}", value))
            for field, kind, value in zip(Paths._fields, kinds, paths, strict=True)
        }
    )
    left = share * possible
    checks.refuse(left.sum(axis=-1) == 0, name, "needs a possible path with a share above 0")
    before, after = (w * part / part.sum(axis=-1, keepdims=True) for part in (share, left))
    return before, after, shape, scale
