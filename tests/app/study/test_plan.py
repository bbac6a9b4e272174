import json
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from causelab.study import catalog
from causelab.study.levels import latin_square
from causelab.study.loading import load
from causelab.study.plan import build_plan
from tests.support.studies import source

SEEDS = st.integers(0, 2**53)
SHAPES = {"G1": 10, "G2": 17.77, "G3": 20, "G4": 22, "G5": 30}
# Onset and latency of cause A, then of cause B.
SCENARIOS = {
    "1": ((800, 800), (1600, 800)),
    "2": ((800, 800), (800, 1600)),
    "3": ((1600, 800), (800, 2400)),
    "4": ((800, 1600), (2400, 800)),
}


def built_in(name):
    return load(catalog.source(name))


def plans(name, seed):
    design = built_in(name)
    return ((cell.levels, build_plan(design, cell.number, seed)) for cell in design.cells)


def trials(plan):
    return [step["trial"] for step in plan.shown["steps"] if step["type"] == "trial"]


def flights(plan, side):
    """What the browser is told to play for one tower: flight times in order, None for a lost pigeon."""
    own = [trial for trial in trials(plan) if not trial["masked"] and trial["sends"][side] is not None]
    assert {trial["sends"][side] for trial in own} == {500}
    assert {trial["lost_ms"] for trial in own if trial["arrival_ms"] is None} <= {5500}
    return [trial["arrival_ms"] and trial["arrival_ms"] - 500 for trial in own]


def towers(levels):
    return levels["target_tower"], {"north": "south", "south": "north"}[levels["target_tower"]]


def assert_gamma_flights(shown, shape, arrivals, pigeons):
    expected = stats.gamma.ppf([(i - 0.5) / arrivals for i in range(1, arrivals + 1)], shape, scale=100)
    assert len(shown) == pigeons
    assert sorted(filter(None, shown)) == pytest.approx(expected, abs=0.051)


@pytest.mark.parametrize(
    ("name", "conditions", "cells", "target"),
    [
        ("watchtower-1", 8, 128, 384),
        ("watchtower-2", 5, 40, 200),
        ("watchtower-3", 4, 32, 160),
        ("watchtower-4", 4, 32, 384),
        ("mouse-gene-1a", 3, 3, 90),
        ("mouse-gene-1b", 3, 3, 90),
        ("mouse-gene-2", 2, 2, 82),
    ],
)
def test_the_core_studies_have_the_published_designs(name, conditions, cells, target):
    design = built_in(name)
    assert (len(design.conditions), len(design.cells), design.study.target) == (conditions, cells, target)


@given(SEEDS, st.integers(1, 128))
def test_watchtower_1_shows_its_scenario_in_the_counterbalanced_order(seed, cell):
    design = built_in("watchtower-1")
    levels, plan = design.cell(cell).levels, build_plan(design, cell, seed)
    causes = SCENARIOS[levels["scenario"]][:: 1 if levels["asked_about"] == "A" else -1]
    onsets = [trial for trial in trials(plan) if trial["masked"]]
    for side, (onset, latency) in zip(towers(levels), causes, strict=True):
        assert flights(plan, side) == [latency] * 10
        assert [trial["sends"][side] for trial in onsets] == [onset] * 10
    assert trials(plan)[0]["masked"] == (levels["first_phase"] == "onsets")
    assert design.predictions(cell)["generalized"] == (levels["asked_about"] == "A")


@pytest.mark.parametrize("seed", [0, 1])
def test_every_cell_of_watchtower_2_shows_its_quantiles_a_tower_at_a_time(seed):
    for levels, plan in plans("watchtower-2", seed):
        for side, name in zip(towers(levels), levels["latency"].split("/"), strict=True):
            assert_gamma_flights(flights(plan, side), SHAPES[name], 13, 13)
        assert all(trial["sends"][levels["first_tower"]] for trial in trials(plan)[:13])


@pytest.mark.parametrize(("name", "pigeons", "strong"), [("watchtower-3", 24, 20), ("watchtower-4", 30, 28)])
def test_every_cell_with_lost_pigeons_shows_its_strength(name, pigeons, strong):
    for levels, plan in plans(name, 2):
        shapes = (10, 30) if levels["latency"] == "fast" else (30, 10)
        for side, shape in zip(towers(levels), shapes, strict=True):
            assert_gamma_flights(
                flights(plan, side), shape, strong if levels["strength"] == "strong" else 12, pigeons
            )


@given(SEEDS, st.sampled_from(["mouse-gene-1a", "mouse-gene-1b"]))
def test_mouse_gene_1_shows_its_base_rate_and_asks_about_one_of_the_treated_mice(seed, name):
    for (_, plan), controls in zip(plans(name, seed), (0, 8, 12), strict=True):
        (trial,) = trials(plan)
        assert (trial["treated"], len(trial["control"]), sum(trial["control"])) == ([True] * 24, 24, controls)
        scene = plan.shown["steps"][-2]["scene"]
        assert (scene["control"], scene["extra"], scene["highlight"]) == (trial["control"], False, 0)


