"""Did something that was only counterbalanced, such as the scale's orientation, affect the scores?"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.inference.cell_means import CellMeans
from causelab.analysis.inference.layout import Columns, Floats, Layout, Level, UntestableError
from causelab.analysis.inference.outcomes import FTest


def counterbalancing(
    rows: Columns, scores: ArrayLike, factors: Mapping[str, Sequence[Level]], nuisance: str
) -> FTest:
    """Test whether the column `nuisance` shifts participants' mean scores in any group of `factors`.

    The F test compares a mean per group with a mean per group and level of `nuisance`. It so covers the
    main effect and the interaction at once: a reversed scale can leave the overall mean as it was.
    """
    between = Layout.of(rows, factors).between
    split = Layout.of(rows, {**between, nuisance: list(dict.fromkeys(rows[nuisance])) or [None]})
    if split.within:
        raise ValueError(f"nuisance must not vary within a participant, but {nuisance} does")
    reduced, full = CellMeans.fit(Layout.of(rows, between), scores), CellMeans.fit(split, scores)
    df = reduced.df - full.df
    if df == 0:
        raise UntestableError(f"No condition has been seen with two levels of {nuisance}.")
    error = full.covariance(np.ones((1, 1)))[..., 0, 0]
    explained = ((reduced.residuals - full.residuals) ** 2).sum(axis=(-2, -1))
    return FTest(nuisance, explained / df / error, np.full_like(error, df), np.full_like(error, full.df))


def holm(p: ArrayLike) -> Floats:
    """Adjust a family of p values by Holm's (1979) step-down rule.

    >>> holm([0.04, 0.01, 0.03]).tolist()
    [0.06, 0.03, 0.06]
    """
    values = np.asarray(p, dtype=float)
    order = np.argsort(values)
    adjusted = np.maximum.accumulate(values[order] * np.arange(len(values), 0, -1))
    return np.minimum(adjusted, 1)[np.argsort(order)]
