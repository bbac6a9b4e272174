"""The names in `causelab.__all__`, and the page that describes them."""

import doctest
import re
import subprocess
import sys

import pytest

import causelab
from tests.support.imports import modules_after
from tests.support.manual import DOCS

PAGE = DOCS / "library.md"
COMMAND = "from causelab.cli import main; main({!r}.split(), standalone_mode=False)"


def test_the_pages_examples_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


def test_the_page_lists_exactly_the_public_names_and_each_is_there():
    rows = PAGE.read_text(encoding="utf-8").split("\n\n")[2].splitlines()
    listed = {name for row in rows for name in re.findall(r"`(\w+)`", row.split("|")[1])}
    assert listed == set(causelab.__all__) <= set(dir(causelab))
    assert all(getattr(causelab, name) for name in listed)
    assert not hasattr(causelab, "load")


def test_a_type_checker_sees_the_real_types(tmp_path):
    names = "".join(f"causelab.{name}\n" for name in causelab.__all__)
    script = f"import causelab\nreveal_type(causelab.load_study('a').quota)\ncauselab.lode_study\n{names}"
    (tmp_path / "script.py").write_text(script)
    command = [sys.executable, "-m", "mypy", "--no-error-summary", tmp_path / "script.py"]
    revealed, misspelt = subprocess.run(
        command, cwd=DOCS.parent, capture_output=True, text=True
    ).stdout.splitlines()
    assert re.search(r'Revealed type is "(builtins\.)?int"', revealed)
    assert 'no attribute "lode_study"' in misspelt


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        (COMMAND.format("--help"), "numpy pydantic flask"),
        (
            COMMAND.format("predict race --w-c 1 --w-a 1"),
            "pandas pydantic flask causelab.analysis.models.omission",
        ),
        ("from causelab import Family, Number", "scipy pandas pydantic flask"),
        ("from causelab import load_study, predict, score", "flask sqlalchemy matplotlib"),
    ],
)
def test_only_what_is_used_is_imported(code, unwanted):
    assert not set(unwanted.split()) & modules_after(code)


def test_a_study_loads_from_a_path_its_text_or_a_name(tmp_path):
    text = "extends: watchtower-2\nname: mine\ntarget: 80\n"
    (path := tmp_path / "mine.yaml").write_text(text, encoding="utf-8-sig")
    for study in (path, str(path), text, "{extends: watchtower-2, name: mine, target: 80}"):
        assert causelab.load_study(study).study.target == 80
    assert causelab.load_study("watchtower-2").study.target == 200
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ("watchtower2", "Did you mean `watchtower-2`"),
        ("none.yaml", r"Cannot read none\.yaml"),
        ("a: [", "line 1"),
    ],
)
def test_a_study_that_cannot_be_loaded_is_explained(study, message):
    with pytest.raises(causelab.UserError, match=message):
        causelab.load_study(study)