@given(SEEDS)
def test_mouse_gene_2_shows_fourteen_tables_and_one_kind_of_question(seed):
    for levels, plan in plans("mouse-gene-2", seed):
        tables = sorted((sum(trial["treated"]), sum(trial["control"])) for trial in trials(plan))
        assert tables == [
            (treated, control) for treated in (2, 4, 6, 8) for control in range(0, treated + 1, 2)
        ]
        assert all(trial["treated"][2] for trial in trials(plan))
        assert len({step["title"].partition(":")[2] for step in plan.shown["steps"] if "trial" in step}) == 14
        asked = Counter(
            name for key in plan.keys if key["round"] is not None for name in key.get("questions", ())
        )
        assert asked == {levels["query"]: 14}


@given(
    st.sampled_from(["watchtower-1", "watchtower-2", "watchtower-4"]), SEEDS, st.integers(0, 10), st.data()
)
def test_a_click_near_the_targets_label_scores_high_under_every_counterbalancing(name, seed, clicked, data):
    design = built_in(name)
    cell = data.draw(st.sampled_from(design.cells))
    plan = build_plan(design, cell.number, seed)
    step = next(place for place, key in enumerate(plan.keys) if key["step"] == "test")
    (question,) = plan.shown["steps"][step]["questions"]
    agrees = f"Definitely the {cell.levels['target_tower'].title()} Tower"
    side = "left" if cell.levels["orientation"] == "descending" else "right"
    assert question[side] == agrees
    (answer,) = design.study.steps["test"].answers(plan.keys[step], {"answers": {"singular": clicked}})
    assert (answer.value, answer.score) == (clicked, (clicked if side == "right" else 10 - clicked) / 10)


def test_a_seed_fixes_the_plan_and_another_changes_it():
    design = built_in("watchtower-2")
    assert build_plan(design, 9, 1) == build_plan(design, 9, 1) != build_plan(design, 9, 2)


def test_the_browser_is_not_told_the_condition_the_predictions_or_the_right_options():
    design = built_in("watchtower-2")
    plan = build_plan(design, 9, 1)
    shown = json.dumps(plan.shown["steps"])
    assert not any(secret in shown for secret in ("G2/G4", "generalized", "0.75", "correct", '"target"'))
    quiz = next(step for step in plan.shown["steps"] if step["type"] == "quiz")
    assert {option["value"] for question in quiz["questions"] for option in question["options"]} == {
        "1",
        "2",
        "3",
    }


@pytest.mark.parametrize("size", range(2, 9))
def test_a_latin_square_balances_places_and_neighbours(size):
    square = latin_square(size)
    places = Counter(pair for row in square for pair in enumerate(row))
    neighbours = Counter(pair for row in square for pair in pairwise(row))
    assert (len(places), len(neighbours)) == (size * size, size * (size - 1))
    assert len(set(places.values())) == len(set(neighbours.values())) == 1


def test_a_latin_order_is_counterbalanced_over_cells():
    design = load(source("mouse-gene-2", within_order="latin", target=28))
    firsts = Counter(
        trials(build_plan(design, cell.number, 0))[0]["treated"].count(True) for cell in design.cells
    )
    assert firsts == {2: 4, 4: 6, 6: 8, 8: 10}


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({"words": {"kingdom": "Elsewhere"}, "language": "de", "target": 400}, True),
        ({"steps": {"about_you": {"questions": {"age": None}}}}, True),
        ({"steps": {"test": {"questions": {"singular": {"low": "No"}}}}}, True),
        ({"task": {"send_ms": 500}}, True),
        ({"task": {"send_ms": 600}}, False),
        ({"steps": {"test": {"questions": {"singular": {"max": 6}}}}}, False),
        ({"counterbalance": {"first_tower": None}}, False),
        ({"steps": {"test": {"scene": "overview"}}}, False),
        ({"steps": {"first_notice": {"scene": None}}}, False),
    ],
)
def test_only_cells_trials_and_scales_make_a_new_design(change, same):
    assert (
        load(source("watchtower-2", **change)).fingerprint == built_in("watchtower-2").fingerprint
    ) == same


def test_the_order_of_a_pages_ratings_and_their_numbers_belong_to_the_design():
    def fingerprint(names, shuffle=False, **more):
        scale = {"type": "scale", "text": "How much?", "low": "Little", "high": "Much"} | more
        page = {"type": "questions", "questions": dict.fromkeys(names, scale), "shuffle": shuffle}
        order = [*built_in("mouse-gene-1a").study.model_dump()["order"], "more"]
        return load(source("mouse-gene-1a", steps={"more": page}, order=order)).fingerprint

    edits = [fingerprint("ba"), fingerprint("ab", shuffle=True), fingerprint("ab", numbered=True)]
    assert fingerprint("ab") not in edits


def test_which_condition_reads_which_page_belongs_to_the_design():
    def fingerprint(level, page):
        steps = {name: {"type": "page", "text": f"A {name}."} for name in ("hint", "warning")}
        order = built_in("mouse-gene-1a").study.model_dump()["order"]
        order += [{"when": {"base_rate": level}, "steps": [page]}, *(steps.keys() - {page})]
        return load(source("mouse-gene-1a", steps=steps, order=order)).fingerprint

    assert fingerprint("zero", "hint") not in (fingerprint("half", "hint"), fingerprint("zero", "warning"))
