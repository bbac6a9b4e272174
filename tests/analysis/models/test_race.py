import numpy as np
import pytest

from causelab.analysis.models import race

GAMMA = {"shape_c": 10, "scale_c": 100, "shape_a": 30, "scale_a": 100}


@pytest.mark.parametrize(
    "timing",
    [
        {"shape_c": 10, "scale_c": 100, "shape_a": 1, "scale_a": 1500},
        {"latency_c": 1000, "shape_a": 4, "scale_a": 300},
        {"shape_c": 4, "scale_c": 300, "latency_a": 1000},
    ],
)
def test_the_equations_match_a_simulated_race_with_unobserved_causes(timing):
    rng, n = np.random.default_rng(1), 200_000
    c, a = rng.random(n) < 0.6 * 0.8, rng.random(n) < 0.7 * 0.9
    t_c, t_a = (
        timing.get(f"latency_{x}") or rng.gamma(timing[f"shape_{x}"], timing[f"scale_{x}"], n) for x in "ca"
    )
    found = race.predict(w_c=0.8, w_a=0.9, b_c=0.6, b_a=0.7, onset_gap=-200, **timing)
    assert found["generalized"] == pytest.approx((c & ~(a & (t_a - 200 < t_c)))[c | a].mean(), abs=0.005)
    assert found["standard"] == pytest.approx(c[c | a].mean(), abs=0.005)
    assert found["alone"] == pytest.approx((c & ~a)[c | a].mean(), abs=0.005)


def test_expected_latency_sees_only_the_means_and_takes_a_tie_as_overdetermination():
    found = race.predict(1, 1, shape_c=[17.77, 20, 22], scale_c=100, shape_a=[22, 20, 17.77], scale_a=100)
    assert found["expected_latency"].tolist() == [1, 1, 0]


def test_the_onset_gap_decides_between_fixed_latencies():
    found = race.predict(1, 1, latency_c=800, latency_a=1600, onset_gap=[0, -800, -801])
    assert found["generalized"].tolist() == found["expected_latency"].tolist() == [1, 1, 0]


def test_without_timing_alpha_is_one():
    found = race.predict(0.5, 0.5)
    assert (found["alpha"], found["generalized"]) == (1, pytest.approx(1 / 3))
    assert np.isnan(found["expected_latency"])


def test_cases_may_differ_in_their_kind_of_timing():
    nan = np.nan
    found = race.predict(1, 1, latency_c=[2, nan, nan], latency_a=[1, nan, nan], alpha=[nan, 0.3, nan])
    assert found["generalized"] == pytest.approx([0, 0.7, nan], nan_ok=True)


def test_an_effect_that_no_cause_can_produce_has_no_answer():
    assert np.isnan(race.predict(0, 0)["standard"])


def test_every_column_has_the_broadcast_shape():
    found = race.predict([[0.2], [0.9]], 0.5, onset_gap=[0, 1, 2], **GAMMA)
    assert {column.shape for column in found.values()} == {(2, 3)}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"w_c": [0.5, 83]}, r"w_c must be between 0 and 1, not 83 \(at index 1\)"),
        ({"w_a": "strong"}, "w_a must be a number"),
        ({"w_c": [1, 1], "w_a": [1, 1, 1]}, "w_a has shape"),
        ({**GAMMA, "scale_a": 0}, "scale_a must be above 0"),
        ({**GAMMA, "scale_c": None}, "scale_c is missing"),
        ({**GAMMA, "onset_gap": np.inf}, "onset_gap must be finite"),
        ({**GAMMA, "latency_c": 5}, "latency_c cannot be given together"),
        ({**GAMMA, "alpha": 0.5}, "alpha disagrees"),
        ({"latency_c": 5}, "latency_a is missing"),
        ({"latency_c": -1, "latency_a": 1}, "latency_c must be 0 or more"),
        ({"onset_gap": 100}, "onset_gap needs"),
    ],
)
def test_an_impossible_input_is_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        race.predict(**{"w_c": 1, "w_a": 1, **arguments})
