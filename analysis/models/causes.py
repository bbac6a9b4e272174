"""The family `causes`: any number of causes race, and the time of the effect may have been seen.

This carries the generalized equation into cases that Stephan (2019, section 7.1) leaves open. Causes
lie along the last axis, the target first. Cause i is sufficient with probability ``s_i = b_i w_i``,
and then acts at its onset plus a gamma latency, with density ``f_i`` and distribution ``F_i``. The
first to act is the cause. So i causes the effect at time t with density

    g_i(t) = s_i f_i(t) prod_{j != i} (1 - s_j F_j(t))
"""

from functools import partial
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from causelab.analysis.models import alpha, checks, latency, singular
from causelab.analysis.models.checks import Floats, InputError, Range, positive, probability
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Number, Series, checked

_MODELS = {
    "standard": Model(
        "Probability that the target cause was sufficient, blind to time (Cheng and Novick 2005)."
    ),
    "alone": Model("Probability that the target cause was sufficient and no other was."),
    "generalized": Model("Probability that the target cause was sufficient and that no other preempted it."),
    "strongest_rival": Model("The generalized equation against only the rival that leaves the target least."),
    "equal_shares": Model("One divided by the number of causes that could have produced the effect."),
    "timed": Model("Probability that the target cause acted first, given the time at which the effect came."),
    "delay_fit": Model(
        "How well that time fits the target's latency against the others', blind to preemption."
    ),
}
MOST_CAUSES = 20
# Below this, a real share of the latencies is too short for floating point.
SMALLEST_SHAPE = 0.05

# Panels end at these quantiles of every cause, so that no latency is too narrow for the nodes.
_LEVELS = special.expit(1.5 * np.sinh(np.linspace(-3.4, 3.4, 19)))
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(8)
_EARLIEST = 1e-290
_VALUES_AT_ONCE = 500_000
_HALVINGS = 64

_each = partial(Series, of="causes")
_Strengths = Annotated[ArrayLike, _each("Each cause's strength, the target first.", probability)]
_Shapes = Annotated[ArrayLike, _each("The shape of each gamma latency.", Range(SMALLEST_SHAPE))]
_Scales = Annotated[ArrayLike, _each("The scale of each gamma latency.", positive)]


@checked
def predict(
    w: _Strengths,
    gamma_shape: _Shapes,
    gamma_scale: _Scales,
    *,
    b: Annotated[ArrayLike, _each("Each base rate: 1 for a cause known to be present.", probability)] = 1,
    onset: Annotated[ArrayLike, _each("When each cause starts, in the latencies' unit.")] = 0,
    effect_time: Annotated[ArrayLike | None, Number("When the effect came, on the onsets' clock.")] = None,
) -> dict[str, Floats]:
    """Every column of `MODELS`, for the first of the causes on the last axis.

    ``generalized`` is ``integral g_1(t) dt / P(e)``, and ``timed`` is ``g_1(t) / sum_i g_i(t)``.
    `timed` and `delay_fit` are missing without `effect_time`, and where no cause can act at that time.
    An unobserved background cause has shape 1.

    Examples
    --------
    >>> predict(w=[0.5, 0.5, 0.5], gamma_shape=[10, 20, 30], gamma_scale=100)["generalized"].round(3).item()
    0.563
    >>> columns = predict(w=0.9, gamma_shape=[10, 30], gamma_scale=100, effect_time=[1000, 2000, 3000])
    >>> columns["timed"].round(3).tolist()
    [1.0, 0.686, 0.0]
    """
    s, shape, scale, start = _arguments(w, gamma_shape, gamma_scale, b, onset)
    seen, _ = checks.broadcast(effect_time=effect_time, w=s[..., 0])
    target, rivals, effect = s[..., 0], s[..., 1:], _any(s)
    gaps = start[..., 1:] - start[..., :1]
    preempts = alpha.gamma(shape[..., :1], scale[..., :1], shape[..., 1:], scale[..., 1:], gaps)
    # fmin skips the NaN of a pair in which neither cause is sufficient. It also skips missing inputs,
    # so `strongest_rival` adds 0 times the inputs, which is NaN if one is missing.
    duels = np.fmin.reduce(singular.generalized(s[..., :1], rivals, preempts), axis=-1)
    possible = np.sign(s)

    since = seen[..., None] - start
    with np.errstate(divide="ignore", invalid="ignore"):
        x = np.maximum(since, 0) / scale
        fit = np.log(s / scale) + special.xlogy(shape - 1, x) - x - special.gammaln(shape)
        fit = np.where(since <= 0, -np.inf, fit)
        waiting = np.log(_waiting(since, s, shape, scale))
        others = ~np.eye(s.shape[-1], dtype=bool)
        first = fit + np.where(others, waiting[..., None, :], 0).sum(axis=-1)
        timed, delay_fit = (special.softmax(logs, axis=-1)[..., 0] for logs in (first, fit))
    columns = {
        "standard": checks.ratio(target, effect),
        "alone": checks.ratio(target * (1 - rivals).prod(axis=-1), effect),
        "generalized": checks.ratio(target * _unpreempted(s, shape, scale, start), effect),
        "strongest_rival": duels + 0 * (rivals + preempts).sum(axis=-1),
        "equal_shares": checks.ratio(possible[..., 0], possible.sum(axis=-1)),
        "timed": timed,
        "delay_fit": delay_fit,
    }
    return {name: np.array(np.broadcast_to(column, seen.shape)) for name, column in columns.items()}


