import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from causelab.analysis.inference import (
    Layout,
    UntestableError,
    anova,
    apa,
    contrast,
    counterbalancing,
    describe,
    trends,
)

GROUPS = {"group": ["x", "y", "z"]}
X_MINUS_Y = [({"group": "x"}, 1), ({"group": "y"}, -1)]


def between(groups, levels="xyz"):
    return Layout.of({"participant": range(len(groups)), "group": groups}, {"group": list(levels)})


def repeated(people, levels="xyz"):
    rows = {"participant": np.repeat(range(people), len(levels)), "group": list(levels) * people}
    return Layout.of(rows, {"group": list(levels)})


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(2, 9), min_size=2, max_size=5), st.integers(0, 999))
def test_one_way_anova_agrees_with_scipy(sizes, seed):
    samples = [np.random.default_rng([seed, i]).normal(size=size) for i, size in enumerate(sizes)]
    [test] = anova(between(np.repeat(range(len(sizes)), sizes), range(len(sizes))), np.concatenate(samples))
    assert (test.f, test.p) == pytest.approx(tuple(stats.f_oneway(*samples)))


def test_repeated_measures_anova_agrees_with_statsmodels():
    from statsmodels.stats.anova import AnovaRM

    rows = pd.DataFrame({"participant": np.repeat(range(7), 3), "group": list("xyz") * 7})
    rows["score"] = np.random.default_rng(1).normal(size=21)
    [test] = anova(Layout.of(rows, GROUPS), rows.score)
    expected = AnovaRM(rows, "score", "participant", ["group"]).fit().anova_table.iloc[0]
    found = (test.f, test.df / test.epsilon, test.df_error / test.epsilon)
    assert found == pytest.approx(tuple(expected.iloc[:3]))


@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_a_contrast_of_two_groups_is_students_t_even_if_a_third_is_empty(alternative):
    x, y = [0.1, 0.5, 0.6], [0.4, 0.9, 0.7, 1.0]
    test = contrast(between("xxxyyyy"), x + y, X_MINUS_Y, alternative=alternative)
    expected = stats.ttest_ind(x, y, alternative=alternative)
    assert (test.t, test.p, test.df) == pytest.approx((expected.statistic, expected.pvalue, 5))
    assert test.interval == pytest.approx(tuple(stats.ttest_ind(x, y).confidence_interval()))
    assert test.r == pytest.approx(stats.pearsonr([1, 1, 1, 0, 0, 0, 0], x + y).statistic)


def test_a_contrast_within_participants_is_the_paired_t():
    scores = np.random.default_rng(2).normal(size=(8, 3))
    test = contrast(repeated(8), scores.ravel(), X_MINUS_Y)
    assert (test.t, test.p) == pytest.approx(tuple(stats.ttest_rel(scores[:, 0], scores[:, 1])))


def test_effect_sizes_match_a_worked_example():
    # The means are 2 and 6 and each SD is 1: the groups explain 24 of a sum of squares of 28.
    layout, scores = between("xxxyyy", "xy"), [1, 2, 3, 5, 6, 7]
    test = contrast(layout, scores, [({"group": "x"}, -3), ({"group": "y"}, 3)])
    assert (test.estimate, test.d) == pytest.approx((4, 4))
    assert anova(layout, scores)[0].partial_eta_squared == pytest.approx(24 / 28)
    assert apa.text(apa.terms(test)) == "t(4) = 4.90, p = .008, d = 4.00, r = .93"


@pytest.mark.parametrize("layout", [between("xyzxyzxxy"), repeated(3)])
def test_many_experiments_at_once_equal_each_alone(layout):
    scores = np.random.default_rng(3).normal(size=(4, 9))
    scores[2] = 0.5

    def p_values(values):
        return [test.p for test in anova(layout, values) + trends(layout, values, "group")]

    np.testing.assert_allclose(np.transpose(p_values(scores)), [p_values(row) for row in scores])


def test_a_participant_who_lacks_a_measure_is_left_out_and_counted():
    rows = {"participant": [1, 1, 2, 2, 3, 3, 4], "group": "xyxyxyx"}
    layout = Layout.of(rows, {"group": ["x", "y"]})
    [test] = anova(layout, [1, 2, 2, 5, 3, 4, 99])
    assert layout.incomplete == 1
    assert test.p == pytest.approx(stats.ttest_rel([1, 2, 3], [2, 5, 4]).pvalue)


@pytest.mark.parametrize(
    ("groups", "statement"),
    [("", "no ratings yet"), ("xxyy", "no ratings for group z"), ("xyz", "one participant in each group")],
)
def test_too_little_data_gives_a_plain_statement(groups, statement):
    with pytest.raises(UntestableError, match=statement):
        anova(between(groups), range(len(groups)))


def test_one_participant_gives_a_plain_statement():
    with pytest.raises(UntestableError, match="only one participant, so"):
        trends(repeated(1), [1, 2, 4], "group")


@pytest.mark.parametrize("scores", [[0] * 6, [0.5] * 6, [0.3, 1 - 0.7, 0.9, 0.9, 0.1, 1 - 0.9]])
def test_no_variance_but_rounding_error_is_not_tested(scores):
    layout = between("xxyyzz")
    for test in [*anova(layout, scores), contrast(layout, scores, X_MINUS_Y)]:
        assert apa.text(apa.terms(test)) == apa.NO_VARIANCE


def test_people_who_differ_only_by_a_constant_leave_no_error_within():
    [test] = anova(repeated(3), np.add.outer([0.1, 0.2, 0.7], [0, 0.1, 0.3]).ravel())
    assert np.isnan(test.p)


def test_the_check_sees_a_reversed_scale_that_leaves_the_overall_mean_alone():
    rows = {"participant": range(8), "group": "xxxxyyyy", "side": "llrrllrr"}
    scores = [0.1, 0.2, 0.9, 0.8, 0.9, 0.8, 0.1, 0.2]
    assert counterbalancing(rows, scores, GROUPS, "side").p < 0.001


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: between("xq"), "group has no level 'q'"),
        (lambda: anova(between("xy"), [1]), "one value for each of the 2 rows"),
        (lambda: anova(between("xy"), [1, np.nan]), "scores must be finite"),
        (lambda: contrast(between("xy"), [1, 2], [({"group": "x"}, 1)]), "weights must sum to 0"),
        (lambda: contrast(between("xy"), [1, 2], [({"grup": "x"}, 1)]), "not in the design"),
        (lambda: trends(between("xy"), [1, 2], "group", [1, 1, 2]), "3 different numbers"),
    ],
)
def test_impossible_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_interval_of_a_mean_comes_from_the_t_distribution():
    scores = [0.1, 0.4, 0.5, 0.9]
    assert describe(scores).interval == pytest.approx(
        tuple(stats.ttest_1samp(scores, 0).confidence_interval())
    )
    assert apa.interval(describe([0.5]).interval) == apa.interval(describe([]).interval) == ""
