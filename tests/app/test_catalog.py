import csv
from pathlib import Path

import pytest

from causelab.study import catalog
from causelab.study.gallery import gallery
from causelab.study.loading import load
from tests.support.studies import source

PEOPLE = 12


@pytest.mark.parametrize("name", catalog.names())
def test_a_built_in_study_goes_through_check_simulate_export_and_report(causelab, tmp_path, name):
    def table(which):
        return list(
            csv.DictReader(causelab("export", name, which, "--mode", "simulated").stdout.splitlines())
        )

    study = load(catalog.source(name)).study
    assert study.name == name
    assert study.source or study.published
    assert "has no problems" in causelab("check", name).stdout

    causelab("simulate", name, "-n", PEOPLE, "--seed", 1)
    assert [row["status"] for row in table("participants")] == ["completed"] * PEOPLE
    ratings = table("ratings")
    assert len({row["participant"] for row in (ratings if study.ratings else table("answers"))}) == PEOPLE
    assert all(0 <= float(row["score"]) <= 1 for row in ratings)
    for question, rating in study.ratings.items():
        own = [row for row in ratings if row["question"] == question]
        assert all(any(row[model] for row in own) for model in rating.models if own)

    causelab("report", name, "--mode", "simulated", "-o", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(part in report for part in ("Simulated", "<img", "Method"))
    assert ("not yet tested on people" in report) == study.untested


def test_the_gallery_is_current():
    page = Path(__file__).parents[2] / "docs" / "gallery.md"
    assert page.read_text(encoding="utf-8") == gallery(), "Run `make docs`."


def test_a_file_that_drops_a_part_of_a_built_in_study_loses_the_means_and_checks_of_that_part():
    steps = ["story", "first_table", "before", "hunch", "second_table", "after", "memory", "attention"]
    dropped = dict.fromkeys(["held_fixed", "real_world", "about_you"])
    asked = {each.question for each in load(source("mediators-1", order=steps, steps=dropped)).study.analyses}
    assert asked == {"cause_before", "effect_given_cause", "mediator_given_cause", "effect_given_mediator"}
    assert len(load(source("marbles-1", factors={"expectation": {"none": None}}, analyses=[])).cells) == 8
