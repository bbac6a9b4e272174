"""What a test returns. Each array has the leading axes of the scores: none, for one data set.

Where the scores do not vary within cells, the statistic and `p` are missing (NaN).
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import special

from causelab.analysis.inference.layout import Floats

Alternative = Literal["two-sided", "greater", "less"]


@dataclass(frozen=True)
class FTest:
    """An F test. Its degrees of freedom already include the sphericity correction `epsilon`, if any."""

    effect: str
    f: Floats
    df: Floats
    df_error: Floats
    epsilon: Floats | None = None

    @property
    def p(self) -> Floats:
        return np.asarray(special.fdtrc(self.df, self.df_error, self.f))

    @property
    def partial_eta_squared(self) -> Floats:
        """``SS_effect / (SS_effect + SS_error)``."""
        return self.f * self.df / (self.f * self.df + self.df_error)


@dataclass(frozen=True)
class TTest:
    """A t test of a weighted difference between cell means, whose positive weights sum to 1."""

    effect: str
    estimate: Floats
    standard_error: Floats
    df: Floats
    pooled_sd: Floats
    alternative: Alternative = "two-sided"

    @property
    def t(self) -> Floats:
        return self.estimate / self.standard_error

    @property
    def p(self) -> Floats:
        if self.alternative == "two-sided":
            return np.asarray(2 * special.stdtr(self.df, -np.abs(self.t)))
        return np.asarray(special.stdtr(self.df, self.t if self.alternative == "less" else -self.t))

    @property
    def interval(self) -> tuple[Floats, Floats]:
        """The two-sided 95% confidence interval of the estimate."""
        margin = special.stdtrit(self.df, 0.975) * self.standard_error
        return self.estimate - margin, self.estimate + margin

    @property
    def d(self) -> Floats:
        """Cohen's d: the estimate in units of the standard deviation within cells."""
        return self.estimate / self.pooled_sd

    @property
    def r(self) -> Floats:
        """The contrast correlation ``t / sqrt(t² + df)`` (Rosenthal, Rosnow and Rubin 2000)."""
        return self.t / np.sqrt(self.t**2 + self.df)
