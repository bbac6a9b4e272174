"""Two causes that act along paths, some of which were seen not to be taken (Stephan 2019, section 7.2.1).

On one occasion a cause takes exactly one of its paths. Each path has a strength and a gamma latency,
and a mechanism that breaks is a path of strength 0. What was seen rules paths out.
"""

from functools import partial
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models import alpha, checks, singular
from causelab.analysis.models.checks import Floats, InputError, non_negative, positive, probability
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Series, checked

_MODELS = {
    "mechanism": Model(
        "The generalized equation, with the strengths and latencies of the paths still possible."
    ),
    "mechanism_strength": Model(
        "The same with those paths' strengths, but with alpha as if nothing was seen."
    ),
    "mechanism_standard": Model("The standard equation with those paths' strengths, blind to time."),
    "mechanism_blind": Model("The generalized equation, as if nothing was seen of either mechanism."),
}
_target = partial(Series, of="paths of the target")
_rival = partial(Series, of="paths of the alternative")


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
    series: dict[str, Floats] = {}
    spelled: dict[str, str] = {}
    for cause, name, paths in (("c", "target", target), ("a", "alternative", alternative)):
        names = {f"{part}_{cause}": f"{name}.{part}" for part in Paths._fields}
        parts = {own: checks.finite(own, value) for own, value in zip(names.values(), paths, strict=True)}
        series |= zip(names, checks.broadcast(**parts), strict=True)
        spelled |= names
    try:
        return predict_from_series(**series, onset_gap=onset_gap)
    except InputError as error:
        raise InputError(spelled.get(error.argument, error.argument), error.problem, error.index) from None


@checked
def predict_from_series(
    *,
    share_c: Annotated[ArrayLike, _target("How often the target takes each path.", non_negative)],
    w_c: Annotated[ArrayLike, _target("Each path's strength: 0 for a mechanism that breaks.", probability)],
    shape_c: Annotated[ArrayLike, _target("The shape of each path's gamma latency.", positive)],
    scale_c: Annotated[ArrayLike, _target("The scale of each path's gamma latency.", positive)],
    possible_c: Annotated[ArrayLike, _target("0 for a path seen not to be taken, else 1.", probability)] = 1,
    share_a: Annotated[ArrayLike, _rival("How often the alternative takes each path.", non_negative)],
    w_a: Annotated[ArrayLike, _rival("Each path's strength.", probability)],
    shape_a: Annotated[ArrayLike, _rival("The shape of each path's gamma latency.", positive)],
    scale_a: Annotated[ArrayLike, _rival("The scale of each path's gamma latency.", positive)],
    possible_a: Annotated[ArrayLike, _rival("0 for a path seen not to be taken, else 1.", probability)] = 1,
    onset_gap: Annotated[ArrayLike, alpha.ONSET_GAP] = 0,
) -> dict[str, Floats]:
    """The same as `predict`, with each part of the two `Paths` as an input of its own."""
    before_c, after_c, k_c, s_c = _weights("c", Paths(share_c, w_c, shape_c, scale_c, possible_c))
    before_a, after_a, k_a, s_a = _weights("a", Paths(share_a, w_a, shape_a, scale_a, possible_a))
    gap = np.asarray(onset_gap)[..., None, None]
    pairs = alpha.gamma(k_c[..., None], s_c[..., None], k_a[..., None, :], s_a[..., None, :], gap)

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


def _weights(cause: str, paths: Paths) -> tuple[Floats, Floats, Floats, Floats]:
    """``p_j w_j`` before and after looking at the mechanism, and the paths' shapes and scales."""
    parts = {f"{part}_{cause}": np.atleast_1d(value) for part, value in paths._asdict().items()}
    share, w, shape, scale, possible = checks.broadcast(**parts)
    left = share * possible
    checks.refuse(left.sum(axis=-1) == 0, f"share_{cause}", "must be above 0 for at least one possible path")
    before, after = (w * part / part.sum(axis=-1, keepdims=True) for part in (share, left))
    return before, after, shape, scale


FAMILY = Family(
    "mechanisms",
    "Each of two causes takes one of its paths, and some paths were seen not to be taken. Was it the target?",
    predict_from_series,
    _MODELS,
    sources=["causelab's own, for the case that Stephan (2019, section 7.2.1) leaves open"],
)
MODELS = FAMILY.meanings
