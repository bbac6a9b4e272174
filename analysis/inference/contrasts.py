"""Planned contrasts and polynomial trends, with the error pooled over all cells."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.inference.cell_means import CellMeans, effective_dimensions
from causelab.analysis.inference.layout import Layout, Level, UntestableError
from causelab.analysis.inference.outcomes import Alternative, TTest

DEGREES = ("linear", "quadratic", "cubic", "quartic")


def contrast(
    layout: Layout,
    scores: ArrayLike,
    weights: Sequence[tuple[Mapping[str, Level], float]],
    *,
    name: str = "contrast",
    alternative: Alternative = "two-sided",
) -> TTest:
    """Test a weighted sum of cell means against 0.

    Each of `weights` picks cells by their levels and gives their unweighted mean a weight. The weights
    must sum to 0. Cells that are not picked still add to the error term, and may be empty.

    Between participants, the test has N minus the number of groups as its degrees of freedom. Within
    participants, the error is that of each person's own contrast, so sphericity is not assumed. A contrast
    that weighs the measures differently in different groups gets Satterthwaite's degrees of freedom.

    Examples
    --------
    >>> rows = {"participant": range(6), "dose": [0, 0, 1, 1, 2, 2]}
    >>> layout = Layout.of(rows, {"dose": [0, 1, 2]})
    >>> test = contrast(layout, [1, 3, 2, 4, 6, 8], [({"dose": 2}, 1), ({"dose": 0}, -1)])
    >>> print(f"t({test.df:.0f}) = {test.t:.2f}")
    t(3) = 3.54
    """
    cells = layout.cells()
    total = np.zeros(len(cells))
    for levels, weight in weights:
        picked = np.array([levels.items() <= cell.items() for cell in cells])
        if not picked.any():
            raise ValueError(f"weights name {dict(levels)}, which is not in the design")
        total += weight * picked / picked.sum()
    size = np.abs(total).sum()
    if not size > 0 or abs(total.sum()) > 1e-9 * size:
        raise ValueError("weights must sum to 0, and not all be 0")
    matrix = np.where(np.abs(total) > 1e-12 * size, 2 * total / size, 0).reshape(len(layout.counts), -1)

    fit = CellMeans.fit(layout, scores)
    layout.require(matrix != 0)
    matrix = matrix[layout.counts > 0][:, layout.measured]
    error = fit.covariance(matrix.T / np.sqrt(fit.counts))
    compared = np.flatnonzero(matrix.any(axis=0))
    variance = np.linalg.trace(fit.covariance(np.eye(matrix.shape[1])[:, compared])) / len(compared)
    return TTest(
        effect=name,
        estimate=(matrix * fit.means).sum(axis=(-2, -1)),
        standard_error=np.sqrt(np.linalg.trace(error)),
        df=fit.df * effective_dimensions(error),
        pooled_sd=np.sqrt(variance),
        alternative=alternative,
    )


def trends(
    layout: Layout, scores: ArrayLike, factor: str, spacing: Sequence[float] | None = None
) -> list[TTest]:
    """Test orthogonal polynomial trends, up to the quartic, over the levels of `factor`.

    The levels are equally spaced unless `spacing` gives a position for each. A positive linear trend rises.
    The tests are named like ``dose (linear)``.
    """
    levels = layout.factors[factor]
    if len(levels) < 2:
        raise UntestableError(f"A trend needs at least two levels of {factor}.")
    x = np.arange(len(levels), dtype=float) if spacing is None else np.asarray(spacing, dtype=float)
    if x.shape != (len(levels),) or len(set(x)) < len(levels) or not np.isfinite(x).all():
        raise ValueError(f"spacing must give {len(levels)} different numbers, one for each level of {factor}")
    degrees = DEGREES[: len(levels) - 1]
    q, r = np.linalg.qr(np.vander((x - x.mean()) / x.std(), len(degrees) + 1, increasing=True))
    polynomials = (q * np.sign(np.diag(r))).T[1:]
    return [
        contrast(
            layout,
            scores,
            [({factor: level}, weight) for level, weight in zip(levels, polynomial, strict=True)],
            name=f"{factor} ({degree})",
        )
        for degree, polynomial in zip(degrees, polynomials, strict=True)
    ]
