"""Alpha: the probability that the alternative cause A gets there before the target cause C.

``alpha = P(latency_a + onset_gap < latency_c)``, where `onset_gap` is A's onset minus C's
(Stephan 2019, chapter 4).
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from causelab.analysis.models import checks
from causelab.analysis.models.checks import Floats, InputError
from causelab.analysis.models.inputs import Number

ONSET_GAP = Number("The alternative's onset minus the target's, in the latencies' unit.")

# Times this close, relative to their size, are a tie, so that 0.1 + 0.2 ties with 0.3.
_TIE = 1e-12
_TAIL = 1e-13
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(44)
_FIRST_PANEL, _LATER_PANEL = 3.0, 14.0
_BATCH = 2048


def gamma(
    shape_c: ArrayLike, scale_c: ArrayLike, shape_a: ArrayLike, scale_a: ArrayLike, onset_gap: ArrayLike = 0
) -> Floats:
    """Alpha for gamma latencies.

    Without a gap this is the regularised incomplete beta function ``I_x(shape_a, shape_c)`` at
    ``x = scale_c / (scale_c + scale_a)``. With one it is ``integral f_c(t + gap) F_a(t) dt``.

    Examples
    --------
    >>> gamma(shape_c=10, scale_c=100, shape_a=30, scale_a=100, onset_gap=[0, -2000]).round(6).tolist()
    [0.000533, 0.510893]
    """
    arrays = checks.broadcast(
        shape_c=checks.positive("shape_c", shape_c),
        scale_c=checks.positive("scale_c", scale_c),
        shape_a=checks.positive("shape_a", shape_a),
        scale_a=checks.positive("scale_a", scale_a),
        onset_gap=checks.finite("onset_gap", onset_gap),
    )
    cases = np.stack([array.ravel() for array in arrays])
    k_c, s_c, k_a, s_a, gap = cases
    # Taken from the side on which x is small, because 1 - x loses digits when the scales are far apart.
    x = np.minimum(s_c, s_a) / (s_c + s_a)
    result: Floats = np.where(s_c <= s_a, special.betainc(k_a, k_c, x), 1 - special.betainc(k_c, k_a, x))
    result[np.isnan(gap)] = np.nan
    gapped = np.flatnonzero((gap != 0) & ~np.isnan(result))
    for start in range(0, gapped.size, _BATCH):
        rows = gapped[start : start + _BATCH]
        a_is_late = gap[rows] > 0
        late_then_early = np.where(a_is_late, cases[[2, 3, 0, 1]][:, rows], cases[:4, rows])
        late_wins = _late_starter_wins(np.abs(gap[rows]), *late_then_early)
        result[rows] = np.where(a_is_late, late_wins, 1 - late_wins)
    return result.reshape(arrays[0].shape)


def _late_starter_wins(gap: Floats, k_x: Floats, s_x: Floats, k_y: Floats, s_y: Floats) -> Floats:
    """``P(X + gap < Y)`` for a positive gap, as ``integral f_y(t + gap) F_x(t) dt``.

    Only the window in which both distributions have mass is integrated, so neither can be too narrow
    for the nodes. Gauss-Legendre panels in ``log t`` run down from the window's top, which also tames
    the singularity that a small shape has at 0.
    """
    high = np.minimum(special.gammainccinv(k_x, _TAIL) * s_x, special.gammainccinv(k_y, _TAIL) * s_y - gap)
    low = np.maximum(special.gammaincinv(k_x, _TAIL) * s_x, special.gammaincinv(k_y, _TAIL) * s_y - gap)
    total: Floats = special.gammaincc(k_y, (np.maximum(high, 0) + gap) / s_y)
    # Towards 0 the mass that is left shrinks at least as fast as t^min(1, k_x + k_y).
    low = np.maximum(low, high * np.exp(-np.minimum(31 / np.minimum(1, k_x + k_y), 600)))
    rows = np.flatnonzero((low < high) & (high > 0))
    top, width = high[rows], _FIRST_PANEL
    while rows.size:
        bottom = np.maximum(low[rows], top * np.exp(-width))
        half = np.log(top / bottom) / 2
        t = bottom[:, None] * np.exp(half[:, None] * (_NODES + 1))
        shape, scale = k_y[rows, None], s_y[rows, None]
        y = (t + gap[rows, None]) / scale
        density = np.exp((shape - 1) * np.log(y) - y - special.gammaln(shape)) / scale
        arrived = special.gammainc(k_x[rows, None], t / s_x[rows, None])
        total[rows] += half * ((t * density * arrived) @ _WEIGHTS)
        more = bottom > low[rows]
        rows, top, width = rows[more], bottom[more], _LATER_PANEL
    return np.clip(total, 0, 1)


def fixed(latency_c: ArrayLike, latency_a: ArrayLike, onset_gap: ArrayLike = 0) -> Floats:
    """Alpha for fixed latencies: 1 if A arrives first, else 0. A tie is overdetermination, so 0.

    Examples
    --------
    >>> fixed(latency_c=1600, latency_a=800, onset_gap=[0, 800, 1600]).tolist()
    [1.0, 0.0, 0.0]
    """
    c, a, gap = checks.broadcast(
        latency_c=checks.non_negative("latency_c", latency_c),
        latency_a=checks.non_negative("latency_a", latency_a),
        onset_gap=checks.finite("onset_gap", onset_gap),
    )
    return np.asarray(np.heaviside(c - (a + gap) - _TIE * (c + a), 0.0))


def experienced(latencies_c: ArrayLike, latencies_a: ArrayLike, onset_gap: float = 0) -> float:
    """The share of all pairs of latencies shown in which A's, plus the gap, was shorter. Ties count half.

    A missing latency (an effect that never came) is left out. With no pair the result is missing.

    Examples
    --------
    >>> experienced([1000, 2000], [1000, 1500])
    0.625
    """
    c = checks.non_negative("latencies_c", latencies_c)
    a = checks.non_negative("latencies_a", latencies_a)
    for name, values in (("latencies_c", c), ("latencies_a", a)):
        if values.ndim > 1:
            raise InputError(name, "must be one list of latencies")
    c, a = c[~np.isnan(c)], np.sort(a[~np.isnan(a)]) + checks.finite("onset_gap", onset_gap)
    if not c.size or not a.size or np.isnan(onset_gap):
        return float("nan")
    slack = _TIE * (c + abs(onset_gap))
    shorter, not_longer = np.searchsorted(a, c - slack, "left"), np.searchsorted(a, c + slack, "right")
    return float((shorter + not_longer).sum() / (2 * c.size * a.size))
