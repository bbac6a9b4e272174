"""Whether people choose differently in different conditions."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np
from scipy import special

from causelab.analysis.inference.layout import Floats, Indices, UntestableError

FEWEST_EXPECTED = 5


@dataclass(frozen=True)
class CountTest:
    """Pearson's chi-square. If people chose several times, its `p` is that of the corrected `f`."""

    effect: str
    chi_square: float
    df: float
    n: int
    cramers_v: float
    sparse: bool
    """Whether over a fifth of the cells expect fewer than five choices, which makes `p` rough."""
    f: float | None = None
    df_error: float | None = None

    @property
    def p(self) -> Floats:
        if self.f is None:
            return np.asarray(special.chdtrc(self.df, self.chi_square))
        return np.asarray(special.fdtrc(self.df, self.df_error or 0, self.f))


def _codes(values: Iterable[Hashable]) -> Indices:
    places: dict[Hashable, int] = {}
    return np.array([places.setdefault(value, len(places)) for value in values], dtype=np.intp)


def independence(
    participants: Iterable[Hashable],
    levels: Iterable[Hashable],
    choices: Iterable[Hashable],
    effect: str = "",
) -> CountTest:
    """Test whether the choice depends on the level. Each argument has a value for each choice made.

    A person's choices are not independent. So if anyone has several, the statistic gets the second-order
    correction of Rao and Scott (1984), with people as clusters, as in R's ``survey::svychisq``.

    >>> test = independence(range(40), "a" * 20 + "b" * 20, "x" * 15 + "y" * 20 + "x" * 5)
    >>> test.chi_square, round(float(test.p), 4)
    (10.0, 0.0016)
    """
    people, rows, columns = map(_codes, (participants, levels, choices))
    if not people.size:
        raise UntestableError("There are no answers yet.")
    shape, n = (int(rows.max()) + 1, int(columns.max()) + 1), people.size
    if min(shape) < 2:
        raise UntestableError("The answers are all at one level, or all the same.")
    cells = rows * shape[1] + columns
    observed = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / n
    chi_square = float(((observed - expected) ** 2 / expected).sum())
    described = (
        n,
        float(np.sqrt(chi_square / n / (min(shape) - 1))),
        bool((expected < FEWEST_EXPECTED).mean() > 0.2),
    )
    clusters = int(people.max()) + 1
    if clusters == n:
        return CountTest(effect, chi_square, (shape[0] - 1) * (shape[1] - 1), *described)
    trace, trace_of_square = _design_effects(people, cells, observed)
    if clusters < 3 or trace < 1e-9:
        raise UntestableError("Too few people differ in their choices to give an error to test against.")
    df = trace**2 / trace_of_square
    return CountTest(effect, chi_square, df, *described, chi_square / trace, df * (clusters - 1))


def _design_effects(people: Indices, cells: Indices, observed: Indices) -> tuple[float, float]:
    """The traces of the matrix of design effects, and of its square."""
    clusters, n = int(people.max()) + 1, people.size
    own = np.bincount(people * observed.size + cells, minlength=clusters * observed.size).reshape(
        clusters, -1
    )
    shares = observed.ravel() / n
    residuals = (own - own.sum(axis=1, keepdims=True) * shares) / n
    # Orthogonal to both main effects.
    contrasts = np.kron(*(np.eye(size)[:, 1:] - 1 / size for size in observed.shape))
    weighted = contrasts * np.divide(1, shares, out=np.zeros_like(shares), where=shares > 0)[:, None]
    scores = residuals @ weighted
    effects = (
        np.linalg.pinv(contrasts.T @ weighted / n, hermitian=True)
        @ (scores.T @ scores)
        * clusters
        / max(1, clusters - 1)
    )
    return float(np.trace(effects)), float((effects * effects.T).sum())
