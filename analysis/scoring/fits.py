"""Correlation and error of each model, with confidence intervals."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from causelab.analysis.models.checks import Floats, InputError, ratio
from causelab.analysis.scoring import bootstrap, intervals
from causelab.analysis.scoring.rows import Codes, Ratings, same_gaps, within_levels

MEASURES = ("r", "r_squared", "rmse", "r_individuals", "rmse_individuals")
_COUNTS = ("n", "participants", "conditions")
_ENDS = ("", "_low", "_high")


def fit_table(
    data: pd.DataFrame,
    models: Sequence[str],
    *,
    by: str | None = None,
    conditions: Sequence[str] | None = None,
    own_rows: bool = False,
    resamples: int = 2000,
    level: float = 0.95,
    seed: int = 0,
) -> pd.DataFrame:
    """A row per model, all on the same ratings (see `shared_rows`) unless `own_rows`.

    Parameters
    ----------
    data
        `score` and a column per model. Without `participant`, each row is another person.
    by
        A factor. The fits are then computed within each of its levels, named in a first column.
    conditions
        The columns that make a condition when crossed. By default `condition` and `within_condition`, as in
        an exported table. Without any, each row is its own condition.
    own_rows
        Fit each model to all the ratings that it predicts.
    resamples, level, seed
        The bootstrap, which resamples whole participants within their between-participant
        group. Intervals are missing with 0 resamples, or if a group has only one participant.

    Returns
    -------
    DataFrame
        `model`; the counts `n` (ratings), `participants` and `conditions`; `r`, `r_squared` and `rmse`
        between each condition's mean score and mean prediction; `r_individuals` and `rmse_individuals`
        over single ratings; and each measure's `_low` and `_high`. Predictions are not rescaled. A
        constant prediction has no r, and a model that predicts nothing has n = 0.

    Examples
    --------
    >>> means = pd.DataFrame({"score": [0.9, 0.5, 0.2], "timed": [1, 0.5, 0], "blind": 1})
    >>> fit_table(means, ["timed", "blind"])[["model", "n", "r", "rmse"]].round(3)
       model  n      r   rmse
    0  timed  3  0.997  0.129
    1  blind  3    NaN  0.548
    """
    if not 0 < level < 1:
        raise InputError("level", f"must be between 0 and 1, not {level}")
    if resamples < 0:
        raise InputError("resamples", f"must be 0 or more, not {resamples}")
    conditions = [conditions] if isinstance(conditions, str) else conditions
    again = partial(fit_table, conditions=conditions, resamples=resamples, level=level, seed=seed)
    if by is not None:
        return within_levels(data, by, lambda rows: again(rows, models, own_rows=own_rows))
    if own_rows and len(alike := same_gaps(data, models)) > 1:
        own = pd.concat(again(data, names) for names in alike)
        return own.set_index("model").loc[list(models)].reset_index()

    ratings = Ratings.of(data, models)
    counts = np.zeros((len(models), len(_COUNTS)), dtype=np.int64)
    values = np.full((len(models), len(MEASURES), len(_ENDS)), np.nan)
    if ratings.models:
        scored = [models.index(name) for name in ratings.models]
        people, cells = ratings.codes("participant"), ratings.conditions(conditions)
        if conditions is None and cells is not None:
            ratings.refuse_pooled_rounds(cells)
        sums = _Sums(ratings, people, cells)
        counts[scored] = people.size, people.max() + 1, people.size if cells is None else cells.max() + 1
        values[scored, :, 0] = estimates = sums.measures()
        group = bootstrap.groups(people, np.zeros_like(people) if cells is None else cells)
        if resamples and np.bincount(group).min() > 1:
            values[scored, :, 1:] = _intervals(sums, estimates, group, resamples, level, seed)
        values[np.isnan(values[..., 0])] = np.nan
    names = [measure + end for measure in MEASURES for end in _ENDS]
    numbers = values.reshape(len(models), len(names))
    return pd.DataFrame(
        {"model": list(models), **dict(zip((*_COUNTS, *names), (*counts.T, *numbers.T), strict=True))}
    )


class _Sums:
    """Each participant's share of the sums that the measures are made of."""

    def __init__(self, ratings: Ratings, people: Codes, conditions: Codes | None) -> None:
        # Centred, so that variances taken from sums keep their digits.
        self.centre_x, self.centre_y = ratings.predictions.mean(axis=1), ratings.scores.mean()
        x, y = ratings.predictions.T - self.centre_x, ratings.scores[:, None] - self.centre_y
        ones, rows = np.ones(people.size), np.arange(people.size)
        whose = sparse.csr_array((ones, (people, rows)))
        self.individual = np.stack([np.asarray(whose @ term) for term in self._terms(x, y)], axis=1)
        self.by_condition: sparse.csr_array | Floats | None = None
        self.everyone = np.ones((1, people.max() + 1))
        self.width = self.individual[0].size
        if conditions is not None:
            parts = np.column_stack([ones, y, x])
            places = conditions[:, None] * parts.shape[1] + np.arange(parts.shape[1])
            sums = sparse.csr_array((parts.ravel(), (np.repeat(people, parts.shape[1]), places.ravel())))
            self.by_condition = sums.toarray() if sums.nnz * 10 > sums.shape[0] * sums.shape[1] else sums
            self.width += sums.shape[1] * self.individual.shape[1]

    def of_individuals(self, weights: Floats) -> tuple[Floats, Floats]:
        """r and RMSE over single ratings, for each row of weights and each model."""
        return self._fit(*np.tensordot(weights, self.individual, 1).swapaxes(0, 1))

    def means(self, weights: Floats) -> tuple[Floats, Floats]:
        """Of predictions and of scores, of shape (rows of weights, conditions, models)."""
        assert self.by_condition is not None
        totals = np.asarray(weights @ self.by_condition).reshape(len(weights), -1, self.centre_x.size + 2)
        means = ratio(totals, totals[..., :1])
        return means[..., 2:] + self.centre_x, means[..., 1:2] + self.centre_y

    def measures(self) -> Floats:
        """The `MEASURES` of each model."""
        r, rmse = individuals = self.of_individuals(self.everyone)
        if self.by_condition is not None:
            x, y = self.means(self.everyone)
            r, rmse = self._fit(
                *(term.sum(axis=1) for term in self._terms(x - self.centre_x, y - self.centre_y))
            )
        return np.concatenate([r, r**2, rmse, *individuals]).T

    def _terms(self, x: Floats, y: Floats) -> tuple[Floats, ...]:
        error = x - y + (self.centre_x - self.centre_y)
        return np.broadcast_arrays(np.ones(1), x, y, x * x, y * y, x * y, error**2)

    def _fit(self, n: Floats, *sums: Floats) -> tuple[Floats, Floats]:
        x, y, xx, yy, xy, squared_error = (total / n for total in sums)
        var_x, var_y = xx - x * x, yy - y * y
        # A resample can be constant where the sample was not, which leaves only rounding in its variance.
        defined = _varies(var_x - 1e-12 * xx, self.centre_x) & _varies(var_y - 1e-12 * yy, self.centre_y)
        r = ratio(xy - x * y, np.sqrt(np.where(defined, var_x * var_y, 0)))
        return np.clip(r, -1, 1), np.sqrt(squared_error)


