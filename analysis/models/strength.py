"""Point estimates of a cause's strength (Cheng 1997)."""

import numpy as np

from causelab.analysis.models.checks import Floats, ratio, signed
from causelab.analysis.models.family import Model

ESTIMATES = {
    "delta_p": Model("Share of treated cases with the effect, minus that share among the controls.", signed),
    "power": Model("Cheng's (1997) causal power: generative, or preventive and negative.", signed),
}


def power(treated: Floats, control: Floats, ceiling: Floats | float = 1) -> Floats:
    """The change from `control` to `treated`, as a share of the room there was in that direction.

    ``(treated - control) / (ceiling - control)`` for a rise or no change, and
    ``(treated - control) / control`` for a fall. Missing if both are at the ceiling.
    """
    return ratio(treated - control, np.where(treated >= control, ceiling - control, control))


def estimates(treated: Floats, control: Floats) -> dict[str, Floats]:
    """The columns of `ESTIMATES`, from the probability of the effect in each group."""
    return {"delta_p": np.asarray(treated - control), "power": power(treated, control)}
