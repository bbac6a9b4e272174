import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.runs import review
from causelab.runs.backups import back_up, restore
from tests.support import both_databases
from tests.support.databases import contents, files_holding, write_oldest
from tests.support.people import complete, consent, note, script, send, stored_run
from tests.support.studies import add_file, opened, rows


@pytest.fixture
def file(tmp_path):
    return tmp_path / "it's 100% a backup.db"


@pytest.fixture
def new_lab(tmp_path):
    with closing(Lab({"CAUSELAB_HOME": str(tmp_path / "new")})) as empty:
        yield empty


def collect(lab):
    study = opened(lab, target=1000)
    with lab.db.write() as conn:
        add_file(conn, study, "dot.svg", "<svg>鸽 🐦\0</svg>".encode())
    return study, complete(lab, study), consent(lab, study)


@pytest.mark.parametrize("database", ["postgresql"])
def test_a_lab_moves_to_postgresql_and_back_and_collection_goes_on(lab, new_lab, file, tmp_path):
    study, _, under_way = collect(new_lab)
    back_up(new_lab, file, "test")
    restore(lab, file, "test")
    assert contents(lab) == contents(new_lab)
    assert send(lab, under_way.token, script(lab, under_way.token)).status == "completed"
    assert complete(lab, study).id == under_way.id + 1

    back_up(lab, tmp_path / "second.db", "test")
    assert files_holding(tmp_path / "second.db", lab.secret) == []
    restore(new_lab, tmp_path / "second.db", "test", replace=True)
    assert contents(new_lab) == contents(lab)
    assert [path.stat().st_mode & 0o077 for path in tmp_path.glob("*.db*")] == [0, 0]


@both_databases
def test_a_backup_during_collection_is_of_one_moment(lab, new_lab, file):
    (study, *_), done = collect(lab), threading.Event()

    def keep_collecting():
        while not done.is_set():
            complete(lab, study)

    with ThreadPoolExecutor() as pool:
        collecting = pool.submit(keep_collecting)
        try:
            back_up(lab, file, "test")
        finally:
            done.set()
    collecting.result()
    restore(new_lab, file, "test")
    copy = contents(new_lab)
    assert sum(run.event_count for run in copy["runs"]) == len(copy["events"]) > 0
    assert sum(run.counted for run in copy["runs"]) == sum(fill.counted for fill in copy["fills"])
    assert len(copy["runs"]) == len(copy["plans"]) == len(copy["identities"])


@both_databases
def test_restore_replaces_data_only_when_told_to_and_keeps_a_copy(lab, new_lab, file, causelab):
    study, *_ = collect(lab)
    causelab("backup", file)
    assert "exists" in causelab("backup", file, fails=True).stderr
    then = contents(lab)
    complete(lab, study)
    now = contents(lab)
    assert "--replace" in causelab("restore", file, fails=True).stderr
    assert contents(lab) == now
    said = causelab("restore", file, "--replace").stderr
    assert contents(lab) == then
    [kept] = (lab.home / "backups").iterdir()
    assert str(kept) in said
    restore(new_lab, kept, "test")
    assert contents(new_lab) == now


@pytest.mark.parametrize("lost", ["causelab.db*", "erasures"])
def test_a_restore_brings_back_no_erasure(lab, environment, file, lost):
    study, finished, under_way = collect(lab)
    send(lab, under_way.token, script(lab, under_way.token)[:4])
    kept = complete(lab, study)
    back_up(lab, file, "test")
    review.erase(lab, finished.id, "test")
    send(lab, under_way.token, [note("withdraw")])
    lab.close()
    for path in lab.home.glob(lost):
        path.unlink()
    with closing(Lab(environment)) as again:
        assert restore(again, file, "test", replace=True)[1] == 2
        assert {event["participant"] for event in rows(again, study, "events")} == {kept.participant}
        stubs = [stored_run(again, run.token) for run in (finished, under_way)]
        assert [(run.status, run.erased) for run in stubs] == [("completed", True), ("withdrawn", True)]
        assert sum(fill.counted for fill in contents(again)["fills"]) == 1


@both_databases
def test_a_backup_from_an_older_release_is_migrated_and_left_as_it_was(lab, file):
    write_oldest(file)
    before = file.read_bytes()
    restore(lab, file, "test")
    assert [study.name for study in contents(lab)["studies"]] == ["old"]
    assert file.read_bytes() == before


@pytest.mark.parametrize("spoil", [lambda _: b"", lambda _: b"a,b\n" * 500, lambda whole: whole[:-9000]])
def test_a_file_that_is_no_whole_backup_changes_nothing(lab, file, spoil):
    collect(lab)
    back_up(lab, file, "test")
    file.write_bytes(spoil(file.read_bytes()))
    before = contents(lab)
    with pytest.raises(UserError, match="not a causelab backup, or it is damaged"):
        restore(lab, file, "test", replace=True)
    assert contents(lab) == before


@both_databases
def test_restore_refuses_while_a_server_is_running_here_or_on_another_machine(
    environment, server, file, database
):
    elsewhere = {"CAUSELAB_HOME": str(file.parent / "other")} if database == "postgresql" else {}
    with closing(Lab(environment | elsewhere)) as lab:
        back_up(lab, file, "test")
        with pytest.raises(UserError, match="Stop every"):
            restore(lab, file, "test", replace=True)
