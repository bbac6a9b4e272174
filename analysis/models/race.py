"""The family `race`: two causes could each have produced the effect. Which one did?"""

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models import alpha as alphas
from causelab.analysis.models import checks, latency, singular
from causelab.analysis.models.checks import Floats

MODELS = {
    "standard": "Probability that the target cause was sufficient, blind to time (Cheng and Novick 2005).",
    "alone": "Probability that the target cause was sufficient and the alternative was not.",
    "generalized": "Probability that the target cause was sufficient and not preempted (Stephan 2019).",
    "alpha": "Probability that the alternative arrives before the target cause when both are sufficient.",
    "expected_latency": "The generalized model, with alpha from the two mean latencies alone.",
}


def predict(
    w_c: ArrayLike,
    w_a: ArrayLike,
    *,
    b_c: ArrayLike = 1,
    b_a: ArrayLike = 1,
    onset_gap: ArrayLike = 0,
    shape_c: ArrayLike | None = None,
    scale_c: ArrayLike | None = None,
    shape_a: ArrayLike | None = None,
    scale_a: ArrayLike | None = None,
    latency_c: ArrayLike | None = None,
    latency_a: ArrayLike | None = None,
    alpha: ArrayLike | None = None,
) -> dict[str, Floats]:
    """Every column of `MODELS`, for a target cause C and an alternative A.

    Parameters
    ----------
    w_c, w_a
        The strengths.
    b_c, b_a
        The base rates; 1 for a cause that is known to be present.
    onset_gap
        A's onset minus C's, in the latencies' unit.
    shape_c, scale_c, shape_a, scale_a
        A gamma latency. An unobserved background cause has shape 1.
    latency_c, latency_a
        A fixed latency. Each cause has one kind or the other, and cases may differ: put NaN in the
        arguments that a case does not use.
    alpha
        Alpha itself, as rated or as experienced, in place of latencies. With no timing argument at all
        it is 1. Without latencies `expected_latency` is missing.

    Examples
    --------
    >>> columns = predict(w_c=0.5, w_a=0.5, shape_c=[10, 30], scale_c=100, shape_a=[30, 10], scale_a=100)
    >>> columns["generalized"].round(3).tolist()
    [0.666, 0.334]
    """
    timing = {"shape_c": shape_c, "scale_c": scale_c, "shape_a": shape_a, "scale_a": scale_a}
    untimed = all(value is None for value in (*timing.values(), latency_c, latency_a))
    arguments = {
        "w_c": checks.probability("w_c", w_c),
        "w_a": checks.probability("w_a", w_a),
        "b_c": checks.probability("b_c", b_c),
        "b_a": checks.probability("b_a", b_a),
        "onset_gap": checks.finite("onset_gap", onset_gap),
        **{name: checks.positive(name, value) for name, value in timing.items()},
        "latency_c": checks.non_negative("latency_c", latency_c),
        "latency_a": checks.non_negative("latency_a", latency_a),
        "alpha": checks.probability("alpha", 1 if untimed and alpha is None else alpha),
    }
    if untimed and alpha is None:
        checks.refuse(np.abs(arguments["onset_gap"]) > 0, "onset_gap", "needs both causes' latencies")
    case = dict(zip(arguments, checks.broadcast(**arguments), strict=True))
    mean_c, mean_a = _mean_latency(case, "c"), _mean_latency(case, "a")
    for cause, own, other in (("c", mean_c, mean_a), ("a", mean_a, mean_c)):
        problem = f"is missing: give it, or shape_{cause} and scale_{cause}"
        checks.refuse(np.isnan(own) & ~np.isnan(other), f"latency_{cause}", problem)

    from_means = alphas.fixed(mean_c, mean_a, case["onset_gap"])
    from_latencies = _alpha_from_latencies(case, from_means)
    disagree = np.abs(from_latencies - case["alpha"]) > 1e-6
    checks.refuse(disagree, "alpha", "disagrees with the latencies: give one or the other")
    preempted = np.where(np.isnan(from_latencies), case["alpha"], from_latencies)

    def equation(at: ArrayLike) -> Floats:
        return singular.generalized(case["w_c"], case["w_a"], at, case["b_c"], case["b_a"])

    return {
        "standard": equation(0),
        "alone": equation(1),
        "generalized": equation(preempted),
        "alpha": preempted,
        "expected_latency": equation(from_means),
    }


def _mean_latency(case: dict[str, Floats], cause: str) -> Floats:
    shape, scale, fixed = (f"{part}_{cause}" for part in ("shape", "scale", "latency"))
    has_shape, has_scale, has_fixed = (~np.isnan(case[name]) for name in (shape, scale, fixed))
    checks.refuse(has_shape & ~has_scale, scale, f"is missing: {shape} needs it")
    checks.refuse(has_scale & ~has_shape, shape, f"is missing: {scale} needs it")
    checks.refuse(has_shape & has_fixed, fixed, f"cannot be given together with {shape} and {scale}")
    return np.where(has_fixed, case[fixed], case[shape] * case[scale])


def _alpha_from_latencies(case: dict[str, Floats], both_fixed: Floats) -> Floats:
    gap = case["onset_gap"]
    gamma_c, gamma_a = (case["shape_c"], case["scale_c"]), (case["shape_a"], case["scale_a"])
    fixed_c, fixed_a = ~np.isnan(case["latency_c"]), ~np.isnan(case["latency_a"])
    return np.select(
        [fixed_c & fixed_a, fixed_c, fixed_a],
        [
            both_fixed,
            latency.distribution(case["latency_c"] - gap, *gamma_a),
            1 - latency.distribution(case["latency_a"] + gap, *gamma_c),
        ],
        alphas.gamma(*gamma_c, *gamma_a, gap),
    )
