"""All ratings here are simulated, except the published means of the second watchtower study."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from causelab.analysis.models import race
from causelab.analysis.scoring import fit_table, shared_rows


def study(people=60, within=False):
    rng = np.random.default_rng(1)
    who = np.arange(people * 4 if within else people) // (4 if within else 1)
    condition = np.arange(who.size) % 4 if within else rng.integers(0, 4, who.size)
    good = np.array([0.1, 0.4, 0.6, 0.9])[condition]
    score = 0.2 + 0.6 * good + rng.normal(0, 0.15, people)[who] + rng.normal(0, 0.1, who.size)
    rated = good + rng.normal(0, 0.1, who.size)
    return pd.DataFrame(
        {
            "participant": who,
            "condition": condition,
            "score": score,
            "good": good,
            "rated": rated,
            "flat": 0.7,
        }
    )


def test_the_published_means_of_watchtower_2_correlate_at_995():
    shapes = np.array([10, 17.77, 20, 22, 30])
    models = race.predict(1, 1, shape_c=shapes, scale_c=100, shape_a=shapes[::-1], scale_a=100)
    table = fit_table(pd.DataFrame({"score": [0.91, 0.69, 0.54, 0.37, 0.11], **models}), ["generalized"])
    assert table["r"].item() == pytest.approx(0.995, abs=5e-4)


@pytest.mark.parametrize("within", [False, True])
def test_measures_match_pandas_with_unequal_cells_and_predictions_that_vary(within):
    data = study(within=within).iloc[3:]
    row = fit_table(data, ["good", "rated"]).iloc[1]
    for suffix, frame in (("", data.groupby("condition").mean()), ("_individuals", data)):
        assert row["r" + suffix] == pytest.approx(frame["rated"].corr(frame["score"]))
        assert row["rmse" + suffix] == pytest.approx(((frame["rated"] - frame["score"]) ** 2).mean() ** 0.5)
    assert row["r_squared"] == pytest.approx(row["r"] ** 2)
    assert (row["n"], row["participants"], row["conditions"]) == (len(data), data["participant"].nunique(), 4)


def test_far_from_a_perfect_fit_intervals_match_scipys_stratified_bootstrap():
    data = study(800)

    def rmse(*groups, axis):
        means = np.stack([group.mean(axis=axis) for group in groups], axis=-1)
        return np.sqrt(((means - [0.1, 0.4, 0.6, 0.9]) ** 2).mean(axis=-1))

    groups = [rows["score"].to_numpy() for _, rows in data.groupby("condition")]
    expected = stats.bootstrap(groups, rmse, method="percentile", rng=1).confidence_interval
    row = fit_table(data, ["good"], resamples=10_000).iloc[0]
    assert (row["rmse_low"], row["rmse_high"]) == pytest.approx(expected, abs=0.002)


def test_intervals_resample_whole_participants_so_repeating_their_rows_adds_no_certainty():
    data = study(within=True)
    once, often = (fit_table(pd.concat([data] * times), ["good"]).iloc[0] for times in (1, 5))
    assert once["r_individuals_low"] < once["r_individuals"] < once["r_individuals_high"]
    assert often["r_individuals_low"] == pytest.approx(once["r_individuals_low"])


def test_the_seed_fixes_the_intervals():
    first, again, other = (fit_table(study(), ["good"], seed=seed)["r_low"].item() for seed in (1, 1, 2))
    assert first == again != other


def test_a_constant_prediction_has_an_rmse_and_no_r():
    data = study()
    data.loc[::2, "flat"] = 0.1 * 7  # differs from 0.7 in the last digit
    row = fit_table(data, ["flat"]).iloc[0]
    assert row["rmse_low"] < row["rmse"] < row["rmse_high"]
    assert row[["r", "r_squared", "r_low", "r_individuals"]].isna().all()


def test_models_share_their_rows_but_one_that_predicts_nothing_costs_none():
    data = study().assign(never=np.nan)
    data.loc[:4, "rated"] = data.loc[10, "score"] = np.nan
    models = ["good", "never", "rated"]
    assert fit_table(data, models)["n"].tolist() == [54, 0, 54]
    assert len(shared_rows(data, models)) == 54


def test_questions_are_fitted_apart_or_not_at_all():
    data = study().assign(question=["general", "singular"] * 30)
    with pytest.raises(ValueError, match="several questions"):
        fit_table(data, ["good"])
    table = fit_table(data, ["good"], by="question")
    assert table["question"].tolist() == ["general", "singular"]
    assert table["r"][1] == fit_table(data.iloc[1::2], ["good"])["r"].item()


@pytest.mark.parametrize("rows", [0, 1, 2])
def test_too_few_ratings_give_missing_values(rows):
    table = fit_table(study(within=True).iloc[:rows], ["good", "flat"])
    assert table["n"].tolist() == [rows, rows]
    assert table["rmse_low"].isna().all()
    assert table["rmse"].notna().all() == (rows > 0)


def test_a_missing_column_is_named():
    with pytest.raises(ValueError, match="no column 'other'"):
        fit_table(study(), ["other"])


def test_conditions_cross_and_a_factor_that_they_lack_is_not_averaged_over():
    data = study(within=True).rename(columns={"condition": "table"}).assign(condition="all")
    with pytest.raises(ValueError, match="must name every factor"):
        fit_table(data, ["good"])
    crossed = fit_table(
        data.assign(condition=data["participant"] % 2), ["good"], conditions=["condition", "table"]
    )
    assert crossed["conditions"].item() == 8


def test_on_its_own_rows_a_model_loses_nothing_to_anothers_gaps():
    data = study()
    data["gappy"] = data["good"].mask(data["condition"] == 0)
    table = fit_table(data, ["gappy", "good"], own_rows=True)
    assert table["conditions"].tolist() == [3, 4]
    assert table["r"][1] == fit_table(data, ["good"])["r"].item()
