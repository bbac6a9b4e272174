import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from causelab.study import catalog, document
from causelab.study.copying import standalone
from causelab.study.json_schema import json_schema
from causelab.study.reference import reference


@pytest.fixture(scope="module")
def editor():
    return Draft202012Validator(json_schema())


def test_the_command_prints_a_valid_schema(causelab):
    schema = json.loads(causelab("schema").stdout)
    Draft202012Validator.check_schema(schema)
    assert schema == json_schema()


@pytest.mark.parametrize("name", catalog.names())
def test_an_editor_accepts_every_built_in_study_and_its_copy(editor, name):
    for data in (catalog.data(name), document.read(standalone(name, name)).data):
        assert [error.message for error in editor.iter_errors(data)] == []


@pytest.mark.parametrize(
    "slip", [("pigeons: 13", "pigoens: 13"), ("rounds: 4", "rounds: 1"), ("order:", "ordre:")]
)
def test_an_editor_marks_a_slip(editor, slip):
    assert not editor.is_valid(document.read(standalone("watchtower-2", "mine").replace(*slip)).data)


def test_the_reference_page_is_current():
    page = Path(__file__).parents[3] / "docs" / "reference.md"
    assert page.read_text(encoding="utf-8") == reference(), "Run `make docs`."
