"""The counterfactual simulation model of causation by omission.

Did the runner go through the gate, or miss it, because the striker did not hit it? The answer is the share of
imagined collisions that would have changed the outcome (Stephan, Willemsen and Gerstenberg 2017, equation 1).
Nothing here is random: shots lie on a grid, and their noise on a low-discrepancy sequence.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from scipy.special import ndtri

from causelab.analysis.models.checks import Floats, Range, non_negative, ratio
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Setting
from causelab.analysis.models.marble_physics import Outcomes, Stage, film, outcomes

Version = Literal[2017, 2021]

_MODELS = {
    "simulation": Model(
        "Share of imagined collisions that change the outcome: among noisy copies of each start "
        "time's best shot, or among all shots if nothing is expected "
        "(Stephan, Willemsen and Gerstenberg 2017)."
    ),
    "simulation_2021": Model(
        "That share among noisy copies of every shot that would change the outcome "
        "(Gerstenberg and Stephan 2021)."
    ),
    "simulation_blind": Model("That share among all shots, whatever is expected."),
}

ON_COURSE = Stage(start=(750, 300), velocity=(-200, 0))
OFF_COURSE = Stage(start=(750, 500), velocity=(-200, -100))
STAGES = {"through": ON_COURSE, "missed": OFF_COURSE}

START_TIMES = 20
SPEEDS = np.arange(200, 600, 20)
NOISY_SHOTS = 5000

_NOISE = Setting(
    "The SD of the factor on an expected shot's velocity. Without it, no shot is expected.",
    Range(0, 2),
    size=1,
)
_NOISE_2021 = replace(_NOISE, meaning="The same SD for `simulation_2021`, which is missing without it.")


def velocity(direction: Floats | float, speed: Floats | float) -> Floats:
    """A shot's x and y, from degrees (90 is up, 180 is left) and pixels a second."""
    return np.array([speed * np.cos(np.radians(direction)), speed * np.sin(np.radians(direction))])


def predict(stage: Stage, noise: float | None, noise_2021: float | None) -> dict[str, float]:
    """The columns of `MODELS`. `noise` is None if nothing is expected of the striker.

    Without `noise_2021`, `simulation_2021` is missing.

    >>> predict(OFF_COURSE, noise=0, noise_2021=0.04)["simulation"]
    1.0
    """
    blind = _share_through(_grid(stage, 2017)[2])
    best = blind if noise is None else gate_rate(stage, noise, 2017)
    later = float("nan") if noise_2021 is None else gate_rate(stage, noise_2021, 2021)
    rates, through = (best, later, blind), film(stage).through
    return {name: 1 - rate if through else rate for name, rate in zip(MODELS, rates, strict=True)}


def predict_from_outcome(
    outcome: Annotated[str, Setting("What the marble did at the gate.", words=tuple(STAGES), size=0)],
    noise: Annotated[float | None, _NOISE] = None,
    noise_2021: Annotated[float | None, _NOISE_2021] = None,
) -> dict[str, float]:
    """The same as `predict`, for the papers' two stages."""
    return predict(STAGES[outcome], noise, noise_2021)


@lru_cache(maxsize=1024)
def gate_rate(stage: Stage, noise: float, version: Version) -> float:
    """How often the runner goes through when it is hit by someone who means to change its outcome.

    In the version of 2017 they choose a start time, and then the shot that brings the runner nearest to the
    gate's middle or keeps it farthest away. In that of 2021 they choose any shot that changes the outcome.
    Each component of the velocity is multiplied by Normal(1, `noise`). NaN if no shot changes the outcome.
    """
    non_negative("noise", noise)
    delays, shots, found = _grid(stage, version)
    works = found.hit & (found.through != film(stage).through)
    meant = np.flatnonzero(works)
    if version == 2017:
        cost = np.where(found.through, found.nearest, -found.nearest)
        # Rounded, so that ties fall alike on every machine.
        order = meant[np.lexsort((cost[meant].round(6), delays[meant]))]
        meant = order[np.unique(delays[order], return_index=True)[1]]
    if not meant.size:
        return float("nan")
    chosen = meant[np.arange(NOISY_SHOTS) * meant.size // NOISY_SHOTS]
    return _share_through(outcomes(stage, delays[chosen], shots[:, chosen] * (1 + noise * _errors())))


def _errors() -> Floats:
    """Pairs of standard normal values that cover the plane evenly: Roberts' R2 sequence."""
    plastic_number = 1.324717957244746
    steps = np.array([[plastic_number**-1], [plastic_number**-2]])
    return np.asarray(ndtri((0.5 + steps * np.arange(1, NOISY_SHOTS + 1)) % 1))


@lru_cache(maxsize=16)
def _grid(stage: Stage, version: Version) -> tuple[Floats, Floats, Outcomes]:
    if version == 2017:
        latest, angles = film(stage).outcome_at, np.arange(90, 181, 2)
    else:
        latest, angles = 2, np.arange(100, 260, 2)
    times = (np.arange(START_TIMES) + 0.5) * latest / START_TIMES
    grid = np.meshgrid(times, angles, SPEEDS, indexing="ij")
    delays, directions, speeds = (np.asarray(axis, dtype=np.float64).ravel() for axis in grid)
    shots = velocity(directions, speeds)
    return delays, shots, outcomes(stage, delays, shots)


def _share_through(found: Outcomes) -> float:
    return float(ratio(found.through[found.hit].sum(), found.hit.sum()))


FAMILY = Family(
    "omission",
    "A marble went through a gate, or missed it. Was that because a second marble did not hit it?",
    predict_from_outcome,
    _MODELS,
    sources=["Stephan, Willemsen and Gerstenberg (2017)", "Gerstenberg and Stephan (2021)"],
)
MODELS = FAMILY.meanings
