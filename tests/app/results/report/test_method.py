"""The Method says what was shown."""

import json
import re
from itertools import combinations

import pytest

from causelab.results.report import build_report, standalone_html
from causelab.results.report.methods import paragraphs
from causelab.results.report.shown import Shown
from causelab.results.selection import select
from causelab.study import catalog
from causelab.study.loading import load
from causelab.study.plan import build_plan
from tests.support.studies import DOT, InMemory, draft, source


def procedure(name):
    design = load(catalog.source(name))
    return paragraphs(design, Shown(design), {})["Procedure"]


@pytest.mark.parametrize("name", catalog.names())
def test_no_two_conditions_of_a_built_in_study_read_the_same(name):
    shown = Shown(load(catalog.source(name)))
    labels = [condition.label for condition in shown.conditions]
    assert list(shown.by_condition) == labels or (labels, shown.by_condition) == (["all"], {})
    assert all(a != b for a, b in combinations(shown.by_condition.values(), 2))


@pytest.mark.parametrize(
    ("second", "quoted"),
    [
        ({"words": {"kingdom": "Westmere"}}, "kingdom of Westmere"),
        ({"words": {"north": "South Tower", "south": "North Tower"}}, "the South Tower and the North Tower"),
        ({"words": {"alarm": "Siren"}}, "alarm: Siren"),
        ({"words": {"kingdom": "![](b.svg)"}}, "[picture b.svg]"),
        ({"unlock_ms": 2000}, "unlock_ms: 2000"),
    ],
)
def test_conditions_that_differ_only_in_a_word_a_picture_or_a_delay_are_told_apart(second, quoted):
    factors = {"latency": None, "kind": {"a": {}, "b": second, "c": {}}}
    towers = {"target": {"shape": 10}, "other": {"shape": 20}}
    keys = {"factors": factors, "task": towers, "analyses": [], "target": 24, "published": None}
    design = load(source("watchtower-2", **keys), InMemory({"b.svg": DOT}))
    plans = [json.dumps(build_plan(design, cell, 0).shown) for cell in (1, 9, 17)]
    assert plans[0] == plans[2] != plans[1]
    told = Shown(design).by_condition
    assert list(told) == ["a; c", "b"]
    assert quoted in told["b"]


def test_conditions_that_differ_only_in_the_order_of_steps_are_told_apart():
    order = [
        {"when": {"first": "a"}, "steps": ["test", "control"]},
        {"when": {"first": "b"}, "steps": ["control", "test"]},
        "about_you",
    ]
    keys = {"factors": {"first": {"a": {}, "b": {}}}, "analyses": [], "published": None, "target": 64}
    told = Shown(
        load(source("watchtower-4", order=[*load(source("watchtower-4")).study.order[:7], *order], **keys))
    ).by_condition
    assert "“test”, “control”" in told["weak, fast, a"]
    assert "“control”, “test”" in told["weak, fast, b"]


def test_the_watchtower_method_has_the_test_case_the_notice_and_the_onsets():
    assert "both towers had sent a pigeon" in procedure("watchtower-2")
    assert "at the very same moment" in procedure("watchtower-2")
    assert "announced as lost 5,000 ms after" in procedure("watchtower-3")
    assert "10 onset trials" in procedure("watchtower-1")
    assert not any(part in procedure("watchtower-2") for part in ("as lost", "onset trials"))


def test_departures_stand_with_the_published_results_and_choices_in_the_method(lab):
    with select(lab, draft(lab, "mouse-gene-1b").id) as selection:
        method, published = standalone_html(build_report(selection)).split('id="report-published"')
    assert "the paper recruited 88" in published
    assert "English as their first language" in published
    assert "Mouse 25 is the first of the treated" in method
    assert "the paper recruited 88" not in method


def test_the_method_names_the_factors_among_the_items_and_keeps_a_tables_cells_apart():
    design = load(catalog.source("case-ratings"))
    told = paragraphs(design, Shown(design), {})
    assert told["Design"] == "The items varied by 7 (tonic) × 4 (lamp: 1, 4, 7, 10)."
    assert "Tonic, 1 in 10; Lamp, 1 in 10;" in told["Procedure"]


def test_the_method_says_when_each_rating_came_among_the_trials():
    said = re.findall(r"It came ([^.]+)", procedure("medicine"))
    assert said == ["before the first trial", "after 10, 20, 30 and 40 trials", "after 40 trials"]
