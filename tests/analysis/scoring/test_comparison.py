"""All ratings here are simulated."""

import numpy as np
import pandas as pd
import pytest

from causelab.analysis.response import TYPICAL, ResponseModel
from causelab.analysis.scoring import best_per_participant, compare, conclusion, likelihood
from causelab.analysis.scoring.verdict import Verdict


@pytest.fixture
def data():
    rng = np.random.default_rng(2)
    who = np.repeat(np.arange(30), 10)
    frame = pd.DataFrame({"participant": who, "a": rng.random(300), "b": rng.random(300), "flat": 1.0})
    noise = rng.normal(0, 0.06, 30)[who] + rng.normal(0, 0.04, 300)
    return frame.assign(score=0.25 + 0.5 * frame["a"] + noise).sample(280, random_state=1)


def scores_of(beliefs, each, response=TYPICAL, experiments=1):
    offsets, noise = np.random.default_rng(0).standard_normal((2, experiments, len(beliefs) * each))
    return response.scores(np.tile(beliefs, each), offsets, noise, 100)


def between(truth, each, response=TYPICAL, **models):
    columns = {name: np.tile(values, each) for name, values in models.items()}
    return compare(pd.DataFrame({"score": scores_of(truth, each, response)[0], **columns}), list(models))


def test_the_true_model_is_favoured_and_its_line_is_printed(data):
    table = compare(data, ["a", "b"])
    assert conclusion(table) == "The ratings favour a over b."
    fitted = table.loc[0, ["intercept", "middle", "slope", "sigma", "participant_sd"]].tolist()
    assert fitted == pytest.approx([0.25, 0.5, 0.5, 0.04, 0.06], abs=0.025)
    assert table["parameters"].tolist() == [4, 4]


@pytest.mark.parametrize("each", [30, 3000])
def test_a_model_does_not_win_by_magnifying_differences_that_it_barely_predicts(each):
    table = between([1, 0.65, 0.45], each, true=[1, 0.65, 0.45], faint=[1, 0.968, 0.95])
    assert table["verdict"].tolist() == ["favoured", "ruled out"]
    assert table["slope"].max() <= 2


def test_a_model_that_varies_in_the_fourth_digit_ties_with_a_constant_one():
    table = between([1, 1, 0.9998], 30, p_link=[1, 1, 0.9998], power=[1, 1, 1], delta_p=[1, 2 / 3, 0.5])
    assert table["weight"].tolist() == pytest.approx([0.5, 0.5, 0], abs=0.01)
    assert "the design cannot tell p_link and power apart. They rule out delta_p." in conclusion(table)


def test_with_two_conditions_the_model_that_is_near_the_ratings_wins():
    assert between([0.2, 0.8], 28, near=[0.2, 0.8], far=[0.75, 1])["verdict"].tolist() == [
        "favoured",
        "ruled out",
    ]


def test_the_least_bad_of_bad_models_is_not_favoured():
    reversed_ = between([0, 1], 100, weak=[0.7, 0.3], strong=[1, 0])
    assert conclusion(reversed_).startswith("The ratings favour no model. They do not clearly show")
    steep = between([0, 1], 2000, ResponseModel(slope=0.6), faint=[0.45, 0.55], flat=[0.5, 0.5])
    assert steep["verdict"].tolist() == ["far off", "ruled out"]


@pytest.mark.parametrize("each", [10, 100, 1000])
def test_no_model_is_favoured_for_an_effect_that_is_absent(each):
    models = np.tile([[0.1, 0.5, 0.9], [0.35, 0.65, 0.5], [1, 0, 0]], each)
    fit = likelihood.fit(scores_of([0.5] * 3, each, experiments=300), models)
    assert Verdict.of(fit).favoured.any(axis=1).mean() < 0.05


def test_log_odds_are_not_compared_and_cost_the_others_no_rows(data):
    table = compare(data.assign(support=(10 * data["a"]).mask(data["a"] < 0.2)), ["support", "a"])
    assert (table["n"].tolist(), table["weight"].fillna(-1).tolist()) == ([0, 280], [-1, 1])


def test_the_scales_points_are_found_or_given(data):
    coarse = data.assign(score=data["score"].round(1))
    found, given, other = (compare(coarse, ["a"], points=n)["bic"].item() for n in (None, 11, 101))
    assert found == given != other


def test_too_few_or_identical_scores_give_missing_values(data):
    for rows in (data.iloc[:0], data.iloc[:3], data.assign(score=0.5)):
        assert compare(rows, ["a", "b"])["weight"].isna().tolist() == [True, True]
        assert "cannot be compared" in conclusion(compare(rows, ["a", "b"]))
        assert best_per_participant(rows, ["a", "b"])["best"].isna().all()


def test_a_perfect_fit_stays_finite(data):
    assert compare(data.assign(score=data["a"]), ["a", "b"])["weight"].tolist() == pytest.approx([1, 0])


def test_each_participants_own_model_is_recovered(data):
    noise = data["score"] - 0.5 * data["a"]
    data["score"] = noise + 0.5 * data["a"].where(data["participant"] % 2 == 0, data["b"])
    table = best_per_participant(data.assign(twin=0.1 + 0.8 * data["b"]), ["a", "b", "twin", "flat"])
    assert dict(zip(table["participant"], table["best"], strict=True)) == {
        who: "b = twin" if who % 2 else "a" for who in range(30)
    }
    assert (table["margin"] > 5.99).all()


def test_someone_who_runs_against_every_model_has_no_best(data):
    assert best_per_participant(data.assign(score=1 - data["a"]), ["a"])["best"].isna().all()
