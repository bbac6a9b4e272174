"""How people turn a prediction into a score: flatter, noisier, and on the points of a scale.

``belief = middle + slope * (prediction - 1/2) + sd * (sqrt(r) * person + sqrt(1 - r) * noise)``

`person` and `noise` are standard normal, drawn once per person and once per rating, and r is `correlation`.
The belief is cut to 0 to 1 and rounded to the scale, so scores near an end vary less, as people's do.

Simulation draws from this model, and calibration and the comparison of models fit it, under `PRIORS`.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from causelab.analysis.models.checks import Floats, InputError

FINEST_SCALE = 200
"""More steps than this change no mean or SD that matters."""


@dataclass(frozen=True)
class ResponseModel:
    """The defaults are round values near the median calibration of the watchtower and mouse-gene studies."""

    middle: float = 0.5
    """The mean belief where the model predicts one half."""
    slope: float = 0.75
    """How far beliefs move when the prediction moves by 1."""
    sd: float = 0.22
    """The SD of beliefs within a condition, before they are cut to the scale."""
    correlation: float = 0.3
    """The share of that variance which is the person's own, and so the same in all their ratings."""

    def __post_init__(self) -> None:
        limits = {"middle": (-5, 5), "slope": (0, 10), "sd": (0.001, 10), "correlation": (0, 0.99)}
        for name, (low, high) in limits.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(name, f"must be between {low} and {high}, not {getattr(self, name):g}")

    def centre(self, prediction: ArrayLike) -> Floats:
        """The mean belief."""
        return np.asarray(self.middle + self.slope * (np.asarray(prediction, dtype=float) - 0.5))

    def belief(self, prediction: ArrayLike, person: ArrayLike, noise: ArrayLike) -> Floats:
        """The belief before it meets the scale, from standard normal draws. Arguments broadcast."""
        own, fresh = (self.sd * math.sqrt(share) for share in (self.correlation, 1 - self.correlation))
        return np.asarray(self.centre(prediction) + np.multiply(own, person) + np.multiply(fresh, noise))

    def scores(self, prediction: ArrayLike, person: ArrayLike, noise: ArrayLike, steps: int) -> Floats:
        """Scores on a scale of `steps` + 1 points.

        >>> ResponseModel().scores([0, 0.5, 1], person=0, noise=[-2, 0, 0.3], steps=10).tolist()
        [0.0, 0.5, 0.9]
        """
        return np.asarray(np.rint(self.belief(prediction, person, noise).clip(0, 1) * steps) / steps)

    def moments(self, prediction: ArrayLike, steps: int) -> tuple[Floats, Floats]:
        """The exact mean and SD of the scores.

        >>> [values.round(2).tolist() for values in ResponseModel().moments([0.5, 1], steps=10)]
        [[0.5, 0.84], [0.22, 0.17]]
        """
        steps = min(steps, FINEST_SCALE)
        points = np.arange(1, steps + 1)
        reaches = special.ndtr((self.centre(prediction)[..., None] - (points - 0.5) / steps) / self.sd)
        mean, square = reaches.sum(axis=-1) / steps, reaches @ (2 * points - 1) / steps**2
        return mean, np.sqrt(np.maximum(square - mean**2, 0))

    def prediction_for(self, mean: ArrayLike, steps: int) -> Floats:
        """The prediction at which the scores have this mean. It may lie outside 0 to 1. Needs a slope."""
        centres = np.linspace(-4 * self.sd, 1 + 4 * self.sd, 1000)
        predictions = (centres - self.middle) / self.slope + 0.5
        return np.asarray(np.interp(np.asarray(mean), self.moments(predictions, steps)[0], predictions))


TYPICAL = ResponseModel()


class Prior(NamedTuple):
    """A normal distribution."""

    mean: float
    sd: float


class Priors(NamedTuple):
    """How far people may depart from a true model. Without these, almost any model fits two conditions.

    The line's priors are a little wider than the lines of the built-in studies' published means vary.
    """

    middle: Prior = Prior(TYPICAL.middle, 0.1)
    slope: Prior = Prior(TYPICAL.slope, 0.25)
    log_noise_sd: Prior = Prior(math.log(0.2), 1)
    log_participant_sd: Prior = Prior(math.log(0.1), 1)


PRIORS = Priors()
STEEPEST = 2
"""A fitted slope lies between 0 and this. A model in the reverse order has explained nothing."""
FLAT = 0.05
"""Predictions that all lie within this of each other predict no differences, and show no slope."""
