"""Many causes, a timed effect and seen mechanisms: against the two-cause equation, and races that are run."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from causelab.analysis.models import causes, mechanisms, race
from causelab.analysis.models.checks import InputError
from causelab.analysis.models.mechanisms import Paths

RACES = 300_000
SHARES = st.floats(0.02, 1)
SCALES = st.floats(20, 500)
ONSETS = st.just(0.0) | st.floats(-2000, 2000)


def several(values, count=2):
    return st.lists(values, min_size=count, max_size=count)


def two_causes(w, shape, scale, b=(1, 1), onset=(0, 0)):
    timing = {"shape_c": shape[0], "scale_c": scale[0], "shape_a": shape[1], "scale_a": scale[1]}
    return race.predict(*w, b_c=b[0], b_a=b[1], onset_gap=onset[1] - onset[0], **timing)


def run(w, gamma_shape, gamma_scale, b=1, onset=0):
    """The winner and the time of each race in which the effect came."""
    rng, size = np.random.default_rng(1), (RACES, len(w))
    acts = (rng.random(size) < b) & (rng.random(size) < w)
    times = np.where(acts, rng.gamma(gamma_shape, gamma_scale, size) + onset, np.inf)[acts.any(axis=1)]
    return times.argmin(axis=1), times.min(axis=1)


def about(hits):
    """A share of simulated races, give or take four standard errors."""
    return pytest.approx(hits.mean(), abs=4 * hits.std() / np.sqrt(hits.size) + 1e-4)


@settings(max_examples=60)
@given(several(SHARES), several(st.floats(0.5, 2000)), several(SCALES), several(SHARES), several(ONSETS))
def test_the_many_cause_model_is_the_generalized_equation_for_two_causes(w, shape, scale, b, onset):
    many, two = causes.predict(w, shape, scale, b=b, onset=onset), two_causes(w, shape, scale, b, onset)
    for name in ("generalized", "standard", "alone"):
        assert many[name] == pytest.approx(two[name], abs=1e-7)
    assert many["strongest_rival"] == pytest.approx(two["generalized"])


@settings(max_examples=25)
@given(several(SHARES), several(st.floats(1, 60)), several(SCALES), several(SHARES), several(ONSETS))
def test_the_timed_model_averaged_over_time_is_the_generalized_equation(w, shape, scale, b, onset):
    # Each cause's arrivals, as its own quantiles, count where the other has not yet acted.
    levels, s = (np.arange(4000) + 0.5) / 4000, np.multiply(w, b)
    arrival = [stats.gamma(shape[i], onset[i], scale[i]) for i in (0, 1)]
    times = np.concatenate([each.ppf(levels) for each in arrival])
    weights = np.concatenate(
        [s[i] * (1 - s[1 - i] * arrival[1 - i].cdf(times.reshape(2, -1)[i])) for i in (0, 1)]
    )
    timed = causes.predict(w, shape, scale, b=b, onset=onset, effect_time=times)["timed"]
    expected = two_causes(w, shape, scale, b, onset)["generalized"]
    assert np.average(timed[weights > 0], weights=weights[weights > 0]) == pytest.approx(expected, abs=5e-4)


@settings(max_examples=25)
@given(several(SHARES, 4), several(st.floats(0.5, 200), 4), several(SCALES, 4), several(ONSETS, 4))
def test_the_shares_of_all_causes_sum_to_one(w, shape, scale, onset):
    w, shape, scale, onset = ([np.roll(each, i) for i in range(4)] for each in (w, shape, scale, onset))
    assert causes.predict(w, shape, scale, onset=onset)["generalized"].sum() == pytest.approx(1, abs=1e-7)


CASES = {
    "four causes": {"w": [0.7, 0.4, 0.9, 0.5], "gamma_shape": [20, 10, 24, 3], "onset": [0, 600, -300, 900]},
    "background": {"w": [0.75, 0.67], "gamma_shape": [14, 1], "gamma_scale": [100, 1700]},
    "only the effect": {"w": [0.9, 0.8], "gamma_shape": [22, 17], "b": [0.75, 0.25]},
}


@pytest.mark.parametrize("case", CASES)
def test_predictions_match_simulated_races_overall_and_at_each_time(case):
    given = {"gamma_scale": 100} | CASES[case]
    winner, time = run(**given)
    assert causes.predict(**given)["generalized"] == about(winner == 0)
    for middle in np.quantile(time, [0.2, 0.5, 0.8]):
        near = np.abs(time - middle) < 15
        assert causes.predict(**given, effect_time=middle)["timed"] == about(winner[near] == 0)


def test_the_times_that_stand_for_the_effect_are_quantiles_of_simulated_races():
    _, time = run(**CASES["background"])
    for place, value in enumerate(causes.quantiles(**CASES["background"], n=5)):
        assert (place + 0.5) / 5 == about(time < value)


def test_three_causes_match_adaptive_quadrature():
    def first(t):
        return stats.gamma.pdf(t, 6) * (1 - 0.5 * stats.gamma.cdf(t, 1, 2)) * stats.gamma.sf(t, 900, 0, 0.01)

    area, _ = integrate.quad(first, 0, 15, points=[2, 8, 9, 10], epsabs=1e-12)
    found = causes.predict([0.8, 0.5, 1], [6, 1, 900], [1, 1, 0.01], onset=[0, 2, 0])
    assert found["generalized"] == pytest.approx(0.8 * area, abs=1e-9)


def test_the_rival_models_ignore_further_causes_timing_or_preemption():
    found = causes.predict([0.5, 0.5, 0.5, 0], [1, 1, 1, 1], [1, 1, 2, 1], effect_time=2)
    assert found["strongest_rival"] == pytest.approx(0.5)
    assert found["equal_shares"] == pytest.approx(1 / 3)
    assert found["delay_fit"] == pytest.approx(np.exp(-2) / (2 * np.exp(-2) + np.exp(-1) / 2))


def test_a_time_at_which_nothing_can_act_and_a_missing_input_predict_nothing():
    timed = causes.predict([1, 1], 10, 100, onset=[0, 500], effect_time=[-1, 400, np.nan])["timed"]
    np.testing.assert_equal(timed, [np.nan, 1, np.nan])
    assert np.isnan(list(causes.predict([0.5, 0.5, np.nan], 10, 100, effect_time=900).values())).all()


@pytest.mark.parametrize(
    ("w", "shape", "message"),
    [
        ([1], 10, "must list 2 to 20 causes"),
        ([1, 1], 0.01, "must be 0.05 or more"),
        ([1, 1, 1], [10, 20], "gamma_shape needs a value for each of the 3"),
    ],
)
def test_causes_that_cannot_be_computed_are_refused(w, shape, message):
    with pytest.raises(InputError, match=message):
        causes.predict(w, shape, 100)


@pytest.mark.parametrize("possible", [[1, 1, 1], [1, 0, 0], [0, 1, 1], [0, 0, 1]])
def test_the_mechanism_model_matches_simulated_races_that_agree_with_what_was_seen(possible):
    target = Paths([0.3, 0.7], [0.9, 0.5], [12, 25], 100)
    rival = Paths([0.5, 0.3, 0.2], [0.6, 1, 0], [10, 30, 1], 100, possible)
    rng, times = np.random.default_rng(2), []
    for paths in (target, rival):
        taken = rng.choice(len(paths.share), RACES, p=paths.share)
        acts = rng.random(RACES) < np.take(paths.w, taken)
        times.append(np.where(acts, rng.gamma(np.take(paths.shape, taken), 100), np.inf))
    kept = np.take(possible, taken).astype(bool) & np.isfinite(np.minimum(*times))
    assert mechanisms.predict(target, rival, onset_gap=300)["mechanism"] == about(
        (times[0] < times[1] + 300)[kept]
    )


def test_only_the_full_mechanism_model_takes_the_latency_of_the_path_seen():
    routes = Paths([1, 1], 1, [10, 300], 100)
    found = mechanisms.predict(routes, routes._replace(possible=[1, 0]))
    assert found == pytest.approx(
        {"mechanism": 0.25, "mechanism_strength": 0.5, "mechanism_standard": 1, "mechanism_blind": 0.5}
    )
    with pytest.raises(InputError, match=r"alternative\.share must be above 0"):
        mechanisms.predict(routes, routes._replace(possible=0))
