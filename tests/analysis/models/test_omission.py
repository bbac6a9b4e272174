import math

import pytest

from causelab.analysis.models.checks import InputError
from causelab.analysis.models.marble_physics import Stage
from causelab.analysis.models.omission import OFF_COURSE, ON_COURSE, gate_rate, predict


@pytest.mark.parametrize("version", [2017, 2021])
def test_a_player_without_noise_always_changes_the_outcome(version):
    assert (gate_rate(ON_COURSE, 0, version), gate_rate(OFF_COURSE, 0, version)) == (0, 1)


def test_gate_rates_are_near_those_that_the_authors_sampled():
    # Rounded from the simulations of Stephan, Willemsen and Gerstenberg, each of at most 1,000 shots.
    assert gate_rate(ON_COURSE, 0.04, 2021) == pytest.approx(0.19, abs=0.04)
    assert gate_rate(OFF_COURSE, 0.04, 2021) == pytest.approx(0.52, abs=0.04)
    assert gate_rate(OFF_COURSE, 0.4, 2021) == pytest.approx(0.22, abs=0.04)


def test_the_predictions_are_those_that_the_paper_describes():
    through, missed = (
        [predict(stage, noise, 0.04)["simulation"] for noise in (None, 0.1, 0.02)]
        for stage in (ON_COURSE, OFF_COURSE)
    )
    # With no expectation, a hit marble is as likely to miss the gate as to pass it.
    assert through[0] == pytest.approx(0.5, abs=0.03)
    assert all(easy > hard for easy, hard in zip(through, missed, strict=True))
    assert (through, missed) == (sorted(through), sorted(missed))


def test_the_blind_model_ignores_expectations():
    expecting, not_expecting = predict(OFF_COURSE, 0.02, 0.04), predict(OFF_COURSE, None, 0.4)
    assert expecting["simulation_blind"] == not_expecting["simulation_blind"] == not_expecting["simulation"]


def test_a_rate_is_missing_where_no_shot_can_hit():
    assert math.isnan(gate_rate(Stage((750, 300), (-200, 0), striker=None), 0.1, 2017))


def test_negative_noise_is_refused():
    with pytest.raises(InputError, match="noise must be 0 or more"):
        gate_rate(ON_COURSE, -0.1, 2017)
