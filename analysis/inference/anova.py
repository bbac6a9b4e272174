"""Factorial analysis of variance: between participants, with repeated measures, or mixed."""

import itertools
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis.inference.cell_means import CellMeans, effective_dimensions
from causelab.analysis.inference.layout import Floats, Layout, Level, UntestableError
from causelab.analysis.inference.outcomes import FTest


def anova(layout: Layout, scores: ArrayLike) -> list[FTest]:
    """Test every main effect and interaction, with type III sums of squares.

    An effect is the hypothesis ``L B M = 0`` about the cell means B, where L holds sum-to-zero contrasts
    among the groups and M among the measures. Every cell weighs the same, whatever its size. An effect
    with more than one degree of freedom within participants gets the Greenhouse-Geisser correction.
    Effects are named by their factors: ``strength``, ``strength:latency``.

    Raises
    ------
    UntestableError
        If a cell is empty, or no group has two participants.
    """
    fit = CellMeans.fit(layout, scores)
    layout.require()
    factors = [name for name, levels in layout.factors.items() if len(levels) > 1]
    if not factors:
        raise UntestableError("No factor has two levels to compare.")
    effects = (itertools.combinations(factors, size) for size in range(1, len(factors) + 1))
    return [_test(layout, fit, effect) for effect in itertools.chain.from_iterable(effects)]


def _test(layout: Layout, fit: CellMeans, effect: Sequence[str]) -> FTest:
    groups, measures = _hypothesis(layout.between, effect), _hypothesis(layout.within, effect)
    error = fit.covariance(measures)
    departure = groups.T @ fit.means @ measures
    precision = np.linalg.inv(groups.T / fit.counts @ groups)
    sum_of_squares = (departure * (precision @ departure)).sum(axis=(-2, -1))
    f = sum_of_squares / groups.shape[1] / np.linalg.trace(error)
    dimensions = effective_dimensions(error)
    epsilon = dimensions / measures.shape[1] if measures.shape[1] > 1 else None
    return FTest(":".join(effect), f, groups.shape[1] * dimensions, fit.df * dimensions, epsilon)


def _hypothesis(factors: Mapping[str, Sequence[Level]], effect: Collection[str]) -> Floats:
    """Orthonormal columns that compare the levels of the effect's factors and average over the others."""
    matrix: Floats = np.ones((1, 1))
    for name, levels in factors.items():
        basis = np.linalg.qr(np.ones((len(levels), 1)), mode="complete").Q
        matrix = np.kron(matrix, basis[:, 1:] if name in effect else basis[:, :1]).astype(float)
    return matrix
