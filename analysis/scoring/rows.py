"""Which ratings a set of models is scored on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from causelab.analysis.columns import ENDS, WITHIN_CONDITION, as_score
from causelab.analysis.models.checks import Floats, InputError, finite

Codes = NDArray[np.intp]


def shared_rows(data: pd.DataFrame, models: Sequence[str]) -> pd.DataFrame:
    """The rows that have a score and a prediction from every model that predicts any of them."""
    _require(data, "score", *models)
    rated = data[~np.isnan(finite("score", data["score"]))]
    missing = np.isnan(_predictions(rated, models))
    return rated.iloc[np.flatnonzero(~missing[~missing.all(axis=1)].any(axis=0))]


def same_gaps(data: pd.DataFrame, models: Sequence[str]) -> list[list[str]]:
    """The models, in groups that predict the same rows."""
    _require(data, *models)
    groups: dict[bytes, list[str]] = {}
    for name, gaps in zip(models, np.isnan(_predictions(data, models)), strict=True):
        groups.setdefault(gaps.tobytes(), []).append(name)
    return list(groups.values())


def on_score_scale(data: pd.DataFrame, models: Sequence[str]) -> pd.DataFrame:
    """The data with these models' predictions as scores, by the columns `ENDS` if it has them."""
    _require(data, "score", *models)
    if not set(ENDS) <= set(data.columns):
        return data
    low, high = (finite(end, data[end]) for end in ENDS)
    scaled = {name: as_score(finite(name, data[name]), low, high) for name in models}
    return data.drop(columns=list(ENDS)).assign(**scaled)


@dataclass(frozen=True)
class Ratings:
    """The shared rows as arrays. `predictions` has a row for each of `models` that predicts anything."""

    frame: pd.DataFrame
    models: list[str]
    scores: Floats
    predictions: Floats

    @classmethod
    def of(cls, data: pd.DataFrame, models: Sequence[str]) -> "Ratings":
        frame = shared_rows(on_score_scale(data, models), models)
        if "question" in frame and frame["question"].nunique() > 1:
            raise InputError("data", "holds several questions: select one, or pass by='question'")
        predictions = _predictions(frame, models)
        defined = np.flatnonzero(~np.isnan(predictions).all(axis=1))
        names = [models[place] for place in defined.tolist()]
        return cls(frame, names, finite("score", frame["score"]), predictions[defined])

    def codes(self, column: str) -> Codes:
        """Labels numbered from 0 in order of appearance. Without the column, each row is its own."""
        if column not in self.frame:
            return np.arange(len(self.frame))
        codes, _ = pd.factorize(self.frame[column])
        if (codes < 0).any():
            raise InputError(column, "is missing in a row that has a score")
        return codes

    def conditions(self, columns: Sequence[str] | None) -> Codes | None:
        """The combinations of these columns, numbered. None if the data names no conditions.

        By default they are `condition` and `WITHIN_CONDITION`, which is empty outside the rounds.
        """
        _require(self.frame, *columns or ())
        default = [name for name in ("condition", WITHIN_CONDITION) if name in self.frame]
        if not (chosen := default if columns is None else columns):
            return None
        frame = self.frame
        parts = [pd.factorize(frame[n])[0] if n == WITHIN_CONDITION else self.codes(n) for n in chosen]
        codes = np.zeros(len(frame), dtype=np.intp)
        for part in parts:
            codes = pd.factorize(codes * (len(frame) + 1) + part)[0]
        return codes

    def refuse_pooled_rounds(self, conditions: Codes) -> None:
        """Predictions that differ for one person show a factor that the conditions lack."""
        pairs = self.codes("participant") * len(conditions) + conditions
        _, first, same = np.unique(pairs, return_index=True, return_inverse=True)
        if not np.allclose(self.predictions, self.predictions[:, first[same]]):
            raise InputError(
                "conditions",
                "must name every factor, since one person's predictions differ within a `condition`: "
                "pass, for example, conditions=['condition', 'table']",
            )


def within_levels(data: pd.DataFrame, by: str, table: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
    """One table for each level of a factor, stacked, with the level in a first column."""
    _require(data, by)
    if by in (empty := table(data.iloc[:0]).iloc[:0]):
        raise InputError("by", f"cannot be {by!r}, which is a column of the result: rename it")
    levels = data.groupby(by, sort=False, observed=True, dropna=False)
    parts = [_labelled(table(rows), by, level) for level, rows in levels]
    return pd.concat(parts or [_labelled(empty, by, None)], ignore_index=True)


def _labelled(table: pd.DataFrame, by: str, level: object) -> pd.DataFrame:
    table.insert(0, by, pd.Series([level] * len(table), index=table.index))
    return table


def _predictions(data: pd.DataFrame, models: Sequence[str]) -> Floats:
    if len(set(models)) < len(models):
        raise InputError("models", "names a model twice")
    return np.array([finite(name, data[name]) for name in models]).reshape(len(models), len(data))


def _require(data: pd.DataFrame, *columns: str) -> None:
    for column in columns:
        if column not in data:
            raise InputError("data", f"has no column {column!r}")
