"""A step, questions and analyses that are added as new files only: those in `new_kinds`."""

import csv
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from scipy import stats

from causelab.locations import STATIC
from tests.browser.support.replays import serve_replay
from tests.support.people import prolific_ids
from tests.support.server import CAUSELAB, Server, process_environment
from tests.support.studies import LAB_DETAILS

STARS = {"type": "stars", "text": "How sure?", "min": 1, "max": 5, "low": "Unsure", "high": "Sure"}
STUDY = {
    "name": "toy",
    "title": "A toy",
    "public_title": "A toy",
    "paradigm": "interpolation",
    "lab": LAB_DETAILS,
    "target": 20,
    "consent": "Do you agree?",
    "words": {"mutation": "Mutation", "cause": "the mutation", "effect": "the disease"},
    "task": {"others_ill": 0},
    "factors": {"link": {"weak": {"carriers_ill": 6}, "strong": {"carriers_ill": 24}}},
    "steps": {
        "rest": {"type": "pause", "text": "Take a break."},
        "ask": {
            "type": "questions",
            "questions": {
                "sure": STARS | {"models": ["observed"], "symbol": "*"},
                "awake": {"type": "switch", "text": "Awake?"},
            },
        },
    },
    "order": ["rest", "ask"],
    "analyses": [
        {"type": "ends", "question": "sure", "factor": "link"},
        {"type": "ceiling", "question": "sure"},
    ],
}


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """A folder with a copy of the package, laid out as a wheel has it, and the new files."""
    root, package = STATIC.parent, tmp_path_factory.mktemp("extended") / "causelab"
    shutil.copytree(root / "app", package)
    for name in ("templates", "static", "migrations"):
        shutil.copytree(root / name, package / name)
    new = Path(__file__).with_name("new_kinds")
    for file in filter(Path.is_file, new.rglob("*")):
        target = package / file.relative_to(new)
        assert not target.exists()
        shutil.copy(file, target)
    return package.parent


@pytest.fixture
def run(extended, environment, tmp_path):
    """Runs a command of the copy, beside the study's file."""
    environment |= {"PYTHONPATH": str(extended)}
    (tmp_path / "toy.yaml").write_text(json.dumps(STUDY, indent=1))

    def command(*arguments, fails=False):
        options = {"env": process_environment(environment), "cwd": tmp_path, "text": True}
        done = subprocess.run([CAUSELAB, *arguments], capture_output=True, check=False, **options)
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout

    return command


def rows(printed):
    return list(csv.DictReader(printed.splitlines(keepends=True)))


def test_they_are_checked_and_in_the_schema(run, tmp_path):
    assert "has no problems" in run("check", "toy.yaml")
    assert {"Pause", "Stars", "Switch", "Ends", "Ceiling"} <= json.loads(run("schema"))["$defs"].keys()

    slips = (
        json.dumps(STUDY, indent=1).replace('"factor": "link"', '"factor": "lnk"').replace("symbol", "symbl")
    )
    (tmp_path / "slips.yaml").write_text(slips)
    said = run("check", "slips.yaml", fails=True)
    assert "analyses.0.factor: There is no factor `lnk`. Did you mean `link`?" in said
    assert "Did you mean `symbol`?" in said


def test_they_go_from_simulation_to_tables_report_and_power(run, tmp_path):
    run("simulate", "toy.yaml", "-n", "20", "--seed", "1")
    wide, book = (rows(run("export", "toy", name, "--mode", "simulated")) for name in ("wide", "codebook"))
    run("report", "toy", "--mode", "simulated", "-o", "report.html")
    report = " ".join(re.sub("<[^>]+>", "", (tmp_path / "report.html").read_text()).split())

    assert {row["awake"] for row in wide} == {"on"}
    described = {row["column"]: row for row in book if row["table"] == "wide"}
    assert described["awake"]["levels"] == "on: Switched on\noff: Left off"
    assert described["sure_rating"]["description"].endswith("How sure? (1 to 5, from “Unsure” to “Sure”)")

    strong, weak = ([int(row["sure_rating"]) for row in wide if row["link"] == x] for x in ("strong", "weak"))
    for sentence in (
        "Participants took a break.",
        "It was answered on a menu of up to 5 stars, between “Unsure” and “Sure”.",
        "Awake: on (20).",
        "Ends of sure scores",
        f"strong against weak t(18) = {stats.ttest_ind(strong, weak).statistic:.2f}",
        "Only the first and last levels of link are compared.",
        f"Ratings at the top of the scale: {(strong + weak).count(5)}.",
    ):
        assert sentence in report
    assert [row["effect"] for row in rows(run("power", "toy", "--experiments", "20"))] == [
        "strong against weak"
    ]


def test_they_are_loaded_ahead_answered_and_replayed(run, environment, new_browser):
    run("open", "toy.yaml")
    with Server(environment) as server:
        page, asked = new_browser(fake_screen=False).new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{server.url}/s/toy?" + "&".join(map("=".join, prolific_ids().items())))
        page.click("#agree")
        page.get_by_text("Take a break.").wait_for()
        ahead, address = list(asked), page.url

        page.get_by_role("button", name="Next").click()
        page.get_by_role("checkbox").check()
        page.get_by_role("button", name="Next").click()
        page.locator(".stars:focus").wait_for()
        assert page.locator(".stars").bounding_box()["width"] == 200
        page.get_by_role("combobox").select_option(label="****")
        page.get_by_role("button", name="Next").click()
        page.locator(".code").wait_for()

        assert [url for url in asked[len(ahead) :] if "/static/" in url] == []
        loaded = sorted(Path(url).name for url in ahead if "/runner/questions/" in url)
        assert loaded == ["questionnaire.js", "stars.css", "stars.js", "switch.js"]
        (row,) = rows(run("export", "toy", "wide"))
        assert (row["sure_rating"], row["sure_score"], row["awake"]) == ("4", "0.75", "on")

        events = map(json.loads, run("export", "toy", "events", "--format", "jsonl").splitlines())
        viewer = new_browser(fake_screen=False).new_page()
        serve_replay(viewer, address, list(events))
        viewer.goto(address)
        viewer.get_by_role("button", name="Next").click()
        assert viewer.get_by_role("combobox").input_value() == "4"
        assert viewer.get_by_role("checkbox").is_checked()
