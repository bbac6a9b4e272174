import csv
import io
import re
import subprocess
import sys

import pytest
from PIL import Image

from causelab.lab import lifecycle
from causelab.study import catalog
from tests.support.people import complete, prolific_ids
from tests.support.studies import source


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "tiny.yaml"
    path.write_text(source("tiny"))
    return path


def picture(colour):
    buffer = io.BytesIO()
    Image.new("RGB", (4, 4), colour).save(buffer, "PNG")
    return buffer.getvalue()


def test_the_catalog_lists_every_built_in_study(causelab):
    assert [row["name"] for row in csv.DictReader(causelab("catalog").stdout.splitlines())] == catalog.names()


def test_design_prints_a_row_per_cell_at_full_precision(causelab):
    cells = list(csv.DictReader(causelab("design", "watchtower-2").stdout.splitlines()))
    assert (
        len({(row["latency"], row["first_tower"], row["target_tower"], row["orientation"]) for row in cells})
        == 40
    )
    assert float(cells[8]["generalized"]) == pytest.approx(0.751274883086, abs=1e-11)


def test_check_lists_problems_and_fails(causelab, file):
    assert re.search(r"Cells: 2, .* about \d minutes", causelab("check", file).stdout)
    file.write_text(source("tiny", target=5))
    assert "line 3, target: 5 people do not divide" in causelab("check", file, fails=True).stderr


@pytest.mark.parametrize(
    ("argument", "cause"), [("watchtower2", "Did you mean `watchtower-2`?"), ("gone.yaml", "No such file")]
)
def test_a_study_that_is_not_there_is_named(causelab, argument, cause):
    assert cause in causelab("design", argument, fails=True).stderr


def test_a_mistyped_command_is_pointed_to_the_right_one(causelab):
    assert "Did you mean 'simulate'?" in causelab("simualte", fails=True).stderr


def test_new_never_overwrites(causelab, file):
    before = file.read_text()
    assert "exists" in causelab("new", file, "--from", "watchtower-2", fails=True).stderr
    assert file.read_text() == before


def test_open_asks_for_the_labs_details_once(causelab):
    assert "--contact" in causelab("open", "mouse-gene-1a", fails=True).stderr
    details = ["--lab", "A lab", "--ethics", "Approved.", "--contact"]
    assert "email address" in causelab("open", "mouse-gene-1a", *details, "nobody", fails=True).stderr
    causelab("open", "mouse-gene-1a", *details, "lab@example.org")
    assert "Version 1" in causelab("open", "mouse-gene-1a").stderr


def test_opening_a_new_design_needs_consent(causelab, lab, file):
    causelab("open", file)
    complete(lab, lifecycle.get_or_adopt(lab, "tiny", "test"))
    file.write_text(source("tiny", task={"pigeons": 3}))
    assert "will not count toward the target" in causelab("open", file, fails=True).stderr
    assert "Version 2" in causelab("open", file, "--new-design").stderr


def test_a_version_freezes_its_pictures(causelab, client, file):
    file.write_text(source("tiny", consent="![our logo](logo.png)"))
    addresses = {}
    for colour in ("red", "blue"):
        file.with_name("logo.png").write_bytes(picture(colour))
        causelab("open", file)
        page = client.get("/s/tiny", query_string=prolific_ids()).text
        addresses[colour] = page.partition('<img src="..')[2].partition('"')[0]
    assert {colour: client.get(address).data for colour, address in addresses.items()} == {
        colour: picture(colour) for colour in addresses
    }
    file.with_name("logo.png").write_text("<html>")
    assert "logo.png is not a PNG" in causelab("open", file, fails=True).stderr


@pytest.mark.parametrize(
    ("work", "unwanted"),
    [
        (
            "from app.cli import main; main(['--help'], standalone_mode=False)",
            {"numpy", "sqlalchemy", "flask"},
        ),
        (
            "from app.lab import Lab; from app.web import create_app;"
            "from tests.support.studies import opened; from tests.support.people import complete;"
            "lab = Lab(); create_app(lab).test_client().get('/r/' + complete(lab, opened(lab)).token)",
            set(),
        ),
    ],
    ids=["help", "participant"],
)
def test_help_and_participants_never_wait_for_the_heavy_libraries(work, unwanted, pytestconfig):
    script = f"{work}; import sys; print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=pytestconfig.rootpath, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert not {"pandas", "statsmodels", "matplotlib", *unwanted} & set(done.stdout.splitlines()[-1].split())
