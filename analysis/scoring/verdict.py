"""Whether a comparison shows which model is best. Reports, commands and model recovery share this rule."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from causelab.analysis.response import PRIORS, Priors
from causelab.analysis.scoring.likelihood import Fit

BAYES_FACTOR = 20
"""A model is ruled out by one that makes the ratings this many times as likely (Kass and Raftery 1995)."""
CLEAR_SLOPE = 2
"""In standard errors above 0. It is asked only of a model that predicts differences."""
FARTHEST_LINE = 3.5
"""In SDs of the priors, over `middle` and `slope` together. One true model in 500 is farther off."""
CLOSE = 0.25
"""A line with no greater `departure` is near however steep it is, as when most answers lie at the ends."""

Mask = NDArray[np.bool_]


class Verdict(NamedTuple):
    """Each mask has the models on its last axis."""

    leading: Mask
    """No other model rules it out."""
    followed: Mask
    """The ratings show whatever differences it predicts."""
    near: Mask
    """Its line is one that the priors allow for."""
    sufficient: Mask
    """The conditions do not differ mainly in other ways than it predicts."""

    @classmethod
    def of(cls, fit: Fit, priors: Priors = PRIORS, misses: Mask | bool = False) -> "Verdict":
        """`misses` is from `misfit.misses_differences`. Recovery omits it: one of its models is true."""
        middle, slope = (
            (values - prior.mean) / prior.sd
            for values, prior in ((fit.middle, priors.middle), (fit.slope, priors.slope))
        )
        return cls(
            fit.bic < fit.bic.min(axis=-1, keepdims=True) + 2 * math.log(BAYES_FACTOR),
            ~(fit.slope_z < CLEAR_SLOPE),
            (np.hypot(middle, slope) <= FARTHEST_LINE) | (fit.departure <= CLOSE),
            ~np.broadcast_to(misses, fit.bic.shape),
        )

    @property
    def standing(self) -> Mask:
        """The leading models, unless none of them accounts for the ratings."""
        return self.leading & (self.leading & self.followed & self.near & self.sufficient).any(
            axis=-1, keepdims=True
        )

    @property
    def favoured(self) -> Mask:
        """The model that stands alone, if one does."""
        return np.asarray(self.standing & (self.standing.sum(axis=-1, keepdims=True) == 1))

    def words(self) -> NDArray[np.str_]:
        cases = {
            "favoured": self.favoured,
            "undecided": self.standing,
            "ruled out": ~self.leading,
            "not followed": ~self.followed,
            "misses differences": ~self.sufficient,
        }
        return np.select(list(cases.values()), list(cases), "far off")
