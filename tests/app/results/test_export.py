import csv
import io
import os
import tracemalloc
import zipfile
from collections import Counter

import pytest

from benchmarks.crowd import multiply
from causelab.errors import UserError
from causelab.results.export import export
from causelab.results.selection import Filters
from causelab.runs import review
from causelab.runs.enrol import enrol
from causelab.store import reading
from causelab.store.identities import Identity
from tests.support import both_databases
from tests.support.people import complete, prolific_ids
from tests.support.studies import opened


def parsed(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


@both_databases
def test_an_archive_is_of_one_moment_and_collection_goes_on(lab, monkeypatch):
    study = opened(lab, target=20)
    before = [complete(lab, study) for _ in range(3)]
    step_keys, meanwhile = reading.step_keys, []

    def interrupted(conn, ids):
        if not meanwhile:
            meanwhile.append(complete(lab, study))
            review.erase(lab, before[-1].id, "test")
        return step_keys(conn, ids)

    monkeypatch.setattr(reading, "PAGE", 1)
    monkeypatch.setattr(reading, "step_keys", interrupted)
    with (
        export(lab, study, "all", "psychds", Filters(), "test").file as file,
        zipfile.ZipFile(file) as archive,
    ):
        tables = [parsed(archive.read(name)) for name in archive.namelist() if name.startswith("data/")]
    assert meanwhile[0].status == "completed"
    assert len(tables) == 6
    for table in tables:
        assert list(Counter(row["participant"] for row in table)) == [run.participant for run in before]


@both_databases
def test_memory_does_not_grow_with_the_table(lab, monkeypatch):
    monkeypatch.setattr(reading, "PAGE", 10)
    study = opened(lab, target=1000, task={"pigeons": 13})
    complete(lab, study)

    def peak(people):
        multiply(lab, study.id, people)
        tracemalloc.start()
        made = export(lab, study, "trials", "csv", Filters(), "test")
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        with made.file:
            assert sum(1 for _ in made.file) == 1 + 26 * people
        return most

    peak(1)
    assert peak(50) * 1.3 > peak(250)


def test_what_a_killed_export_left_is_removed_but_not_one_under_way(lab):
    for name in (".export-old", ".export-new"):
        (lab.home / name).mkdir()
        (lab.home / name / "file").write_text("answers")
    os.utime(lab.home / ".export-old", (0, 0))
    export(lab, opened(lab), "ratings", "csv", Filters(), "test").file.close()
    assert [path.name for path in lab.home.glob(".export-*")] == [".export-new"]


def test_recruiter_ids_need_an_editor_and_hold_no_browsers_key(lab):
    study, ids = opened(lab), prolific_ids()
    run = complete(lab, study, ids)
    enrol(lab, study.id, Identity("other", "sona-7", "key"))
    enrol(lab, study.id, Identity("anonymous", "key", "key"))
    with pytest.raises(UserError, match="editors"):
        export(lab, study, "recruiter_ids", "csv", Filters(), "test")
    with export(lab, study, "recruiter_ids", "csv", Filters(), "test", editor=True).file as file:
        found = parsed(file.read())
    assert found[0]["participant"] == run.participant
    assert [(row["status"], row["recruiter_id"], row["submission_id"]) for row in found] == [
        ("completed", ids["PROLIFIC_PID"], ids["SESSION_ID"]),
        ("active", "sona-7", ""),
        ("active", "", ""),
    ]
