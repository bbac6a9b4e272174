"""The probability that C caused E in one case (Cheng and Novick 2005; Stephan 2019, chapter 3)."""

from numpy.typing import ArrayLike

from causelab.analysis.models import checks
from causelab.analysis.models.checks import Floats


def generalized(
    w_c: ArrayLike, w_a: ArrayLike, alpha: ArrayLike, b_c: ArrayLike = 1, b_a: ArrayLike = 1
) -> Floats:
    """``c (1 - a alpha) / (c + a - c a)``, with ``c = b_c w_c`` and ``a = b_a w_a``.

    `w` is a cause's strength, `b` its base rate (1 if it is known to be present), and `alpha` the
    probability that A preempts C when both are sufficient. Alpha 0 gives the standard equation, and
    alpha 1 the probability that C alone was sufficient. Missing if neither cause can produce the effect.

    Examples
    --------
    >>> generalized(w_c=0.5, w_a=0.5, alpha=[0, 0.5, 1]).round(3).tolist()
    [0.667, 0.5, 0.333]
    """
    given = {"w_c": w_c, "w_a": w_a, "alpha": alpha, "b_c": b_c, "b_a": b_a}
    strength_c, strength_a, preempted, rate_c, rate_a = checks.broadcast(
        **{name: checks.probability(name, value) for name, value in given.items()}
    )
    c, a = rate_c * strength_c, rate_a * strength_a
    return checks.ratio(c * (1 - a * preempted), c + a * (1 - c))
