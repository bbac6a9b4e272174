from random import Random

import pytest

from causelab.paradigms.towers.watchtower import Watchtower


def task(**changes):
    return Watchtower.model_validate({"target": {"shape": 17.77}, "other": {"shape": 22}} | changes)


@pytest.mark.parametrize(("rule", "alpha"), [("midpoint", 0.249), ("plotting", 0.213)])
def test_the_quantile_rule_sets_the_experienced_alpha(rule, alpha):
    assert task(quantiles=rule).predictions()["alpha_experienced"] == pytest.approx(alpha, abs=5e-4)


def test_personal_predictions_use_the_flights_as_shown_and_alpha_as_rated():
    weak = task(pigeons=4, target={"shape": 10, "strength": "2/4"}, other={"shape": 30, "strength": 0.5})
    shown = {"target": [900, 2000, None], "other": [1000, 3000]}
    rows = [{"arrived": True, "role": role, "shown_ms": ms} for role, times in shown.items() for ms in times]
    rows.append({"arrived": False, "role": "target", "shown_ms": 5000})
    assert weak.personal_predictions(rows, {"first_arrival": 0.8}) == pytest.approx(
        {
            "alpha_experienced": 1 / 4,
            "generalized_experienced": 0.5 * (1 - 0.5 / 4) / 0.75,
            "generalized_rated": 0.5 * (1 - 0.5 * 0.8) / 0.75,
        }
    )


def test_lost_pigeons_are_shuffled_among_those_that_arrive():
    weak = task(pigeons=24, target={"shape": 10, "strength": 0.5}, other={"shape": 30})
    places = {
        place
        for seed in range(20)
        for place, trial in enumerate(weak.trials("first_flights", Random(seed)))
        if not trial.row["arrived"]
    }
    assert places == set(range(24))
