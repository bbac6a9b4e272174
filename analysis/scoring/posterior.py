"""The response model's likeliest parameters under its priors, and the evidence, for many problems at once."""

from typing import NamedTuple

import numpy as np

from causelab.analysis.models.checks import Floats
from causelab.analysis.response import STEEPEST, Priors
from causelab.analysis.scoring.censored import Independent, Repeated, Surface, log_mass

SLOPE = 1
_MOST_STEPS = 200
_LONGEST_STEP = np.array([0.5, 1, 1, 1])


class Peak(NamedTuple):
    parameters: Floats
    log_likelihood: Floats
    log_evidence: Floats
    """The likelihood averaged over the priors, by Laplace's method."""
    slope_se: Floats
    slope_z: Floats
    """How many standard errors above 0 the ratings alone put the slope, without the priors."""


class _Bowl:
    """The quadratic that matches the log posterior at some parameters, in units of the priors' SDs."""

    def __init__(self, surface: Surface, parameters: Floats, mean: Floats, sd: Floats) -> None:
        self.slope, self.sd, distance = parameters[:, SLOPE], sd, (parameters - mean) / sd
        self.height = surface.value - np.vecdot(distance, distance) / 2
        self.gradient = surface.gradient * sd - distance
        curvature, axes = np.linalg.eigh(np.eye(sd.size) - surface.hessian * sd * sd[:, None])
        # Far from the peak the surface can curve upwards, and a step must still climb.
        self.curvature = np.maximum(np.abs(curvature), 0.1)
        self.covariance = (axes / self.curvature[:, None]) @ axes.swapaxes(1, 2)
        self.to_top = np.matvec(self.covariance, self.gradient)
        self.top_slope = self.slope + self.to_top[:, SLOPE] * sd[SLOPE]
        self.slope_se = np.sqrt(self.covariance[:, SLOPE, SLOPE]) * sd[SLOPE]

    def step(self) -> tuple[Floats, Floats]:
        """The way to the highest point whose slope is allowed, and about how much higher that is."""
        excess = (self.top_slope - self.top_slope.clip(0, STEEPEST)) * self.sd[SLOPE] / self.slope_se**2
        step = self.to_top - excess[:, None] * self.covariance[:, SLOPE]
        return step * self.sd, np.vecdot(step, self.gradient) / 2

    def log_volume(self, prior_slope: float) -> Floats:
        """The log of the integral over the allowed slopes, over that of the priors."""
        top = self.height + np.vecdot(self.to_top, self.gradient) / 2
        allowed = _allowed(self.top_slope, self.slope_se) - _allowed(np.array([prior_slope]), self.sd[SLOPE])
        return np.asarray(top - np.log(self.curvature).sum(axis=-1) / 2 + allowed)


def _allowed(slope: Floats, sd: Floats) -> Floats:
    return log_mass((STEEPEST / 2 - slope) / sd, STEEPEST / 2 / sd)[0]


def _slope_z(surface: Surface, slope: Floats) -> Floats:
    (of_middle, shared), (_, of_slope) = -surface.hessian[:, :2, :2].transpose(1, 2, 0)
    carried = shared / np.maximum(of_middle, 1e-12)
    information = np.maximum(of_slope - carried * shared, 1e-12)
    pull = surface.gradient[:, SLOPE] - carried * surface.gradient[:, 0]
    return np.asarray((information * slope + pull) / np.sqrt(information))


def climb(likelihood: Independent | Repeated, start: Floats, priors: Priors, tolerance: float) -> Peak:
    """Newton's method, until a further step would gain less than `tolerance` in the log posterior."""
    mean, sd = np.array(priors[: likelihood.size]).T
    count = len(start)
    peak = Peak(start.copy(), *np.empty((4, count)))
    height, step, gain = np.full(count, -np.inf), np.zeros_like(start), np.zeros(count)
    open_ = np.arange(count)
    for _ in range(_MOST_STEPS):
        tried = peak.parameters[open_] + step[open_]
        tried[:, SLOPE] = tried[:, SLOPE].clip(0, STEEPEST)
        surface = likelihood(open_, tried)
        bowl = _Bowl(surface, tried, mean, sd)
        higher = bowl.height > height[open_] - tolerance
        moved, overshot = open_[higher], open_[~higher]
        volume, slope_z = bowl.log_volume(mean[SLOPE]), _slope_z(surface, tried[:, SLOPE])
        found = Peak(tried, surface.value, volume, bowl.slope_se, slope_z)
        for kept, new in zip((*peak, height, step, gain), (*found, bowl.height, *bowl.step()), strict=True):
            kept[moved] = new[higher]
        step[moved] /= np.abs(step[moved] / _LONGEST_STEP[: sd.size]).max(axis=-1, initial=1, keepdims=True)
        step[overshot] /= 4
        gain[overshot] /= 4
        if not (open_ := open_[gain[open_] > tolerance]).size:
            break
    return peak
