"""The family `rates`: causal power for data that say when the effects came (Buehner)."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models import checks, strength
from causelab.analysis.models.checks import Floats, InputError

Weighting = Literal["linear", "flat", "reversed"]

MODELS = {
    "rate_power": "Causal power on effect-days, so that an earlier effect counts for more (Buehner).",
    "rate_contrast": "Anderson and Sheu's (1995) contrast: the rates' difference over their sum.",
    **strength.MODELS,
}


def predict(
    group_size: ArrayLike, treated: ArrayLike, control: ArrayLike, weights: Weighting | ArrayLike = "linear"
) -> dict[str, Floats]:
    """Every column of `MODELS`, from the new effects in each of k periods.

    R is the weighted sum of a group's effects, and ``R_max`` is `group_size` times the largest weight.
    `rate_power` is ``(R_t - R_c) / (R_max - R_c)``, or ``(R_t - R_c) / R_c`` if that is negative.
    `rate_contrast` is ``(R_t - R_c) / (R_t + R_c)``.

    Parameters
    ----------
    group_size
        The cases in each group. Each shows the effect at most once.
    treated, control
        New effects, with the periods on the last axis.
    weights
        What an effect in period i counts: ``linear`` is k + 1 - i, ``flat`` is 1 (delay is irrelevant),
        ``reversed`` is i (the cause is expected to be slow). Or give the k weights.

    Examples
    --------
    >>> float(predict(40, treated=[16, 12, 8, 4, 0], control=[8, 8, 8, 8, 8])["rate_power"])
    0.5
    """
    groups = {"treated": checks.count("treated", treated), "control": checks.count("control", control)}
    for name, effects in groups.items():
        if effects.ndim == 0 or effects.shape[-1] == 0:
            raise InputError(name, "must have a count for each period")
    periods = groups["treated"].shape[-1]
    if groups["control"].shape[-1] != periods:
        raise InputError("control", f"must have as many periods as treated, which has {periods}")
    size, total_t, total_c = checks.broadcast(
        group_size=checks.count("group_size", checks.positive("group_size", group_size)),
        **{name: np.asarray(effects.sum(axis=-1)) for name, effects in groups.items()},
    )
    for name, total in (("treated", total_t), ("control", total_c)):
        checks.refuse(total > size, name, "must add up to at most group_size (count only new effects)", total)

    weight = _weights(weights, periods)
    ceiling = size * weight.max()
    r_t, r_c = (np.broadcast_to(effects @ weight, size.shape) for effects in groups.values())
    return {
        "rate_power": strength.power(r_t, r_c, ceiling),
        "rate_contrast": checks.ratio(r_t - r_c, r_t + r_c),
        **strength.estimates(total_t / size, total_c / size),
    }


def continuous(
    treated_delay: ArrayLike, control_delay: ArrayLike, longest_delay: ArrayLike
) -> dict[str, Floats]:
    """`rate_power` and `rate_contrast` when every interval ends in the effect, after a delay in seconds.

    An effect after d seconds weighs ``longest_delay + 1 - d``, and the ceiling is the weight at d = 0.
    The contrast is on effects per second, ``1 / d``. For intervals that vary, give their mean.

    Examples
    --------
    >>> {name: float(value) for name, value in continuous(1, 4, longest_delay=8).items()}
    {'rate_power': 0.75, 'rate_contrast': 0.6}
    """
    treated, control, longest = checks.broadcast(
        treated_delay=checks.non_negative("treated_delay", treated_delay),
        control_delay=checks.non_negative("control_delay", control_delay),
        longest_delay=checks.positive("longest_delay", longest_delay),
    )
    for name, delay in (("treated_delay", treated), ("control_delay", control)):
        checks.refuse(delay > longest, name, "must be at most longest_delay", delay)
    ceiling = longest + 1
    return {
        "rate_power": strength.power(ceiling - treated, ceiling - control, ceiling),
        "rate_contrast": checks.ratio(control - treated, control + treated),
    }


def _weights(weights: Weighting | ArrayLike, periods: int) -> Floats:
    if isinstance(weights, str):
        rising = np.arange(1.0, periods + 1)
        named = {"linear": rising[::-1], "flat": np.ones(periods), "reversed": rising}
        if weights not in named:
            raise InputError("weights", f"must be one of {', '.join(named)} or numbers, not {weights!r}")
        return named[weights]
    values = checks.non_negative("weights", weights)
    if values.shape != (periods,) or not values.max() > 0:
        raise InputError("weights", f"must be {periods} numbers, one for each period, and not all 0")
    # With a largest weight of 1, a group at the ceiling is there exactly, free of rounding.
    return values / float(values.max())
