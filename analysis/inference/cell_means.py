"""The cell-means model that every test rests on: a mean per cell and one pooled error covariance."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.inference.layout import Floats, Indices, Layout, UntestableError

# A spread below this share of the largest score is rounding error, as between 0.3 and 1 - 0.7.
ROUNDING = 1e-10


@dataclass(frozen=True)
class CellMeans:
    """The least-squares fit of a mean to each group and measure that has ratings."""

    counts: Indices
    means: Floats
    """Shape (..., groups, measures)."""
    residuals: Floats
    """Shape (..., participants, measures)."""
    df: int
    rounding: Floats
    """The variance that rounding error alone could produce."""

    @classmethod
    def fit(cls, layout: Layout, scores: ArrayLike) -> Self:
        values = layout.arrange(scores)
        _, group, counts = np.unique(layout.group, return_inverse=True, return_counts=True)
        starts = np.cumsum(counts) - counts
        sums = np.add.reduceat(values[..., np.argsort(group), :], starts, axis=-2)
        means = sums / counts[:, None]
        rounding = (ROUNDING * np.abs(values).max(axis=(-2, -1))) ** 2
        return cls(counts, means, values - means[..., group, :], len(group) - len(counts), rounding)

    def covariance(self, combinations: Floats) -> Floats:
        """The pooled covariance of weighted sums of the measures, one in each column of `combinations`.

        It is missing where those sums do not vary within groups.
        """
        if self.df == 0:
            who = (
                "is only one participant"
                if len(self.counts) == 1
                else "is only one participant in each group"
            )
            raise UntestableError(f"There {who}, so the error variance cannot be estimated.")
        errors = self.residuals @ combinations
        covariance = errors.mT @ errors / self.df
        varies = np.linalg.trace(covariance) > self.rounding * (combinations**2).sum()
        return np.where(np.asarray(varies)[..., None, None], covariance, np.nan)


def effective_dimensions(covariance: Floats) -> Floats:
    """Box's (1954) ``tr(S)² / tr(S²)``, from 1 up to the size of S when all its eigenvalues are equal."""
    return np.asarray(np.linalg.trace(covariance) ** 2 / (covariance**2).sum(axis=(-2, -1)))
