"""From a study file's analyses to their tests, on ratings made here."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from causelab.results.planned import run_analyses
from causelab.study.document import StudyError
from causelab.study.loading import load
from tests.support.studies import source


def design_of(name, *analyses):
    return load(source(name, **({"analyses": list(analyses)} if analyses else {})))


def ratings_of(design, per_cell, questions=lambda levels: ["singular"]):
    rows = pd.DataFrame(
        {"participant": f"{cell.number}-{i}", "question": question, **cell.levels, **within}
        for cell in design.cells
        for i in range(per_cell)
        for within in design.rounds
        for question in questions(cell.levels)
    )
    return rows.assign(score=np.random.default_rng(0).random(len(rows)))


def test_the_published_means_of_watchtower_1_give_its_published_contrasts():
    design = design_of("watchtower-1")
    ratings = ratings_of(design, 3)
    for (scenario, cause), group in ratings.groupby(["scenario", "asked_about"]):
        mean, sd = design.study.published.means["singular"][f"{scenario}, {cause}"]
        ratings.loc[group.index, "score"] = mean + sd * stats.zscore(group.score, ddof=1)
    tests = [outcome.tests[0] for _, outcome in run_analyses(design, ratings)[:4]]
    assert [test.df for test in tests] == pytest.approx([376] * 4)
    # Means printed to two digits put a difference within .01, and so t within 0.19.
    assert [test.t for test in tests] == pytest.approx([9.9, 10.68, 3.56, 4.87], abs=0.19)


def test_simulated_experiments_reject_a_true_null_one_time_in_twenty():
    design = design_of("watchtower-4")
    ratings = ratings_of(design, 2, lambda levels: ["singular", "first_arrival"])
    scores = np.random.default_rng(1).normal(size=(4000, len(ratings)))
    tests = [test for _, outcome in run_analyses(design, ratings, scores) for test in outcome.tests]
    assert [test.effect for test in tests[:3]] == ["strength", "latency", "strength:latency"]
    assert [(test.p < 0.05).mean() for test in tests] == pytest.approx([0.05] * 9, abs=0.012)


def test_a_contrast_can_compare_two_questions_within_participants():
    weights = {"general": 1, "singular": -1}
    analysis = {"type": "contrast", "name": "Gap", "question": "general", "also": ["singular"]}
    design = design_of(
        "mouse-gene-1a", analysis | {"factors": ["question"], "weights": weights, "alternative": "greater"}
    )
    ratings = ratings_of(design, 4, lambda levels: weights)
    [(_, outcome)] = run_analyses(design, ratings)
    expected = stats.ttest_rel(ratings.score[::2], ratings.score[1::2], alternative="greater")
    assert outcome.tests[0].p == pytest.approx(expected.pvalue)


def test_a_level_at_which_the_question_is_never_asked_is_no_empty_cell():
    design = design_of("mouse-gene-2", {"type": "trend", "question": "singular", "factor": "table"})
    ratings = ratings_of(design, 5, lambda levels: [levels["query"]])
    [(_, outcome)] = run_analyses(design, ratings)
    slopes = ratings[ratings.question == "singular"].score.to_numpy().reshape(5, 14) @ (np.arange(14) - 6.5)
    assert outcome.tests[0].t == pytest.approx(stats.ttest_1samp(slopes, 0).statistic)


@pytest.mark.parametrize(
    ("analysis", "message"),
    [
        ({"type": "trend", "factor": "base_rate", "spacing": [0, 8, 8]}, "different number for each"),
        ({"type": "trend", "factor": "baserate"}, "Did you mean `base_rate`"),
        ({"type": "anova", "factors": ["question"]}, "no factor `question`"),
        ({"type": "anova", "factors": ["question"], "also": ["general"]}, "rating is listed twice"),
        (
            {"type": "contrast", "name": "x", "factors": ["base_rate"], "weights": {"zero": 0, "half": 0}},
            "positive and negative weights",
        ),
    ],
)
def test_an_impossible_analysis_is_refused_before_any_data_comes(analysis, message):
    with pytest.raises(StudyError, match=message):
        design_of("mouse-gene-1a", {"question": "general"} | analysis)
