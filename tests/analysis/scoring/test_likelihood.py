"""The fit of the response model. All ratings are simulated, and `expected.R` writes R's fits of some."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from causelab.analysis.models.checks import InputError
from causelab.analysis.response import PRIORS, STEEPEST, Priors, ResponseModel
from causelab.analysis.scoring import likelihood

FOLDER = Path(__file__).parent
FLAT = Priors(*(prior._replace(sd=1000) for prior in PRIORS))


def scores_of(predictions, response, steps, people=None, experiments=1):
    rng = np.random.default_rng(4)
    people = np.arange(len(predictions)) if people is None else people
    offsets = rng.standard_normal((experiments, people.max() + 1))[:, people]
    return response.scores(predictions, offsets, rng.standard_normal(offsets.shape), steps)


@pytest.mark.parametrize("expected", pd.read_csv(FOLDER / "expected.csv").to_dict("records"))
def test_without_priors_the_fit_is_that_of_survreg_and_clmm(expected):
    ratings, steps = pd.read_csv(FOLDER / "ratings.csv"), expected["steps"]
    people = ratings["participant"] if expected["repeated"] else None
    fit = likelihood.fit(
        ratings[f"of_{steps}"] / steps, [ratings["prediction"]], participants=people, priors=FLAT
    )
    for name in ("intercept", "slope", "sigma", "participant_sd", "log_likelihood"):
        assert getattr(fit, name).item() == pytest.approx(expected[name], abs=2e-5, nan_ok=True), name


@pytest.mark.parametrize(
    "predictions",
    [[0.9, 0.6, 0.4], [1, 0.98, 0.95], [1, 1, 1], [0.1, 0.5, 0.9]],
    ids=["true", "near flat", "flat", "reversed"],
)
def test_the_evidence_is_the_likelihood_summed_over_a_grid_of_the_priors(predictions):
    scores = scores_of(np.tile([0.9, 0.6, 0.4], 20), ResponseModel(), 10)[0]
    x = np.tile(predictions, 20)
    edges = (np.linspace(0, 1, 101), STEEPEST * np.linspace(0, 1, 101) ** 2, np.linspace(-2.2, -0.5, 41))
    middle, slope, log_sd = np.ix_(*((own[1:] + own[:-1]) / 2 for own in edges))
    masses = np.ix_(
        *(np.diff(stats.norm.cdf(own, *prior)) for own, prior in zip(edges, PRIORS, strict=False))
    )
    total = sum(np.log(mass) for mass in masses) - np.log(masses[1].sum())
    for (score, prediction), count in Counter(zip(scores, x, strict=True)).items():
        low, high = score - 0.05 if score else -np.inf, score + 0.05 if score < 1 else np.inf
        belief = stats.norm(middle + slope * (prediction - 0.5), np.exp(log_sd))
        total = total + count * np.log(np.maximum(belief.cdf(high) - belief.cdf(low), 1e-300))
    assert likelihood.fit(scores, [x]).bic.item() == pytest.approx(-2 * special.logsumexp(total), abs=0.25)


def test_the_model_behind_scores_that_a_ceiling_has_cut_is_recovered():
    truth, x, people = (
        ResponseModel(0.7, 1.1, 0.3, 0.4),
        np.tile([0, 0.3, 0.8, 1], 3000),
        np.arange(12_000) // 4,
    )
    fit = likelihood.fit(scores_of(x, truth, 6, people)[0], [x], participants=people)
    found = np.concatenate([fit.middle, fit.slope, fit.sigma, fit.participant_sd])
    assert found == pytest.approx([0.7, 1.1, 0.3 * 0.6**0.5, 0.3 * 0.4**0.5], abs=0.015)


@pytest.mark.parametrize("correlation", [0, 0.3, 0.9])
@pytest.mark.parametrize("each", [1, 2, 12])
def test_the_quick_fit_of_model_recovery_gives_the_reports_differences(correlation, each):
    people = np.repeat(np.arange(30), each)[1:]
    models = np.random.default_rng(2).random((3, people.size))
    scores = scores_of(models[0], ResponseModel(correlation=correlation), 100, people, experiments=5)
    exact, quick = (
        likelihood.fit(scores, models, participants=people, accuracy=accuracy).bic
        for accuracy in (likelihood.EXACT, likelihood.QUICK)
    )
    assert quick - quick[:, :1] == pytest.approx(exact - exact[:, :1], abs=0.4, rel=0.02)


def test_experiments_fitted_together_get_their_own_fits():
    models = np.tile([[0.1, 0.5, 0.9], [0.9, 0.1, 0.5]], 40)
    scores = np.vstack([scores_of(truth, ResponseModel(), 4) for truth in models[[1, 0, 1]]])
    together = likelihood.fit(scores, models)
    assert together.best.argmax(axis=-1).tolist() == [1, 0, 1]
    assert together.bic[1] == pytest.approx(likelihood.fit(scores[1:2], models[None]).bic[0])


@given(st.data(), st.sampled_from([1, 2, 10, 100, 10_000]), st.integers(1, 4))
def test_any_ratings_give_a_finite_fit_with_a_slope_in_bounds(data, steps, each):
    size = data.draw(st.integers(4, 16))
    scores = np.array(data.draw(st.lists(st.integers(0, steps), min_size=size, max_size=size))) / steps
    x = data.draw(st.lists(st.floats(-1, 2), min_size=size, max_size=size))
    fit = likelihood.fit(scores, [x], steps=steps, participants=np.arange(size) // each)
    assert 0 <= fit.slope.item() <= STEEPEST
    assert -np.inf < fit.log_likelihood.item() < 1e-3
    assert -2 * fit.log_likelihood.item() < fit.bic.item() < np.inf


def test_one_stray_rating_among_very_many_alike_is_no_trouble():
    fit = likelihood.fit([0.5] * 50_000 + [1], [[0.5] * 50_001], steps=100)
    assert fit.middle.item() == pytest.approx(0.5, abs=0.005)
    assert np.isfinite(fit.bic).all()


def test_scores_off_the_scale_are_refused():
    with pytest.raises(InputError, match="between 0 and 1, not 7"):
        likelihood.fit([0, 1, 7, 1], [[0, 1, 0, 1]])
