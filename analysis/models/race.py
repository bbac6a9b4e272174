"""The family `race`: two causes could each have produced the effect. Which one did?"""

from functools import partial
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models import alpha as alphas
from causelab.analysis.models import checks, latency, singular
from causelab.analysis.models.checks import Floats, non_negative, positive, probability
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Alternatives, Number, checked

_MODELS = {
    "standard": Model(
        "Probability that the target cause was sufficient, blind to time (Cheng and Novick 2005)."
    ),
    "alone": Model("Probability that the target cause was sufficient and the alternative was not."),
    "generalized": Model(
        "Probability that the target cause was sufficient and not preempted (Stephan 2019)."
    ),
    "alpha": Model(
        "Probability that the alternative arrives before the target cause when both are sufficient."
    ),
    "expected_latency": Model("The generalized model, with alpha from the two mean latencies alone."),
}
_TIMING = Alternatives("timing", if_none="No latencies and no alpha are given, so alpha is 1.")
_timing = partial(Number, among=_TIMING)


@checked
def predict(
    w_c: Annotated[ArrayLike, Number("The target cause's strength.", probability)],
    w_a: Annotated[ArrayLike, Number("The alternative's strength.", probability)],
    *,
    b_c: Annotated[ArrayLike, Number("The target's base rate: 1 if known to be present.", probability)] = 1,
    b_a: Annotated[ArrayLike, Number("The alternative's base rate.", probability)] = 1,
    onset_gap: Annotated[ArrayLike, alphas.ONSET_GAP] = 0,
    shape_c: Annotated[ArrayLike | None, _timing("Shape of the target's gamma latency.", positive)] = None,
    scale_c: Annotated[ArrayLike | None, _timing("Scale of the target's gamma latency.", positive)] = None,
    shape_a: Annotated[ArrayLike | None, _timing("Shape of the alternative's latency.", positive)] = None,
    scale_a: Annotated[ArrayLike | None, _timing("Scale of the alternative's latency.", positive)] = None,
    latency_c: Annotated[ArrayLike | None, _timing("The target's fixed latency.", non_negative)] = None,
    latency_a: Annotated[ArrayLike | None, _timing("The alternative's fixed latency.", non_negative)] = None,
    alpha: Annotated[ArrayLike | None, _timing("Alpha itself, in place of latencies.", probability)] = None,
) -> dict[str, Floats]:
    """Every column of `MODELS`, for a target cause C and an alternative A.

    Each cause has a gamma latency or a fixed one. An unobserved background cause has shape 1. Cases may
    differ in this: put NaN in the arguments that a case does not use. `alpha` may be as rated or as
    experienced, and with no timing argument at all it is 1. Without latencies `expected_latency` is missing.

    Examples
    --------
    >>> columns = predict(w_c=0.5, w_a=0.5, shape_c=[10, 30], scale_c=100, shape_a=[30, 10], scale_a=100)
    >>> columns["generalized"].round(3).tolist()
    [0.666, 0.334]
    """
    timing = {"shape_c": shape_c, "scale_c": scale_c, "shape_a": shape_a, "scale_a": scale_a}
    timing |= {"latency_c": latency_c, "latency_a": latency_a, "alpha": alpha}
    if all(value is None for value in timing.values()):
        checks.refuse(np.abs(onset_gap) > 0, "onset_gap", "needs both causes' latencies")
        timing["alpha"] = 1
    arguments = {"w_c": w_c, "w_a": w_a, "b_c": b_c, "b_a": b_a, "onset_gap": onset_gap, **timing}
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


FAMILY = Family(
    "race",
    "Both causes were present and the effect came. Was it the target? That depends on which acts first.",
    predict,
    _MODELS,
    sources=["Cheng and Novick (2005)", "Stephan (2019), chapters 3 and 4"],
)
MODELS = FAMILY.meanings
