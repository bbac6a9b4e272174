import math
from collections import Counter
from random import Random
from statistics import correlation

import pytest
from hypothesis import given
from hypothesis import strategies as st

from causelab.paradigms.free_operant import FreeOperant, Response
from causelab.paradigms.timed_tables import TimedTables
from causelab.study import catalog
from causelab.study.loading import load


@given(st.integers(), st.lists(st.integers(0, 8), min_size=5, max_size=5))
def test_a_table_has_each_days_crosses_and_at_most_one_a_row(seed, counts):
    (trial,) = TimedTables(treated=counts, control=[8] * 5).trials("records", Random(seed))
    assert Counter(trial.show["treated"]) == Counter({0: 40 - sum(counts), **dict(enumerate(counts, 1))})
    assert trial.row["treated_days"].split() == list(map(str, trial.show["treated"]))


def test_the_timed_tables_predict_the_published_means_in_the_right_direction():
    design = load(catalog.source("timed-tables"))
    rating, means = design.study.ratings["influence"], design.study.published.means["influence"]
    expected = [rating.expected_score(design.predictions(1, index)["rate_power"]) for index in range(18)]
    r = correlation(expected, [means[levels["pair"]][0] for levels in design.rounds])
    assert r == pytest.approx(math.sqrt(0.947), abs=5e-4)


def test_the_button_is_scored_on_the_intervals_that_the_person_met():
    task = FreeOperant(idle_s=4, pressed_s=1)
    # Left alone for 4.1 s, then flashes 0.9 s and 1.1 s after a press, and a press that came to nothing.
    met = [{"presses_ms": "5000 7000 9000", "effects_ms": "4100 5900 8100"}]
    assert task.personal_predictions(met, {}) == pytest.approx(
        {"rate_power": (8 - 4.9) / (9 - 4.9), "rate_contrast": (1 - 1 / 4.1) / (1 + 1 / 4.1)}
    )
    never_pressed = task.personal_predictions([{"presses_ms": "", "effects_ms": "4000"}], {})
    assert all(map(math.isnan, never_pressed.values()))


@given(st.integers(), st.sampled_from([1, 2, 4]), st.sampled_from([0.25, 1, 8]))
def test_a_simulated_person_meets_the_planned_delays(seed, idle, pressed):
    task = FreeOperant(idle_s=idle, pressed_s=pressed)
    response = task.simulate(task.trials("operate", Random(0))[0].row, Random(seed))
    met = task.personal_predictions([Response(**response).model_dump()], {})
    assert met | {"delta_p": 0} == pytest.approx(task.predictions(), abs=0.003)


@given(st.lists(st.lists(st.integers(0, 9_999_999), max_size=6), min_size=2, max_size=2))
def test_no_reported_times_can_break_the_predictions(times):
    row = dict(zip(Response.model_fields, (" ".join(map(str, each)) for each in times), strict=True))
    values = FreeOperant(idle_s=1, pressed_s=2).personal_predictions([row], {}).values()
    assert all(math.isnan(value) or -1 <= value <= 1 for value in values)
