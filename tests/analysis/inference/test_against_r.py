"""Unequal cells, against base R. `expected.R` made both files."""

from pathlib import Path

import pandas as pd
import pytest

from causelab.analysis.inference import Layout, anova, contrast, counterbalancing, trends

ROWS = pd.read_csv(Path(__file__).with_name("scores.csv"))
EXPECTED = pd.read_csv(Path(__file__).with_name("expected.csv"))
BETWEEN = {"a": ["a1", "a2"], "b": ["b1", "b2", "b3"]}
WITHIN = {"time": [1, 2, 3, 4], "query": ["q1", "q2"]}


def assert_as_in_r(case, tests):
    expected = EXPECTED[EXPECTED.case == case].set_index("effect")
    assert sorted(test.effect for test in tests) == sorted(expected.index)
    for test in tests:
        row = expected.loc[test.effect]
        found = (test.f, test.df, test.df_error) if hasattr(test, "f") else (test.t, 1, test.df)
        assert (found[0], test.p) == pytest.approx((row.statistic, row.p), rel=1e-9)
        if pd.notna(row.df):
            assert found[1:] == pytest.approx((row.df, row.df_error))


def test_factorial_anova_uses_type_three_sums_of_squares():
    assert_as_in_r("between", anova(Layout.of(ROWS, BETWEEN), ROWS.score))


def test_mixed_anova_has_the_greenhouse_geisser_correction():
    rows = ROWS.sample(frac=1, random_state=1)
    assert_as_in_r("mixed", anova(Layout.of(rows, BETWEEN | WITHIN), rows.score))


def test_trends_weigh_cells_equally():
    assert_as_in_r("trend", trends(Layout.of(ROWS, BETWEEN), ROWS.score, "b"))


def test_trends_follow_unequal_spacing():
    assert_as_in_r("spaced", trends(Layout.of(ROWS, BETWEEN), ROWS.score, "b", [0, 8, 12]))


def test_trends_within_participants_use_their_own_error():
    assert_as_in_r("within trend", trends(Layout.of(ROWS, BETWEEN | WITHIN), ROWS.score, "time"))


def test_a_simple_effect_pools_the_error_over_all_cells():
    weights = [({"a": "a2", "b": "b1"}, 1), ({"a": "a1", "b": "b1"}, -1)]
    assert_as_in_r("simple", [contrast(Layout.of(ROWS, BETWEEN), ROWS.score, weights)])


def test_the_counterbalancing_check_compares_nested_models():
    assert_as_in_r("counterbalancing", [counterbalancing(ROWS, ROWS.score, BETWEEN | WITHIN, "side")])
