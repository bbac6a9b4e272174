"""The paradigms for the open questions: what a person is shown is what the models are given."""

from collections import Counter
from random import Random

import pytest
from scipy import stats

from causelab.paradigms import paradigms

FAST, SLOW = {"shape": 10}, {"shape": 30}
TASKS = {
    "tower_watched": {"target": FAST | {"strength": 0.5}, "other": SLOW | {"strength": 0.5}}
    | {"pigeons": 4, "alarm_ms": 2000},
    "tower_unseen": {"target": FAST, "other": SLOW, "target_rate": "1/4", "other_rate": "3/4"},
    "tower_background": {"target": SLOW | {"strength": 0.75}, "pigeons": 12}
    | {"background": {"strength": "1/3", "scale_ms": 1500}},
    "tower_row": {"target": {"shape": 20}, "other": {"shape": 20}, "pigeons": 3},
    "tower_relay": {"short": FAST | {"pigeons": 4, "strength": 0.75}, "long": SLOW | {"pigeons": 2}}
    | {"pigeons": 8},
    "mouse_gene": {"treated": 4, "control": 4, "treated_with": 3, "control_with": 1, "test_number": 7},
}


def task(name, **changes):
    return paradigms()[name].model_validate(TASKS[name] | changes)


def test_a_watched_night_shows_the_delay_that_the_timed_model_is_given():
    watched = task("tower_watched")
    (night,) = watched.trials("night", Random(0))
    assert (night.show["sends"], night.show["arrival_ms"]) == ({"north": 500, "south": 500}, 2500)
    fast, slow = (stats.gamma.pdf(20, k) / (1 - stats.gamma.cdf(20, k) / 2) for k in (10, 30))
    assert watched.predictions()["timed"] == pytest.approx(fast / (fast + slow))


def test_nights_show_independent_towers_at_exactly_their_rates():
    nights = task("tower_unseen", target_tower="south").trials("nights", Random(0))
    quiet = Counter(tuple(night.show["quiet"]) for night in nights)
    assert quiet == {(): 3, ("south",): 9, ("north",): 1, ("north", "south"): 3}
    assert all(night.row["target_sends"] == ("south" not in night.show["quiet"]) for night in nights)


@pytest.mark.parametrize(("known", "belief", "marks"), [("alarm", 4 / 13, 2), ("both", 1, 0)])
def test_base_rates_count_only_while_the_senders_are_unknown(known, belief, marks):
    unseen = task("tower_unseen", known=known)
    assert unseen.predictions()["generalized"] == pytest.approx(belief, abs=1e-3)
    assert len(unseen.scene("test", []).get("marks", {})) == marks


def test_a_pigeon_adds_alarms_by_noisy_or_and_the_background_still_rings_early():
    background = task("tower_background")
    without, sent = (
        sorted(night.planned_ms for night in background.trials(phase, Random(0)) if night.row["arrived"])
        for phase in ("without", "with")
    )
    assert without == pytest.approx(stats.expon.ppf([1 / 8, 3 / 8, 5 / 8, 7 / 8], scale=1500), abs=0.05)
    assert len(sent) == 10
    assert sent[0] == pytest.approx(stats.expon.ppf(0.05 * (10 / 12) * 3, scale=1500), abs=0.05)


@pytest.mark.parametrize("towers", [2, 3, 4])
def test_like_towers_share_the_credit_and_each_is_watched_once(towers):
    row = task("tower_row", towers=towers, target_place="bottom")
    assert row.predictions()["generalized"] == pytest.approx(1 / towers)
    flights = [trial.row for phase in row.phases for trial in row.trials(phase, Random(0))]
    assert [flight["tower"] for flight in flights] == [f"tower_{n // 3 + 1}" for n in range(3 * towers)]
    assert {flight["tower"] for flight in flights if flight["role"] == "target"} == {f"tower_{towers}"}
    assert row.placeholder_values({name: name for name in row.words})["target_tower"] == f"tower_{towers}"


def test_the_post_that_lights_in_the_test_is_the_one_that_the_route_passed():
    relay = task("tower_relay", upper_route="long", log="short", first_tower="south")
    trials = relay.trials("first_flights", Random(0))
    seen = Counter((*list(t.show["sends"])[2:], t.row["route"], t.row["arrived"]) for t in trials)
    assert seen == {
        ("south_post_b", "short", True): 3,
        ("south_post_b", "short", False): 1,
        ("south_post_a", "long", True): 2,
        (None, False): 2,
    }
    assert relay.scene("test", [])["marks"] == {
        "north_post_a": "unknown",
        "north_post_b": "unknown",
        "south_post_a": "quiet",
        "south_post_b": "lit",
    }


@pytest.mark.parametrize(
    ("log_of", "log", "belief"), [("other", "neither", 1), ("target", "neither", 0), ("other", "unread", 0.5)]
)
def test_a_broken_mechanism_rules_its_tower_out(log_of, log, belief):
    assert task("tower_relay", log_of=log_of, log=log).predictions()["mechanism"] == pytest.approx(belief)


def test_a_larger_sample_of_mice_keeps_the_contingency_and_raises_belief_in_the_link():
    small, large = task("mouse_gene"), task("mouse_gene", times=9)
    (trial,) = large.trials("experiment", Random(0))
    assert {name: (sum(mice), len(mice)) for name, mice in trial.show.items()} == {
        "control": (9, 36),
        "treated": (27, 36),
    }
    assert trial.show["treated"][large.scene("test", [trial.show])["highlight"]]
    assert large.predictions()["power"] == pytest.approx(small.predictions()["power"])
    assert large.predictions()["p_link"] > 0.99 > small.predictions()["p_link"]


@pytest.mark.parametrize(
    ("name", "changes", "key"),
    [
        ("tower_watched", {"alarm_ms": 5000}, "alarm_ms"),
        ("tower_unseen", {"nights": 12}, "nights"),
        ("tower_background", {"target": SLOW | {"strength": "1/12"}}, "target.strength"),
        (
            "tower_background",
            {"target": {"shape": 1, "scale_ms": 1250}, "pigeons": 12},
            "background.scale_ms",
        ),
        ("tower_row", {"other": {"shape": 20, "strength": 0.5}}, "other.strength"),
        ("tower_relay", {"pigeons": 5}, "pigeons"),
        ("tower_relay", {"pigeons": 6, "log": "neither"}, "log"),
        ("tower_relay", {"post_ms": 900}, "post_ms"),
        ("tower_relay", {"lost_ms": 2000}, "lost_ms"),
        ("mouse_gene", {"times": 26}, "times"),
    ],
)
def test_a_task_that_cannot_be_shown_names_the_parameter_at_fault(name, changes, key):
    assert list(task(name).problems()) == []
    assert [problem.key for problem in task(name, **changes).problems()] == [key]


@pytest.mark.parametrize("key", ["fixed_ms", "onset_ms"])
def test_a_paradigm_whose_models_need_gamma_latencies_refuses_other_timing(key):
    with pytest.raises(ValueError, match=f"target.{key}\n  Extra inputs"):
        paradigms()["tower_row"](target={"shape": 10, key: 500}, other={"shape": 10})
