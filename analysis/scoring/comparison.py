"""Compare models by their evidence, for a whole study or person by person."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from causelab.analysis.models.checks import InputError, finite
from causelab.analysis.response import PRIORS, STEEPEST, Prior
from causelab.analysis.scoring import likelihood
from causelab.analysis.scoring.misfit import misses_differences
from causelab.analysis.scoring.rows import Ratings, on_score_scale, within_levels
from causelab.analysis.scoring.verdict import BAYES_FACTOR, Verdict
from causelab.analysis.wording import listed

RESPONSE_MODEL = (
    "Each score is modelled as a belief that is cut to the scale and rounded to its points. The belief is "
    "middle + slope × (prediction − 0.5) plus normal noise, and where participants gave several ratings, a "
    f"normal offset for each participant. The priors are normal: {PRIORS.middle.mean:g} (SD "
    f"{PRIORS.middle.sd:g}) for the middle, and {PRIORS.slope.mean:g} (SD {PRIORS.slope.sd:g}) for the "
    f"slope, which lies between 0 and {STEEPEST}. Models are compared by the likelihood averaged over the "
    f"priors, and a Bayes factor of {BAYES_FACTOR} rules one out."
)
REACH = 1.5
"""A model with a prediction farther than this from the scale's middle is in other units, such as log odds."""
ONE_PERSON = PRIORS._replace(
    middle=Prior(PRIORS.middle.mean, math.hypot(PRIORS.middle.sd, math.exp(PRIORS.log_participant_sd.mean)))
)
"""A person's own middle holds their offset too."""
_NUMBERS = [*likelihood.Fit._fields[:-3], "delta_bic", "weight", "middle", "slope_se", "slope_z"]


def compare(
    data: pd.DataFrame,
    models: Sequence[str],
    *,
    by: str | None = None,
    points: int | None = None,
    conditions: Sequence[str] | None = None,
) -> pd.DataFrame:
    """A row per model under `RESPONSE_MODEL`, all on the same ratings; with `by`, within each level.

    `points` is how many points the scale has. By default it is the fewest that hold all the scores.
    `conditions` are as for `fit_table`. Without any, ratings with the same predictions are one condition.

    Returns
    -------
    DataFrame
        `model`, `n`; the likeliest `intercept` (or `middle`), `slope`, `sigma` and `participant_sd`, and the
        `log_likelihood` there; `slope_se` and `slope_z` (see `likelihood.Fit`); the count of `parameters`;
        `bic`, which is -2 times the log of the marginal likelihood; `delta_bic` (0 for the best); `weight`
        (the posterior probability from equal priors); and the `verdict`, as `conclusion` words it. All are
        missing with fewer than four ratings, if all scores are the same, or for a model that is not on the
        scale of scores.

    Examples
    --------
    >>> data = pd.DataFrame({"score": [0.9, 0.7, 0.4, 0.1], "timed": [1, 1, 0, 0], "blind": 1})
    >>> compare(data, ["timed", "blind"])["verdict"].tolist()
    ['favoured', 'ruled out']
    """
    steps = _steps(data, points)
    if by is not None:
        return within_levels(
            data, by, lambda rows: compare(rows, models, points=steps + 1, conditions=conditions)
        )
    ratings = _comparable(data, models)
    scores = ratings.scores
    found = pd.DataFrame(columns=_NUMBERS, dtype=float).assign(verdict=pd.Series(dtype="str"))
    if ratings.models and scores.size >= likelihood.MIN_RATINGS and np.ptp(scores) > 0:
        people = ratings.codes("participant")
        fit = likelihood.fit(scores, ratings.predictions, steps=steps, participants=people)
        derived = {"delta_bic": fit.bic - fit.bic.min(), "weight": fit.weight, "middle": fit.middle}
        found = pd.DataFrame(fit._asdict() | derived, index=ratings.models, columns=_NUMBERS, dtype=float)
        groups = ratings.conditions(conditions)
        if groups is None:
            groups = np.unique(ratings.predictions, axis=1, return_inverse=True)[1]
        misses = misses_differences(scores, ratings.predictions, people, groups)
        found["verdict"] = Verdict.of(fit, misses=misses).words()
    table = found.reindex(list(models)).rename_axis("model").reset_index()
    table.insert(1, "n", [scores.size if name in ratings.models else 0 for name in models])
    return table


