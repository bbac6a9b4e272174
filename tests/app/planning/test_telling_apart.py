import csv
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from causelab import Model, Range
from causelab.errors import UserError
from causelab.paradigms.explorers import explorers
from causelab.planning import exploring
from causelab.planning.search import Search
from causelab.study.loading import load


def table(result):
    return list(csv.DictReader(result.stdout.splitlines()))


def wins(result):
    return {row.pop("true_model"): {key: float(value) for key, value in row.items()} for row in table(result)}


def test_variable_latencies_are_needed_to_tell_alpha_from_the_mean_latencies(causelab):
    models = "generalized", "expected_latency"
    tied = wins(causelab("recover", "watchtower-4", *models, "--experiments", 100))
    assert tied["generalized"] == {
        "n": 384,
        "generalized": 0.5,
        "expected_latency": 0.5,
        "undecided": 1,
        "wrong": 0,
    }
    apart = wins(causelab("recover", "watchtower-2", *models, "--experiments", 100))
    assert min(apart[model][model] for model in models) > 0.95


def test_models_without_preemption_rarely_win_where_there_is_preemption(causelab):
    found = wins(causelab("recover", "mouse-gene-1a"))
    assert sum(found["sisc"][model] for model in ("standard", "bayesian_standard", "sisc_standard")) < 0.05
    assert max(row["wrong"] for row in found.values()) < 0.01


def test_recovery_with_repeated_ratings_improves_with_the_sample(causelab):
    few, many = (causelab("recover", "mouse-gene-2", "-n", n, "--experiments", 100) for n in (4, 82))
    assert "left out: 1 of 14" in many.stderr
    assert wins(few)["sisc_standard"]["sisc_standard"] < 0.9 < wins(many)["sisc_standard"]["sisc_standard"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("recover watchtower-4 generalized", "at least two models"),
        ("recover watchtower-4 generalized generalized_rated", "cannot be compared"),
        ("recover watchtower-4 --question first_arrival", "no question `first_arrival` with two"),
        ("recover watchtower-4 -n 3", "someone in each condition"),
        ("search rase standard alone", "Did you mean `race`"),
        ("search race standard sisc", "no model `sisc`"),
        ("search race standard standard", "two different"),
        ("search race standard alone --trials 5", "No design fits"),
        ("search race standard alone --trials 20 --minutes 1", "No design fits"),
        ("search race standard alone --conditions 13", "at most 12"),
    ],
)
def test_a_request_that_makes_no_sense_is_explained(causelab, arguments, message):
    assert message in causelab(*arguments.split(), fails=True).stderr


def test_the_best_design_is_written_as_a_study_that_tells_its_models_apart(causelab, tmp_path):
    file, models = tmp_path / "Best one.yaml", ("generalized", "expected_latency")
    budget = "--trials", 40, "--minutes", 5, "--conditions", 3, "--top", 1, "--experiments", 200
    rows = table(causelab("search", "race", *models, *budget, "-o", file))
    design = load(file.read_text())
    assert (design.study.name, design.conditions, design.study.target) == ("best-one", ["A", "B", "C"], 72)
    assert design.study.minutes <= 5
    assert design.study.published is None
    cells = {cell.condition: cell.number for cell in design.cells}
    for row in rows:
        assert design.predictions(cells[row["condition"]])["generalized"] == float(row["generalized"])
    found = wins(causelab("recover", file, *models, "--experiments", 200, "--seed", 1))
    assert min(found[model][model] for model in models) > 0.85


def test_a_search_of_tables_keeps_to_its_trials():
    [best, *_] = Search(explorers()["contingency"], ("sisc", "generalized"), trials=16).ranked()
    assert max(sum(setting.values()) - setting["alpha"] for setting in best.settings) <= 16
    assert best.separation > 0.1


def settings_of(explorer):
    values = {s.name: st.floats(s.low, s.high).map(str) for s in explorer.sliders}
    return st.fixed_dictionaries(values).map(lambda texts: exploring.read_setting(explorer, texts))


@pytest.mark.parametrize("family", explorers())
@settings(max_examples=8)
@given(data=st.data())
def test_a_study_predicts_what_the_explorer_showed_or_is_refused(family, data):
    explorer = explorers()[family]
    usual = exploring.read_setting(explorer, {})
    setting = data.draw(settings_of(explorer))
    try:
        design = load(exploring.study_source(explorer, [usual, setting], "mine"))
    except UserError as error:
        assert "Flights would take" in str(error) or "gives no task" in str(error)  # noqa: PT017
        return
    shown = exploring.task_of(explorer, setting).predictions()
    assert design.predictions(len(design.cells)) == pytest.approx(shown, nan_ok=True)


def test_an_onset_gap_is_shown_to_participants():
    race = explorers()["race"]
    design = load(exploring.study_source(race, [exploring.read_setting(race, {"onset_gap": "-600"})], "mine"))
    target, other = design.stage(1).task.causes
    assert other.onset_ms - target.onset_ms == -600
    assert design.study.steps["onsets"].phase == "onsets"
    assert "get lost" in design.study.steps["first_notice"].text


def test_an_explorer_offers_a_model_that_its_family_gains():
    race = explorers()["race"]
    more = {"new": Model("A rival."), "odds": Model("No rating fits it.", Range(0))}
    grown = type("Grown", (type(race),), {"family": replace(race.family, models=race.family.models | more)})
    assert grown().models == ["generalized", "standard", "alone", "expected_latency", "new"]
