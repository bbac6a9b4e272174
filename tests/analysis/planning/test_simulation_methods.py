from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from causelab.analysis.models.checks import InputError
from causelab.analysis.planning import recovery
from causelab.analysis.planning.calibration import calibrate, person_correlation
from causelab.analysis.planning.experiments import Ratings, simulate
from causelab.analysis.planning.power import smallest_sample
from causelab.analysis.planning.search import best_designs, separation
from causelab.analysis.response import TYPICAL, ResponseModel
from causelab.analysis.scoring import likelihood


def scores_of(predictions, response=TYPICAL, steps=10, people=None, experiments=1):
    predictions = np.asarray(predictions, dtype=float)
    people = np.arange(predictions.size) if people is None else people
    ratings = [Ratings(people, predictions, response, steps)]
    return np.vstack(list(simulate(ratings, experiments, np.random.default_rng(1))))


@given(st.floats(0, 1), st.floats(0, 2), st.floats(0.02, 0.6), st.sampled_from([1, 6, 10, 100, 5000]))
def test_the_exact_moments_are_those_of_simulated_scores(prediction, slope, sd, steps):
    response = ResponseModel(slope=slope, sd=sd)
    scores = scores_of([prediction] * 40_000, response, steps)
    assert np.allclose(scores * steps, np.rint(scores * steps))
    assert scores.min() >= 0
    assert scores.max() <= 1
    mean, spread = response.moments(prediction, steps)
    assert (scores.mean(), scores.var()) == pytest.approx((mean, spread**2), abs=0.01)


def test_calibration_finds_the_model_behind_scores_that_a_ceiling_has_cut():
    truth, predictions = ResponseModel(0.65, 1.1, 0.3), np.linspace(0, 1, 5)
    scores = scores_of(predictions, truth, experiments=20_000)
    found = calibrate(predictions, scores.mean(axis=0), scores.std(axis=0), 20_000, 10)
    fitted = found.response
    assert (fitted.middle, fitted.slope, fitted.sd) == pytest.approx((0.65, 1.1, 0.3), abs=0.015)
    assert found.fit_p > 0.01


def test_calibration_notices_means_that_no_line_fits():
    assert calibrate([0, 0.5, 1], [0.2, 0.8, 0.6], 0.2, 40, 10).fit_p < 1e-6


def test_predictions_that_hardly_differ_give_no_wild_slope():
    found = calibrate([0.9998, 0.9999, 1], [0.82, 0.84, 0.86], np.nan, 30, 100).response
    assert (found.slope, found.sd) == pytest.approx((TYPICAL.slope, TYPICAL.sd), abs=0.02)


@pytest.mark.parametrize("wrong", [{"sd": 0}, {"slope": -1}, {"correlation": 1}, {"sd": float("nan")}])
def test_an_impossible_response_model_is_refused(wrong):
    with pytest.raises(InputError, match=next(iter(wrong))):
        ResponseModel(**wrong)


def test_one_persons_ratings_correlate_as_assumed():
    people, conditions = np.divmod(np.arange(12_000), 4)
    [scores] = scores_of(0.4 + conditions / 20, ResponseModel(sd=0.1, correlation=0.6), 1000, people)
    assert np.corrcoef(scores[::4], scores[3::4])[0, 1] == pytest.approx(0.6, abs=0.04)
    assert person_correlation(scores, conditions, people) == pytest.approx(0.6, abs=0.03)
    assert person_correlation(scores, conditions, np.arange(scores.size)) is None


@given(st.integers(1, 500), st.integers(1, 40), st.integers(1, 400))
def test_the_smallest_sample_is_the_first_that_a_scan_finds(enough, step, most):
    scanned = next((n for n in range(step, most + 1, step) if n >= enough), None)
    assert smallest_sample(lambda n: float(n >= enough), 0.9, step, most) == scanned


def test_models_that_the_ratings_cannot_tell_apart_share_their_wins_and_neither_is_named():
    first = np.tile([0.1, 0.5, 0.9], 20)
    models = np.array([first, 0.05 + 0.9 * first, first[::-1]])
    wins, named = recovery.outcomes([scores_of(first, experiments=50)], models, np.arange(60), 10)
    assert (wins.tolist(), named.tolist()) == ([0.5, 0.5, 0], [0, 0, 0])


@pytest.mark.parametrize(("people", "fewest", "most"), [(90, 200, 300), (9, 1000, 2000)])
def test_recovery_stops_early_only_where_the_outcome_is_clear(people, fewest, most):
    models = np.tile([[0.1, 0.5, 0.9], [0.5, 0.1, 0.9]], people // 3)
    batches = iter(np.split(scores_of(models[0], experiments=2000), 20))
    recovery.outcomes(batches, models, np.arange(people), 10, error=(0.25 / 2000) ** 0.5)
    assert fewest <= 2000 - 100 * len(list(batches)) <= most


@pytest.mark.parametrize("second", [[0.3, 0.2, 1, 0.1], [0.85, 0.9, 1, 0.95], [0.3, 0.5, 0.7, 0.55]])
def test_separation_is_about_the_mean_log_bayes_factor_per_rating(second):
    models = np.array([[0.1, 0.5, 0.9, 0.6], second])
    many = np.tile(models, 16)
    a, b = (likelihood.fit(scores_of(truth, experiments=400), many).bic.mean(axis=0) for truth in many)
    harder = min(a[1] - a[0], b[0] - b[1]) / 2 / 64
    assert separation(*models, TYPICAL, 10, 64) == pytest.approx(harder, rel=0.15, abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_what_trying_every_design_finds(seed):
    first, second = np.random.default_rng(seed).random((2, 18))
    every = np.array(list(combinations(range(1, 18), 3)))
    best = every[separation(first[every], second[every], TYPICAL, 10, 60).argmax()]
    first[0] = np.nan
    assert best_designs(first, second, 3, TYPICAL, 10, 60)[0].conditions == tuple(best)
