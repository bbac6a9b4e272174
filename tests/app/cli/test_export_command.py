import errno
import io
import os
import pty
import subprocess
from contextlib import suppress

import pandas as pd
import pytest
from sqlalchemy import select

from causelab.store.tables import audit
from tests.support.awkward import take_part
from tests.support.people import prolific_ids
from tests.support.server import CAUSELAB, process_environment
from tests.support.studies import opened


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_a_pipe_gets_csv_and_the_export_is_logged(lab, causelab):
    take_part(lab, opened(lab), singular=7)
    result = causelab("export", "tiny", "ratings", "--version", 1, "--status", "completed")
    assert pd.read_csv(io.StringIO(result.stdout))["score"].tolist() == [0.7]
    assert result.stderr == ""
    with lab.db.read() as conn:
        logged = conn.execute(select(audit.c.actor, audit.c.detail).filter_by(action="exported")).all()
    assert logged == [("command line", "ratings as csv; mode live; version 1; status completed")]


@pytest.mark.parametrize(
    ("table", "name", "start"),
    [
        ("wide", "a.CSV", b"participant,"),
        ("wide", "a", b"participant,"),
        ("wide", "a.jsonl", b'{"participant"'),
        ("wide", "a.sav", b"$FL2"),
        ("all", "a.xlsx", b"PK"),
        ("all", "a.zip", b"PK"),
    ],
)
def test_the_files_ending_chooses_the_format(lab, causelab, folder, table, name, start):
    take_part(lab, opened(lab))
    causelab("export", "tiny", table, "-o", folder / name)
    assert [path.read_bytes()[: len(start)] for path in folder.iterdir()] == [start]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("rating -o a.csv", "Did you mean `ratings`"),
        ("ratings -o a.xls", "No format ends in .xls"),
        ("ratings -o a.csv --format sav", "but the format is sav"),
        ("ratings --format psychds", "ask for the table `all`"),
        ("all -o a.csv", "Use xlsx or psychds"),
        ("ratings --version 3", "has no version 3"),
        ("ratings -o nowhere/a.csv", "Cannot write nowhere/a.csv"),
    ],
)
def test_a_bad_request_is_explained_and_writes_nothing(lab, causelab, folder, monkeypatch, arguments, cause):
    monkeypatch.chdir(folder)
    opened(lab)
    result = causelab("export", "tiny", *arguments.split(), fails=True)
    assert cause in result.stderr
    assert (result.stdout, list(folder.iterdir())) == ("", [])


def test_a_full_disk_leaves_the_old_file(lab, causelab, folder, monkeypatch):
    def fill_up(source, target):
        target.write(source.read(5))
        raise OSError(errno.ENOSPC, "No space left on device")

    opened(lab)
    (old := folder / "a.csv").write_text("old")
    monkeypatch.setattr("shutil.copyfileobj", fill_up)
    assert "No space left" in causelab("export", "tiny", "ratings", "-o", old, fails=True).stderr
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


def test_runs_of_another_design_or_mode_are_mentioned(lab, causelab):
    take_part(lab, opened(lab))
    opened(lab, choice="new", task={"pigeons": 2})
    causelab("simulate", "tiny", "-n", 2)
    result = causelab("export", "tiny", "ratings")
    assert len(result.stdout.splitlines()) == 1
    assert "another design are left out: 1, of version 1" in result.stderr
    assert "another mode are left out: 2 simulated" in result.stderr


def test_the_command_line_gets_recruiter_ids(lab, causelab):
    ids = prolific_ids()
    take_part(lab, opened(lab), ids)
    assert ids["PROLIFIC_PID"] in causelab("export", "tiny", "recruiter_ids").stdout


def test_a_terminal_gets_a_readable_start_of_the_table(lab, environment):
    take_part(lab, opened(lab, task={"pigeons": 25}))
    screen, terminal = pty.openpty()
    settings = process_environment(environment) | {"COLUMNS": "250"}
    command, shown = [CAUSELAB, "export", "tiny", "trials"], b""
    with (
        subprocess.Popen(command, env=settings, stdout=terminal, stderr=terminal),
        io.FileIO(screen) as file,
    ):
        os.close(terminal)
        with suppress(OSError):
            while part := file.read(4096):
                shown += part
    assert shown.count(b"flight") == 40
    assert b"10 more rows" in shown
