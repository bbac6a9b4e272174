"""Score a family's models against the ratings in a file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from causelab.analysis import scoring
from causelab.analysis.models.checks import Floats, InputError
from causelab.analysis.scoring.likelihood import CONTINUOUS, steps_of
from causelab.errors import UserError
from causelab.modelling import ratings
from causelab.modelling.predictions import Predictions, Say, predict
from causelab.modelling.request import Request
from causelab.tabular.sheet import listing, quote

_SIGNED = ("delta_p", "power", "rate_power", "rate_contrast")
_UNBOUNDED = ("support", "preventive_support")
_MAIN = ["r", "r_squared", "rmse"]


@dataclass(frozen=True)
class Scoring:
    """Which columns hold what. `scale` is the ratings that mean least and most, in that order."""

    rating: str
    scale: tuple[float, float]
    models: Sequence[str] = ()
    points: int | None = None
    conditions: Sequence[str] = ()
    participant: str | None = None
    by: str | None = None
    table: str = "fits"
    intervals: bool = False
    seed: int = 0


def score(request: Request, how: Scoring, say: Say) -> pd.DataFrame:
    """The table that `how` asks for: `fits`, `likelihood` or `participants`."""
    if how.scale[0] == how.scale[1] or not all(map(math.isfinite, how.scale)):
        raise UserError("--scale needs two different numbers, such as --scale 0 100.")
    if how.table == "participants" and how.participant is None:
        raise UserError("--table participants needs --participant COLUMN.")
    if how.intervals and how.table != "fits":
        raise UserError("--intervals applies only to --table fits.")
    factors = {f"condition {place}": column for place, column in enumerate(how.conditions)}
    roles = {**factors, "participant": how.participant, "level": how.by}
    labels = {role: column for role, column in roles.items() if column is not None}
    result = predict(request, say, also=[how.rating, *labels.values()])
    table = result.table
    scores = ratings.scores(table, how.rating, how.scale, request.missing, say)
    rated = ~np.isnan(scores)
    ratings.refuse_pooled_questions(table.select(rated.tolist()), [*how.conditions, how.by])
    if how.participant is None and (how.intervals or how.table == "likelihood"):
        ratings.refuse_unnamed_repeats(table.select(rated.tolist()))
    models = _models(result, how, rated, say)
    groups = {role: ratings.labels(table, column, rated) for role, column in labels.items()}
    data = pd.DataFrame({"score": scores, **groups, **models})[rated]

    by = "level" if how.by else None
    try:
        if how.table == "fits":
            found = _fits(data, list(models), list(factors), how, by, say)
        else:
            found = _comparison(data, list(models), list(factors), how, by, say)
    except InputError as error:
        raise UserError(f"{error}.") from error
    return found.rename(columns={"level": how.by}) if how.by and how.by not in found else found


def _models(result: Predictions, how: Scoring, rated: np.ndarray, say: Say) -> dict[str, Floats]:
    """The chosen models' predictions, on the scores' range of 0 to 1."""
    models = {}
    for name in dict.fromkeys(how.models or result.models):
        if name not in result.models:
            raise UserError(f"There is no model {quote(name)} here, only {listing([*result.models], 20)}.")
        values = result.models[name]
        undefined = np.isnan(values) & rated
        if 0 < undefined.sum() < rated.sum():
            say(f"{name} is undefined in {result.table.name_rows(np.flatnonzero(undefined))}.")
        # A scale from -100 to 100 has "no effect" in its middle, where these models have their 0.
        models[name] = (values + 1) / 2 if name in _SIGNED and sum(how.scale) == 0 else values
    return models


def _points(scores: Floats, how: Scoring) -> int:
    """Whole ratings are points of a scale of whole numbers. Others are means, or have a finer scale."""
    if how.points:
        steps = scores * (how.points - 1)
        if not np.allclose(steps, np.rint(steps), rtol=0, atol=0.05):
            raise UserError(
                f"Some ratings lie between the {how.points} points of this scale. Check --points."
            )
        return how.points
    span, steps_used = abs(how.scale[1] - how.scale[0]), steps_of(scores)
    whole = scores * span
    return 1 + (round(span) if span % 1 == 0 and np.allclose(whole, np.rint(whole), rtol=0) else steps_used)


def _comparison(
    data: pd.DataFrame, models: list[str], factors: list[str], how: Scoring, by: str | None, say: Say
) -> pd.DataFrame:
    if unbounded := [name for name in models if name in _UNBOUNDED]:
        say(f"Not compared, since log odds are not on the scale of ratings: {listing(unbounded)}.")
        data = data.assign(**dict.fromkeys(unbounded, np.nan))
    points, shared = _points(data["score"].to_numpy(), how), len(scoring.shared_rows(data, models))
    scale = "is taken as continuous" if points > CONTINUOUS else f"has {points:,} points"
    say(f"{scoring.RESPONSE_MODEL} The scale {scale}, and all models use the same {shared:,} ratings.")
    if how.table == "participants":
        return scoring.best_per_participant(data, models, by=by, points=points)
    found = scoring.compare(data, models, by=by, points=points, conditions=factors)
    for level, rows in found.groupby(by, sort=False) if by else [("", found)]:
        say(f"{level}{': ' if by else ''}{scoring.conclusion(rows)}")
    return found


def _fits(
    data: pd.DataFrame, models: list[str], factors: list[str], how: Scoring, by: str | None, say: Say
) -> pd.DataFrame:
    """Each model on all the ratings that it predicts; if those differ, also on the ones that all share."""
    measures = _MAIN + (["r_individuals", "rmse_individuals"] if factors else [])
    ends = ["", "_low", "_high"] if how.intervals else [""]
    columns = ["n", *(measure + end for end in ends for measure in measures)]
    keys = [by, "model"] if by else ["model"]

    def fit(*, own_rows: bool, resamples: int) -> pd.DataFrame:
        table = scoring.fit_table(
            data, models, by=by, conditions=factors, own_rows=own_rows, resamples=resamples, seed=how.seed
        )
        table.loc[table["model"].isin(_UNBOUNDED), table.columns.str.startswith("rmse")] = np.nan
        return table

    shared = fit(own_rows=False, resamples=0)[[*keys, "n", *_MAIN]]
    own = fit(own_rows=True, resamples=2000 if how.intervals else 0)
    table = own.merge(shared.rename(columns=lambda c: c if c in keys else f"shared_{c}"), on=keys)
    if how.intervals and table["rmse_low"].isna().all():
        say("There are no intervals, because a group has only one participant to resample.")
    if (table["n"] != table["shared_n"]).any():
        say("The models cover different rows. Compare them by the shared_ columns, which use the same rows.")
        columns += [f"shared_{name}" for name in ("n", *_MAIN)]
    return table[[*keys, *columns]]
