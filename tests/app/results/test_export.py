import csv
import io
import tracemalloc
import zipfile
from collections import Counter

import pytest

from benchmarks.crowd import multiply
from causelab.errors import UserError
from causelab.lab import Lab
from causelab.results.export import export
from causelab.results.selection import Filters
from causelab.runs import review
from causelab.runs.enrol import enrol
from causelab.scratch import scratch_folder
from causelab.store import reading
from causelab.store.identities import Identity
from tests.support import both_databases
from tests.support.people import complete, prolific_ids
from tests.support.studies import opened


def parsed(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


@both_databases
@pytest.mark.parametrize("erasing", [False, True])
def test_an_archive_is_of_one_moment_which_is_after_any_erasure_and_collection_goes_on(
    lab, monkeypatch, erasing
):
    study = opened(lab, target=20)
    before = [complete(lab, study) for _ in range(3)]
    step_keys, meanwhile = reading.step_keys, []

    def interrupted(conn, ids):
        if not meanwhile:
            meanwhile.append(complete(lab, study))
            if erasing:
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
    expected = [*before[:-1], *meanwhile] if erasing else before
    for table in tables:
        kept = (row for row in table if row.get("erased") != "TRUE")
        assert list(Counter(row["participant"] for row in kept)) == [run.participant for run in expected]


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


@pytest.mark.parametrize("occasion", ["a start", "an erasure"])
def test_what_a_power_cut_left_is_removed_but_not_an_export_under_way(lab, occasion):
    run = complete(lab, opened(lab))
    for name in (".export-old", ".causelab-old"):
        (lab.home / name).mkdir()
        (lab.home / name / "file").write_text("answers")
    with scratch_folder(lab.home) as under_way:
        Lab(lab.environment).close() if occasion == "a start" else review.erase(lab, run.id, "test")
        assert [path.name for path in lab.home.glob(".*")] == [under_way.name]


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
