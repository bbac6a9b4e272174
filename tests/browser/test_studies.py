"""Whole studies, from the link to the export."""

import csv
import io

import pytest
from click.testing import CliRunner
from scipy import integrate, stats

from causelab.cli import main
from causelab.study import catalog
from tests.browser.support.tabs import TABLET

PRACTICE_SEED = 1


def exported(site, study, table):
    result = CliRunner(env=site.server.environment).invoke(main, ["export", study.name, table])
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout)))


@pytest.mark.parametrize("name", catalog.names())
def test_a_built_in_study_runs_to_its_code_and_no_scene_scrolls(site, arrive, name):
    study = site.open(name)
    person = arrive(site.link(study)).consent()
    sights = []

    assert person.finish(look=sights.append) == "completed"

    assert [int(sight["step"]) for sight in sights] == list(range(len(person.steps)))
    assert [person.steps[int(s["step"])]["title"] for s in sights if s["scene"] and s["scrolls"]] == []
    code = study.codes["completed"]
    assert person.text(".code") == code
    assert person.page.locator(".receipt a").get_attribute("href").endswith(f"/complete?cc={code}")
    assert person.text(".receipt a") == "Return to Prolific"
    assert person.stored() == {}

    trials = [trial for trial in site.rows(study, "trials") if not trial.get("plays")]
    assert len(trials) == sum("trial" in step for step in person.steps)
    assert [(trial["tries"], trial["cut"]) for trial in trials] == [(1, False)] * len(trials)
    for trial in trials:
        assert trial["shown_ms"] == pytest.approx(trial["planned_ms"], abs=1000 / 60 / 2 + 0.1)
    clicked = [
        (name, value)
        for index, answers in person.intended.items()
        for name, value in (answers or {}).items()
        if (name, index) != ("tonic_did", PRACTICE_SEED)
    ]
    ratings = [(row["question"], row["rating"]) for row in site.rows(study, "ratings")]
    assert bool(ratings) == (name != "clip-verbs")
    assert ratings == [answer for answer in clicked if answer[0] in dict(ratings)]


def test_a_rating_clicked_after_a_reload_is_exported_with_its_prediction_in_both_orientations(site, begin):
    study = site.open_part(
        "watchtower-2",
        factors={"latency": dict.fromkeys(["G1/G5", "G3/G3", "G4/G2", "G5/G1"])},
        counterbalance={"first_tower": None, "target_tower": None},
    )
    meant = {}
    for person in (begin(study), begin(study)):
        person.play(until=9)
        person.see(".next:enabled")
        person.page.reload()
        assert person.see()["step"] == "10"
        person.play(until="questions")
        no_on_the_left = person.text(".anchors span").startswith("Definitely not")
        meant[person.boot["run"]] = 0.8 if no_on_the_left else 0.2
        person.tab.click(*sorted(person.centres(".points input"))[8])
        person.next()
        assert person.finish() == "completed"

    # With two causes that never fail, the model's answer is the chance that the target acts first.
    target_first, _ = integrate.quad(lambda t: stats.gamma.pdf(t, 17.77) * stats.gamma.sf(t, 22), 0, 100)
    ratings = exported(site, study, "ratings")
    assert sorted(meant.values()) == [0.2, 0.8]
    assert {row["participant"]: float(row["score"]) for row in ratings} == pytest.approx(meant)
    assert [float(row["rating"]) for row in ratings] == [8, 8]
    assert [float(row["generalized"]) for row in ratings] == pytest.approx([target_first] * 2)
    assert [int(row["trial"]) for row in exported(site, study, "trials")] == [*range(1, 27)] * 2


@pytest.mark.parametrize(("orientation", "score"), [("ascending", 0.7), ("descending", 0.3)])
def test_a_slider_set_after_a_reload_is_exported_with_its_prediction(site, begin, orientation, score):
    study = site.open_part(
        "mouse-gene-1a",
        factors={"base_rate": {"zero": None, "half": None}},
        steps={"one_mouse": {"questions": {"singular": {"orientation": orientation}}}},
    )
    person = begin(study, viewport=TABLET)
    person.play(until="trial")
    person.click("[data-group=treated] .pen")
    person.see("[data-tool=magnifier]")
    person.page.reload()
    assert person.see()["type"] == "trial"
    person.play(until=5)

    assert person.page.locator("[data-group=control] .expressing").count() == 8
    assert person.page.locator("[data-group=treated] .expressing").count() == 24
    person.click(".track", along=0.7)
    person.next()
    assert person.finish() == "completed"

    (row,) = [row for row in exported(site, study, "ratings") if row["question"] == "singular"]
    assert (float(row["rating"]), float(row["score"])) == (70, pytest.approx(score))
    # For 24 of 24 treated against 8 of 24 controls.
    assert float(row["sisc"]) == pytest.approx(0.625, abs=0.001)
    assert float(row["generalized"]) == pytest.approx(2 / 3)