def _varies(variance: Floats, mean: Floats | np.float64) -> NDArray[np.bool_]:
    """Whether values differ by more than rounding could make them."""
    return np.asarray(variance > (1e-11 * mean) ** 2 + 1e-30)


def _intervals(
    sums: _Sums, estimates: Floats, group: Codes, resamples: int, level: float, seed: int
) -> Floats:
    """By model and measure. An interval is stretched to its estimate, which noise can put outside it."""
    widening = bootstrap.widening(group, resamples, seed)
    means = (
        None if sums.by_condition is None else intervals.OfMeans(*(m[0] for m in sums.means(sums.everyone)))
    )
    drawn, done = [], 0
    for weights in bootstrap.weights(group, resamples, seed, sums.width):
        drawn.append(sums.of_individuals(weights))
        if means:
            means.add(*sums.means(weights), widening[done : done + len(weights)])
        done += len(weights)
    correlations, errors = np.concatenate(drawn, axis=1)
    r, rmse = individuals = (
        intervals.of_correlation(estimates[:, 3], correlations, widening, level),
        intervals.of_error(estimates[:, 4], errors, widening, level),
    )
    if means:
        r, rmse = means.intervals(level)
    ends = np.stack([r, intervals.squared(r), rmse, *individuals], axis=1)
    return np.stack([np.minimum(ends[..., 0], estimates), np.maximum(ends[..., 1], estimates)], axis=-1)
