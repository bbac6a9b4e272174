"""`causelab.predict` and `causelab.score`: what the two commands do, for Python."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from os import PathLike
from typing import Any, Literal

import pandas as pd

from causelab.analysis.models.family import Family
from causelab.modelling import frames, keywords, predictions, scores
from causelab.modelling.request import READING
from causelab.modelling.scoring_request import Scoring
from causelab.terms import Terms

Data = pd.DataFrame | str | PathLike[str]

_say = logging.getLogger("causelab").warning


def predict(
    family: str | Family,
    data: Data | None = None,
    /,
    *,
    columns: Mapping[str, str] | None = None,
    where: Mapping[str, object] | None = None,
    missing: Iterable[str | float] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal[".", ","] | None = None,
    **inputs: Any,
) -> pd.DataFrame:
    """The rows of `data`, with a column for each of the family's models. NaN means undefined.

    `family` is a name from `families()`, or a `Family` of your own. `data` is a data frame, which is not
    changed, or the path of a CSV, TSV or XLSX file. Each input is a column of `data`, or a keyword that
    holds for every row. Without `data`, the keywords are one case.

    These keywords say how to read `data`:

    - `columns={"w_c": "Strength"}` takes an input from a column of another name.
    - `where={"group": ["a", "b"]}` uses only the rows with this value, or one of these.
    - `missing=[-99]` names codes for no value.
    - `sheet`, `encoding` and `decimal` settle what a file leaves open.

    Bad input raises `UserError`, which names the keyword, or the row and column. The rows of a data frame
    are counted from 0. Whatever is assumed or left out is a warning of the logger `causelab`.
    """
    request = keywords.request(family, data, inputs, Terms(READING), columns, where, missing)
    result = predictions.predict(replace(request, sheet=sheet, encoding=encoding, decimal=decimal), _say)
    return frames.frame_of(result, data if isinstance(data, pd.DataFrame) else None, _say)


def score(
    family: str | Family,
    data: Data,
    /,
    *,
    rating: str,
    scale: tuple[float, float],
    models: str | Iterable[str] = (),
    conditions: str | Iterable[str] = (),
    participant: str | None = None,
    by: str | None = None,
    table: Literal["fits", "likelihood", "participants"] = "fits",
    points: int | None = None,
    intervals: bool = False,
    seed: int | None = None,
    columns: Mapping[str, str] | None = None,
    where: Mapping[str, object] | None = None,
    missing: Iterable[str | float] = (),
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: Literal[".", ","] | None = None,
    **inputs: Any,
) -> pd.DataFrame:
    """How well each of the family's models predicts the column `rating` of `data`.

    `scale` is the ratings that mean least and most, in that order. `models` are those to score, by
    default all. With `conditions`, one column or several to cross, the fit is to their means.
    `participant` says whose rating a row is, and `by` fits within each level of a column.

    The table `fits` has r and RMSE for each model, and with `intervals` their 95% intervals, from
    resamples that `seed` fixes. `likelihood` compares the models and gives each a verdict, and
    `participants` does so for each person. For those two, `points` is the number of the scale's points.

    Inputs, the keywords for reading, errors and warnings are as in `predict`.
    """
    how = Scoring(
        rating,
        scale,
        keywords.listed(models),
        points,
        keywords.listed(conditions),
        participant,
        by,
        table,
        intervals,
        seed,
    )
    terms = Terms([*READING, *(field.name for field in fields(how))])
    request = keywords.request(family, data, inputs, terms, columns, where, missing)
    return scores.score(replace(request, sheet=sheet, encoding=encoding, decimal=decimal), how, _say)
