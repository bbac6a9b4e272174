"""Score a family's models against the ratings in a file."""

import numpy as np
import pandas as pd

from causelab.analysis import scoring
from causelab.analysis.columns import as_score
from causelab.analysis.models.checks import Floats, InputError
from causelab.analysis.scoring.likelihood import CONTINUOUS, steps_of
from causelab.errors import UserError
from causelab.modelling import ratings
from causelab.modelling.predictions import Predictions, predict
from causelab.modelling.request import Request, Say
from causelab.modelling.scoring_request import Scoring
from causelab.tabular.sheet import listing, quote
from causelab.terms import Terms

_MAIN = ["r", "r_squared", "rmse"]


def score(request: Request, how: Scoring, say: Say) -> pd.DataFrame:
    """The table that `how` asks for: `fits`, `likelihood` or `participants`."""
    how.check(request.terms)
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
    models = _models(request, result, how, rated, say)
    groups = {role: ratings.labels(table, column, rated) for role, column in labels.items()}
    data = pd.DataFrame({"score": scores, **groups, **models})[rated]

    unbounded = [name for name in models if not request.family.models[name].range.bounded]
    try:
        if how.table == "fits":
            found = _fits(data, list(models), unbounded, list(factors), how, say)
        else:
            if unbounded:
                say(f"Not compared, since no scale of ratings fits unbounded values: {listing(unbounded)}.")
            data = data.assign(**dict.fromkeys(unbounded, np.nan))
            points = _points(scores[rated], how, request.terms)
            found = _comparison(data, list(models), list(factors), points, how, say)
    except InputError as error:
        raise UserError(f"{error}.") from error
    return found.rename(columns={"level": how.by}) if how.by and how.by not in found else found


def _level(how: Scoring) -> str | None:
    return "level" if how.by else None


def _models(
    request: Request, result: Predictions, how: Scoring, rated: np.ndarray, say: Say
) -> dict[str, Floats]:
    """The chosen models' predictions, on the scores' range of 0 to 1."""
    models = {}
    for name in dict.fromkeys(how.models or result.models):
        if name not in result.models:
            raise UserError(f"There is no model {quote(name)} here, only {listing([*result.models], 20)}.")
        values = result.models[name]
        undefined = np.isnan(values) & rated
        if 0 < undefined.sum() < rated.sum():
            say(f"{name} is undefined in {result.table.name_rows(np.flatnonzero(undefined))}.")
        models[name] = as_score(values, *request.family.models[name].ends(signed_scale=sum(how.scale) == 0))
    return models


def _points(scores: Floats, how: Scoring, terms: Terms) -> int:
    """The scale's points: as given, else each whole number if ratings are whole, else the fewest that fit."""
    if how.points:
        steps = scores * (how.points - 1)
        if not np.allclose(steps, np.rint(steps), rtol=0, atol=0.05):
            raise UserError(
                f"Some ratings lie between the {how.points} points of this scale. "
                f"Check {terms.option('points')}."
            )
        return how.points
    span, steps_used = abs(how.scale[1] - how.scale[0]), steps_of(scores)
    whole = scores * span
    return 1 + (round(span) if span % 1 == 0 and np.allclose(whole, np.rint(whole), rtol=0) else steps_used)


def _comparison(
    data: pd.DataFrame, models: list[str], factors: list[str], points: int, how: Scoring, say: Say
) -> pd.DataFrame:
    by, shared = _level(how), len(scoring.shared_rows(data, models))
    scale = "is taken as continuous" if points > CONTINUOUS else f"has {points:,} points"
    say(f"{scoring.RESPONSE_MODEL} The scale {scale}, and all models use the same {shared:,} ratings.")
    if how.table == "participants":
        return scoring.best_per_participant(data, models, by=by, points=points)
    found = scoring.compare(data, models, by=by, points=points, conditions=factors)
    for level, rows in found.groupby(by, sort=False) if by else [("", found)]:
        say(f"{level}{': ' if by else ''}{scoring.conclusion(rows)}")
    return found


def _fits(
    data: pd.DataFrame, models: list[str], unbounded: list[str], factors: list[str], how: Scoring, say: Say
) -> pd.DataFrame:
    """Each model on all the ratings that it predicts; if those differ, also on the ones that all share."""
    measures = _MAIN + (["r_individuals", "rmse_individuals"] if factors else [])
    ends = ["", "_low", "_high"] if how.intervals else [""]
    columns = ["n", *(measure + end for end in ends for measure in measures)]
    by, seed = _level(how), how.seed or 0
    keys = [by, "model"] if by else ["model"]

    def fit(*, own_rows: bool, resamples: int) -> pd.DataFrame:
        table = scoring.fit_table(
            data, models, by=by, conditions=factors, own_rows=own_rows, resamples=resamples, seed=seed
        )
        table.loc[table["model"].isin(unbounded), table.columns.str.startswith("rmse")] = np.nan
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
