from collections import Counter

import numpy as np
import pytest

from causelab.analysis.models.learning import rescorla_wagner
from causelab.runs.events import EventError
from tests.support.own_study import RATING, asking, opened, problems
from tests.support.people import consent, script, send
from tests.support.studies import rows

WORDS = dict.fromkeys(["case", "cause_present", "cause_absent", "effect_present", "effect_absent"], "Word")
TABLE = {"treated_with": 108, "treated_without": 36, "control_with": 36, "control_without": 108}
RATED = RATING | {"models": ["delta_p", "rescorla_wagner"], "model_range": [-1, 1]}


def keys(times=3, **task):
    steps = {"learn": {"type": "task", "phase": "learning", "trials": 96}, "rate": asking(effect=RATED)}
    order = [{"times": times, "steps": ["learn", "rate"]}]
    return {"paradigm": "contingency", "task": TABLE | task, "words": WORDS, "steps": steps, "order": order}


@pytest.mark.parametrize("active", [False, True])
def test_each_rating_is_predicted_from_the_trials_that_this_person_had_seen_by_then(lab, active):
    study = opened(lab, **keys(active=active))
    token = consent(lab, study).token
    events = script(lab, token)
    send(lab, token, events[:150])
    assert send(lab, token, events[150:]).status == "completed"
    trials = rows(lab, study, "trials")
    assert all(t["guess_right"] == (t["guess"] == t["effect"]) and t["guess_ms"] for t in trials)
    assert all(t["choice"] == (t["cause"] if active else None) for t in trials)
    if not active:
        assert sorted(Counter((t["cause"], t["effect"]) for t in trials).values()) == [36, 36, 108, 108]
    for rating in rows(lab, study, "ratings"):
        seen, cause, context = trials[: 96 * rating["block"]], 0, 0
        for trial in seen:
            error = trial["effect"] - context - cause * trial["cause"]
            cause, context = cause + 0.2 * error * trial["cause"], context + 0.1 * error
        treated, control = (
            np.mean([t["effect"] for t in seen if t["cause"] == side]) for side in (True, False)
        )
        assert (rating["delta_p"], rating["rescorla_wagner"]) == pytest.approx((treated - control, cause))
    assert (len(seen), treated - control) == (288, pytest.approx(0.5, abs=0.15))


def test_rescorla_wagner_ends_at_delta_p_on_average_and_at_zero_without_a_contingency():
    rng = np.random.default_rng(0)
    cause = rng.random((2000, 400)) < 0.5
    for treated, control in [(0.75, 0.25), (0.75, 0.75), (0.2, 0.6)]:
        effect = rng.random(cause.shape) < np.where(cause, treated, control)
        assert rescorla_wagner(cause, effect).mean() == pytest.approx(treated - control, abs=0.015)


def test_a_browser_cannot_choose_where_the_plan_has(lab):
    token = consent(lab, opened(lab, **keys())).token
    first = script(lab, token)[1]
    with pytest.raises(EventError, match="takes a choice and a guess"):
        send(lab, token, [first | {"data": first["data"] | {"choice": True}}])


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (keys(2), "96 trials of the phase `learning` are never shown"),
        (keys(4), "No trial is left"),
        (keys(treated_with=400), "1 to 500"),
    ],
)
def test_a_table_that_the_steps_do_not_show_exactly_is_refused(given, said):
    assert said in " ".join(problems(**given))


def test_a_scale_that_runs_below_zero_must_say_where_a_signed_models_zero_is():
    own = keys()
    own["steps"]["rate"] = asking(effect=RATING | {"min": -100, "models": ["delta_p"]})
    (problem,) = problems(**own)
    assert "Add `model_range: [-1, 1]`" in problem
