"""Families from other packages: the manual's example, and broken ones."""

import csv
import re
import shlex
import subprocess
import sys

import httpx
import pytest

from causelab.lab import tokens
from tests.support.manual import DOCS, install_example
from tests.support.server import CAUSELAB, Server, process_environment

PAGE = "adding-a-family.md"
MODULE = """
from typing import Annotated
from causelab import Family, Model, Number
def predict(scale: Annotated[float, Number("A size.")]):
    return {}
FAMILY = Family({name!r}, "A test.", predict, {{"half": Model("Half of it.")}})
"""
SOURCES = {
    "halves": MODULE.format('{"half": scale / 2}', name="halves"),
    "race": MODULE.format('{"half": scale / 2}', name="race"),
    "misnamed": MODULE.format('{"half": scale / 2}', name="other"),
    "forgetful": MODULE.format('{"third": scale / 3}', name="forgetful"),
    "crashing": MODULE.format("1 / 0", name="crashing"),
    "unfinished": "import a_package_that_is_not_there",
    "empty": "",
}


def runner(environment, folder):
    def run(program, *arguments):
        options = {"env": process_environment(environment), "cwd": folder, "text": True}
        return subprocess.run([program, *arguments], capture_output=True, **options)

    return run


def api(server, lab):
    with lab.db.write() as conn:
        headers = {"Authorization": f"Bearer {tokens.create(conn, 'script', None, [])}"}
    return httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=60)


def test_the_manuals_family_works_by_command_api_and_library(environment, lab, tmp_path):
    package, installed = install_example(PAGE, tmp_path)
    environment |= {"PYTHONPATH": str(installed)}
    run = runner(environment, package)
    commands = re.findall(r"^causelab (.*)", (DOCS / PAGE).read_text(encoding="utf-8"), re.MULTILINE)
    [case], fits = (
        list(csv.DictReader(run(CAUSELAB, *shlex.split(c)).stdout.splitlines())) for c in commands
    )
    assert float(case["delta_rule"]) == pytest.approx(0.2 * 0.8**2 + 0.2 * 0.8)
    # At a rate of one half the strengths are 3/8, 6/8, 5/8 and 4/8.
    assert float(fits[0]["rmse"]) == pytest.approx(((0.025**2 + 0.05**2 + 0.025**2) / 4) ** 0.5)
    assert "--rate must be between 0 and 1" in run(CAUSELAB, "predict", "learning", "--rate", "2").stderr

    script = "import causelab; print(*causelab.predict('learning', 'ratings.csv')['delta_rule'])"
    assert run(sys.executable, "-c", script).stdout == "0.375 0.75 0.625 0.5\n"

    with Server(environment) as server, api(server, lab) as client:
        assert client.get("/predictions/learning?effect=1,1,0").json()["models"]["delta_rule"] == 0.375
        assert client.get("/families").json()["families"]["learning"]["required"] == ["effect"]
        operation = client.get("/openapi.json").json()["paths"]["/predictions/{family}"]["get"]
    schemas = {one["name"]: one["schema"] for one in operation["parameters"]}
    assert schemas["rate"] == {"type": "number", "minimum": 0, "maximum": 1}
    assert "learning" in schemas["family"]["enum"]


@pytest.fixture
def troubled(environment, tmp_path):
    """An environment in which the package `lab-models` offers each of `SOURCES`."""
    (info := tmp_path / "site" / "lab_models-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: lab-models\nVersion: 1.0\n")
    entries = "".join(f"{name} = lab_{name}\n" for name in SOURCES)
    (info / "entry_points.txt").write_text(f"[causelab.families]\n{entries}")
    for name, source in SOURCES.items():
        (info.parent / f"lab_{name}.py").write_text(source)
    return environment | {"PYTHONPATH": str(info.parent)}


@pytest.mark.parametrize(
    ("family", "message"),
    [
        ("race", "causelab and lab-models each have a family `race`"),
        ("misnamed", "`misnamed` of lab-models cannot be loaded: its `Family` is called `other`"),
        ("unfinished", "ModuleNotFoundError: No module named 'a_package_that_is_not_there'"),
        ("empty", "`lab_empty` must be a module that defines `FAMILY"),
        ("forgetful", "must return a dict of half, not of third"),
        ("crashing", "lab_crashing.py, line 5"),
    ],
)
def test_a_broken_plug_in_is_explained(troubled, tmp_path, family, message):
    result = runner(troubled, tmp_path)(CAUSELAB, "predict", family, "--scale", "1")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


def test_broken_plug_ins_stop_neither_other_families_nor_the_server(troubled, lab, tmp_path):
    run = runner(troubled, tmp_path)
    assert run(CAUSELAB, "predict", "halves", "--scale", "1").stdout.split() == ["scale,half", "1,0.5"]
    assert "`unfinished` of lab-models" in " ".join(run(CAUSELAB, "predict", "--help").stdout.split())
    with Server(troubled) as server, api(server, lab) as client:
        assert client.get("/predictions/halves?scale=1").json()["models"] == {"half": 0.5}
        assert set(client.get("/families").json()["faults"]) == {"race", "misnamed", "unfinished", "empty"}
        refused = client.get("/predictions/unfinished?its_own_input=1")
    assert refused.status_code == 500
    assert "a_package_that_is_not_there" in refused.json()["error"]


def test_an_input_with_the_name_of_an_option_gets_a_prefix(troubled, tmp_path):
    (tmp_path / "data.csv").write_text("rating\n3\n3\n")
    command = shlex.split("score halves data.csv --rating rating --scale 0 10 --input-scale 1")
    [fit] = csv.DictReader(runner(troubled, tmp_path)(CAUSELAB, *command).stdout.splitlines())
    assert float(fit["rmse"]) == pytest.approx(0.2)
