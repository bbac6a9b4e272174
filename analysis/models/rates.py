"""The family `rates`: causal power for data that say when the effects came (Buehner)."""

from typing import Annotated, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.models import checks, strength
from causelab.analysis.models.checks import Floats, InputError, count, non_negative, positive_count, signed
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Number, Series, Setting, checked

Weighting = Literal["linear", "flat", "reversed"]

_MODELS = {
    "rate_power": Model(
        "Causal power on effect-days, so that an earlier effect counts for more (Buehner).", signed
    ),
    "rate_contrast": Model(
        "Anderson and Sheu's (1995) contrast: the rates' difference over their sum.", signed
    ),
    **strength.ESTIMATES,
}
_WEIGHTS = Setting(
    "What an effect counts in each period. In period i of k, linear is k + 1 - i, flat 1 and reversed i.",
    non_negative,
    words=get_args(Weighting),
)


@checked
def predict(
    group_size: Annotated[ArrayLike, Number("The cases in each group.", positive_count)],
    treated: Annotated[ArrayLike, Series("New effects in the treated group.", count, of="periods")],
    control: Annotated[ArrayLike, Series("New effects in the control group.", count, of="periods")],
    weights: Annotated[Weighting | ArrayLike, _WEIGHTS] = "linear",
) -> dict[str, Floats]:
    """Every column of `MODELS`, from the new effects in each of k periods.

    R is the weighted sum of a group's effects, and ``R_max`` is `group_size` times the largest weight.
    `rate_power` is ``(R_t - R_c) / (R_max - R_c)``, or ``(R_t - R_c) / R_c`` if that is negative.
    `rate_contrast` is ``(R_t - R_c) / (R_t + R_c)``.

    Each case shows the effect at most once. Flat weights say that delay is irrelevant, and reversed ones
    that the cause is expected to be slow.

    Examples
    --------
    >>> float(predict(40, treated=[16, 12, 8, 4, 0], control=[8, 8, 8, 8, 8])["rate_power"])
    0.5
    """
    groups = {"treated": np.asarray(treated), "control": np.asarray(control)}
    for name, effects in groups.items():
        if effects.ndim == 0 or effects.shape[-1] == 0:
            raise InputError(name, "must have a count for each period")
    periods = groups["treated"].shape[-1]
    size, total_t, total_c = checks.broadcast(
        group_size=group_size,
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
        return {"linear": rising[::-1], "flat": np.ones(periods), "reversed": rising}[weights]
    values = np.asarray(weights, dtype=np.float64)
    if values.shape != (periods,) or not values.max() > 0:
        raise InputError("weights", f"must be {periods} numbers, one for each period, and not all 0")
    # With a largest weight of 1, a group at the ceiling is there exactly, free of rounding.
    return values / float(values.max())


FAMILY = Family(
    "rates",
    "The data say when the effects came. How strong is a cause that brings them forward, or delays them?",
    predict,
    _MODELS,
    sources=["Buehner's extension of causal power to rate data", "Anderson and Sheu (1995)", "Cheng (1997)"],
)
MODELS = FAMILY.meanings
