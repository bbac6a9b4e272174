"""A study's `task` can set the inputs of a family that nothing shows."""

import pytest

from causelab.study.document import StudyError
from causelab.study.loading import load
from tests.support.studies import source


def predicted(name, cell=1, round_index=None, **task):
    return load(source(name, task=task)).predictions(cell, round_index)


@pytest.mark.parametrize("name", ["mouse-gene-2", "sea-devil"])
def test_the_prior_on_the_link_multiplies_its_odds(name):
    even, doubting = (predicted(name, **task)["p_link"] for task in ({}, {"prior_link": 0.1}))
    assert doubting / (1 - doubting) == pytest.approx(even / (1 - even) / 9)


def test_a_strong_prior_on_the_strength_decides_it():
    # 8 of 8 in both groups, with a cause that is all but certain and a background that is a coin.
    found = predicted("mouse-gene-2", prior_c=[1e6, 1], prior_a=[1e6, 1e6])
    assert found["bayesian_standard"] == pytest.approx(1, abs=1e-4)
    assert found["sisc"] / found["p_link"] == pytest.approx(0.5, abs=1e-4)


def test_days_can_have_weights_of_their_own():
    # Pair A has 4 against 2 effects on its first day.
    assert predicted("timed-tables", weights=[1, 0, 0, 0, 0])["rate_contrast"] == pytest.approx(2 / 6)


def test_alpha_and_base_rates_can_be_assumed_for_towers_that_never_fail():
    assert predicted("watchtower-2", assume={"alpha": 0.4, "b_a": 0.5})["generalized"] == pytest.approx(0.8)


def test_a_rival_that_is_never_there_or_far_too_late_takes_nothing():
    for assume in ({"b": [1, 0]}, {"onset": [0, 50_000]}):
        assert predicted("watchtower-watched", assume=assume)["timed"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "task", "message"),
    [
        ("timed-tables", {"weights": [1, 2]}, "each of the 5 days"),
        ("watchtower-many", {"assume": {"b": [1, 1]}}, "a number for each"),
        ("sea-devil", {"prior_link": 2}, "prior_link"),
    ],
)
def test_an_input_that_does_not_fit_is_named(name, task, message):
    with pytest.raises(StudyError, match=message):
        predicted(name, **task)
