from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from causelab.analysis.inference import UntestableError, independence

FOLDER = Path(__file__).parent
DATA, EXPECTED = (pd.read_csv(FOLDER / name) for name in ("choices.csv", "choices_expected.csv"))


@pytest.mark.parametrize("row", list(EXPECTED.itertuples()))
def test_repeated_choices_get_the_test_of_rs_survey_package(row):
    test = independence(DATA["person"], DATA[row.factor], DATA[row.outcome])
    assert (test.f, test.df, test.df_error, test.p) == pytest.approx((row.f, row.df, row.df_error, row.p))


def test_single_choices_get_pearsons_test():
    table = pd.crosstab(DATA["kind"], DATA["choice"])
    test, expected = independence(DATA.index, DATA["kind"], DATA["choice"]), stats.chi2_contingency(table)
    assert (test.chi_square, test.df, test.p) == pytest.approx(
        (expected.statistic, expected.dof, expected.pvalue)
    )
    assert test.cramers_v == pytest.approx(stats.contingency.association(table))


@pytest.mark.parametrize("between", [True, False])
@pytest.mark.parametrize(("effect", "low", "high"), [(0, 0.025, 0.075), (1.5, 0.85, 1)])
def test_an_effect_is_found_and_peoples_own_leanings_are_not_taken_for_one(between, effect, low, high):
    rng, people = np.random.default_rng(1), np.repeat(np.arange(40), 6)
    levels = people % 2 if between else np.arange(people.size) % 2
    leanings = rng.normal(size=(600, 40))[:, people] + effect * levels + rng.normal(size=(600, people.size))
    found = [independence(people, levels, np.digitize(each, [-0.5, 1])).p < 0.05 for each in leanings]
    assert low < np.mean(found) <= high


def test_choices_that_do_not_vary_cannot_be_tested():
    with pytest.raises(UntestableError):
        independence([1, 2, 3, 4], "aabb", "xxxx")
