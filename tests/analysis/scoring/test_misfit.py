import numpy as np
import pandas as pd
import pytest
from scipy import stats

from causelab.analysis.response import TYPICAL
from causelab.analysis.scoring import compare, misfit


def simulated(truth, people, rng, layout):
    """Scores, participants and conditions. In a mixed layout each person rates half of the conditions."""
    conditions = np.tile(np.arange(len(truth)), people)
    each = {"between": 1, "within": len(truth), "mixed": len(truth) // 2}[layout]
    who = np.arange(conditions.size) // each
    offsets, noise = rng.standard_normal((2, conditions.size))
    return TYPICAL.scores(np.array(truth)[conditions], offsets[who], noise, 10), who, conditions


@pytest.mark.parametrize("layout", ["between", "within", "mixed"])
def test_a_true_model_seldom_misses_and_a_blind_one_is_found_out(layout):
    rng, truth = np.random.default_rng(0), np.array([0.2, 0.4, 0.6, 0.8, 0.3, 0.7])
    found = []
    for _ in range(300):
        scores, who, conditions = simulated(truth, 25, rng, layout)
        models = np.array([truth, np.full(6, 0.5), [0, 1, 1, 0, 0, 0]])[:, conditions]
        level = simulated([0.5] * 6, 25, rng, layout)[0]
        found.append(
            [
                *misfit.misses_differences(scores, models, who, conditions),
                *misfit.misses_differences(level, models[1:2], who, conditions),
            ]
        )
    true, flat, unrelated, truly_flat = np.mean(found, axis=0)
    assert max(true, truly_flat) <= 0.025
    assert min(flat, unrelated) > 0.97


def test_with_two_equal_groups_it_is_the_t_test():
    rng, decided = np.random.default_rng(1), []
    for _ in range(200):
        scores, who, conditions = simulated([0.4, 0.65], 20, rng, "between")
        decided.append(stats.ttest_ind(scores[::2], scores[1::2]).pvalue < 0.01)
        assert misfit.misses_differences(scores, np.ones((1, 40)), who, conditions)[0] == decided[-1]
    assert 0.2 < np.mean(decided) < 0.8


def test_answers_at_the_predicted_ends_are_not_far_off():
    right = np.repeat([0.0, 1.0], 192)
    scores = np.where(np.arange(384) % 12, right, 0.5)
    table = compare(
        pd.DataFrame({"score": scores, "right": right, "blind": 1}), ["right", "blind"], points=11
    )
    assert table["slope"][0] > 1.8
    assert table["verdict"].tolist() == ["favoured", "ruled out"]