@checked
def quantiles(
    w: _Strengths, gamma_shape: _Shapes, gamma_scale: _Scales, n: int, rule: latency.Rule = "midpoint"
) -> Floats:
    """`n` times that stand for the effect's, when all causes start at 0 and the effect does come.

    They are quantiles of ``(1 - prod_i (1 - w_i F_i(t))) / P(e)``, and replace the causes' axis.

    Examples
    --------
    The first of two exponential latencies is exponential, at twice the rate:

    >>> quantiles(w=[1, 1], gamma_shape=1, gamma_scale=200, n=1).round(1).tolist()
    [69.3]
    """
    s, shape, scale, _ = (array[..., None, :] for array in _arguments(w, gamma_shape, gamma_scale, 1, 0))
    levels, effect = latency.levels(n, rule), _any(s)
    high = (special.gammaincinv(shape, levels[:, None]) * scale).max(axis=-1)
    low = np.zeros_like(high)
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        early = 1 - _waiting(middle[..., None], s, shape, scale).prod(axis=-1) < levels * effect
        low, high = np.where(early, middle, low), np.where(early, high, middle)
    return np.where(effect > 0, high, np.nan)


def _arguments(
    w: ArrayLike, shape: ArrayLike, scale: ArrayLike, b: ArrayLike, onset: ArrayLike
) -> tuple[Floats, ...]:
    given = {"w": w, "b": b, "gamma_shape": shape, "gamma_scale": scale, "onset": onset}
    count = max((np.shape(values)[-1] for values in given.values() if np.ndim(values)), default=1)
    if not 2 <= count <= MOST_CAUSES:
        raise InputError("w", f"must list 2 to {MOST_CAUSES} causes, not {count}")
    strength, rate, *timing = checks.broadcast(**given)
    return strength * rate, *timing


def _any(s: Floats) -> Floats:
    """``P(e)``, in a form that keeps its digits for weak causes."""
    with np.errstate(divide="ignore"):
        return np.asarray(-np.expm1(np.log1p(-s).sum(axis=-1)))


def _waiting(since: Floats, s: Floats, shape: Floats, scale: Floats) -> Floats:
    """``1 - s F``: the probability that a cause has not acted, this long after its onset."""
    return np.asarray(1 - s + s * special.gammaincc(shape, np.maximum(since, 0) / scale))


def _unpreempted(s: Floats, shape: Floats, scale: Floats, onset: Floats) -> Floats:
    """``integral f_1(t) prod_{j > 1} (1 - s_j F_j(t)) dt``, once for each different case."""
    count = s.shape[-1]
    rows = np.stack([s, shape, scale, onset - onset[..., :1]], axis=-2).reshape(-1, 4, count)
    cases, places = np.unique(rows, axis=0, return_inverse=True)
    batch = max(1, _VALUES_AT_ONCE // (count**2 * _LEVELS.size * _NODES.size))
    values = np.empty(len(cases))
    for start in range(0, len(cases), batch):
        values[start : start + batch] = _integral(*cases[start : start + batch].transpose(1, 0, 2))
    return values[places].reshape(s.shape[:-1])


def _integral(s: Floats, shape: Floats, scale: Floats, gap: Floats) -> Floats:
    """Gauss-Legendre panels in ``log t``, which tames the singularity that a small shape has at 0."""
    marks = gap[..., None] + special.gammaincinv(shape[..., None], _LEVELS) * scale[..., None]
    own = np.maximum(marks[:, 0], _EARLIEST)
    edges = np.log(np.sort(np.clip(marks.reshape(len(s), -1), own[:, :1], own[:, -1:]), axis=-1))
    half = np.diff(edges)[..., None] / 2
    t = np.exp(edges[:, :-1, None] + half * (_NODES + 1)).reshape(len(s), -1)
    x, k = t / scale[:, :1], shape[:, :1]
    mass = (half * _WEIGHTS).reshape(t.shape) * np.exp(k * np.log(x) - x - special.gammaln(k))
    rivals = (array[:, None, 1:] for array in (s, shape, scale))
    waiting = _waiting(t[..., None] - gap[:, None, 1:], *rivals).prod(axis=-1)
    return np.asarray((mass * waiting).sum(axis=-1) / mass.sum(axis=-1))


FAMILY = Family(
    "causes",
    "Any number of causes race, and the time of the effect may have been seen. Was it the target?",
    predict,
    _MODELS,
    sources=[
        "Cheng and Novick (2005)",
        "causelab's own, for the cases that Stephan (2019, section 7.1) leaves open",
    ],
)
MODELS = FAMILY.meanings
