"""What a lab has stored must mean the same in every later release.

A frozen version holds no defaults of its task, and a draft holds none at all. So a key may be added with a
default that changes nothing, but never removed, and no default may change. A required key may get one.
To record new keys before a release: `python -m tests.app.study.test_stored`.
"""

import json
from pathlib import Path

import pytest

from causelab.runs.answers import Answers
from causelab.study.design import Design
from causelab.study.json_schema import definitions
from causelab.study.occasion import Occasion
from causelab.study.plan import build_plan
from causelab.study.schema import Study

FOLDER = Path(__file__).parent / "stored"


def keys():
    return {
        f"{part}.{key}": "(required)" if key in schema.get("required", ()) else field.get("default")
        for part, schema in definitions().items()
        for key, field in schema.get("properties", {}).items()
    }


def test_every_released_key_keeps_its_default_and_no_new_one_is_required():
    released, now = json.loads((FOLDER / "keys.json").read_text()), keys()
    optional = {key for key in released.keys() & now.keys() if released[key] == "(required)"}
    assert {
        key: "(required)" if key in optional else now.get(key, "(removed)") for key in released
    } == released
    parts = {key.partition(".")[0] for key in released}
    added = [key for key in now.keys() - released.keys() if key.partition(".")[0] in parts]
    assert [key for key in added if now[key] == "(required)"] == []


def test_a_run_of_the_first_release_is_still_read_and_its_version_still_planned():
    stored = json.loads((FOLDER / "run.json").read_text())
    design = Design(Study.model_validate_json(json.dumps(stored["version"])))
    answers = Answers(design, stored["cell"], stored["keys"], dict(enumerate(stored["data"])))

    # The slider was set to 70, with its high end on the left.
    scores = {answer.question: answer.score for _, answer in answers.questions()}
    assert scores["singular"] == pytest.approx(0.3)
    # For 24 of 24 treated against 8 of 24 controls.
    assert answers.predictions(Occasion(), ["generalized"]) == pytest.approx({"generalized": 2 / 3})
    for key, data in zip(stored["keys"], stored["data"], strict=True):
        assert design.study.steps[key["step"]].mark(key, data, design.paradigm).data == data
    planned = build_plan(design, stored["cell"], seed=0).keys
    assert [key["step"] for key in planned] == [key["step"] for key in stored["keys"]]


if __name__ == "__main__":
    (FOLDER / "keys.json").write_text(json.dumps(keys(), indent=2) + "\n")