def conclusion(comparison: pd.DataFrame) -> str:
    """What a table from `compare` shows, in a sentence or two.

    >>> conclusion(pd.DataFrame({"model": ["a", "b", "c"], "verdict": ["undecided"] * 2 + ["ruled out"]}))
    'With these ratings, the design cannot tell a and b apart. They rule out c.'
    >>> conclusion(pd.DataFrame({"model": ["a"], "verdict": ["favoured"]}))
    'The ratings do not clearly depart from a, which has no rival here.'
    """
    named: dict[str, list[str]] = {}
    for model, verdict in comparison[["model", "verdict"]].dropna().itertuples(index=False):
        named.setdefault(verdict, []).append(model)
    if not named:
        return "The models cannot be compared: that needs four ratings that they predict, not all the same."
    out = named.get("ruled out", [])
    if favoured := named.get("favoured"):
        if not out:
            return f"The ratings do not clearly depart from {favoured[0]}, which has no rival here."
        return f"The ratings favour {favoured[0]} over {listed(out)}."
    if undecided := named.get("undecided"):
        more = f" They rule out {listed(out)}." if out else ""
        return f"With these ratings, the design cannot tell {listed(undecided)} apart.{more}"
    faults = {
        "not followed": "They do not clearly show the differences predicted by",
        "misses differences": "They differ between conditions in ways that are not predicted by",
        "far off": "They lie far from the predictions of",
        "ruled out": "They speak even more against",
    }
    reasons: Iterable[str] = (
        f"{fault} {listed(named[key])}." for key, fault in faults.items() if key in named
    )
    return " ".join(["The ratings favour no model.", *reasons])


def best_per_participant(
    data: pd.DataFrame, models: Sequence[str], *, by: str | None = None, points: int | None = None
) -> pd.DataFrame:
    """Fit the response model to each participant's own ratings.

    Returns
    -------
    DataFrame
        `participant`, `n`, `best`, `margin` (the `bic` by which the next model trails), and `bic_MODEL`
        for each model. Models that the person's ratings cannot tell apart are joined by `` = ``. `best` is
        missing for someone with fewer than four ratings, with the same score throughout, or whose scores no
        model accounts for.
    """
    steps = _steps(data, points)
    if by is not None:
        return within_levels(data, by, lambda rows: best_per_participant(rows, models, points=steps + 1))
    if "participant" not in data:
        raise InputError("data", "has no column 'participant'")
    ratings = _comparable(data, models)
    people = ratings.codes("participant")
    sizes, order = np.bincount(people), np.argsort(people, kind="stable")
    starts = np.cumsum(sizes) - sizes
    best = np.full(sizes.size, None, dtype=object)
    margin = np.full(sizes.size, np.nan)
    bic = np.full((sizes.size, len(ratings.models)), np.nan)
    names = np.array(ratings.models)
    for size in np.unique(sizes[sizes >= likelihood.MIN_RATINGS]) if ratings.models else ():
        who = np.flatnonzero(sizes == size)
        rows = order[starts[who, None] + np.arange(size)]
        varied = np.ptp(ratings.scores[rows], axis=1) > 0
        who, rows = who[varied], rows[varied]
        predictions = ratings.predictions[:, rows].swapaxes(0, 1)
        fit = likelihood.fit(ratings.scores[rows], predictions, steps=steps, priors=ONE_PERSON)
        bic[who] = fit.bic
        standing = Verdict.of(fit, ONE_PERSON).standing
        best[who] = [" = ".join(names[own]) or None for own in standing]
        lead = np.where(standing, np.inf, fit.bic).min(axis=1) - fit.bic.min(axis=1)
        margin[who] = np.where(standing.any(axis=1) & np.isfinite(lead), lead, np.nan)
    found = dict(zip(ratings.models, bic.T, strict=True))
    return pd.DataFrame(
        {
            "participant": ratings.frame["participant"].unique(),
            "n": sizes,
            "best": pd.Series(best, dtype="str"),
            "margin": margin,
            **{f"bic_{name}": found.get(name, np.nan) for name in models},
        }
    )


def _steps(data: pd.DataFrame, points: int | None) -> int:
    if points is not None and points < 2:
        raise InputError("points", f"must be at least 2, not {points}")
    return points - 1 if points else likelihood.steps_of(finite("score", data.get("score", [])))


def _comparable(data: pd.DataFrame, models: Sequence[str]) -> Ratings:
    data = on_score_scale(data, models)
    elsewhere = {name for name in models if (np.abs(finite(name, data[name]) - 0.5) > REACH).any()}
    return Ratings.of(data, [name for name in models if name not in elsewhere])
