import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from causelab.prolific import sync
from causelab.prolific.client import ProlificError
from causelab.store import fills
from tests.support import both_databases, people
from tests.support.clock import pass_time
from tests.support.dashboard import logged
from tests.support.prolific import TOKEN
from tests.support.studies import rows
from tests.support.visitors import wait_until


def held(lab, run):
    """How many runs count, and how many hold a lease."""
    with lab.db.read() as conn:
        cells = fills.of_pool(conn, run.pool, time.time()).values()
    return sum(cell.counted for cell in cells), sum(cell.leased for cell in cells)


@both_databases
def test_a_return_frees_the_cell_and_leaves_the_exports_until_it_is_undone(
    lab, study, prolific, finish, synced
):
    (ids, run), (_, kept) = finish(), finish()
    for status, counted in [("RETURNED", [kept]), ("PROCESSING", [kept]), ("APPROVED", [run, kept])]:
        prolific.of(ids)["status"] = status
        synced()
        assert held(lab, run) == (len(counted), 0)
        assert [row["participant"] for row in rows(lab, study, "wide")] == [r.participant for r in counted]
    assert ("Prolific", "noted a return", run.participant) in logged(lab, study)
    assert not any(value in str(logged(lab, study)) for value in ids.values())


def test_a_time_out_frees_the_cell_but_a_late_finisher_counts(
    causelab, lab, study, prolific, listing, synced
):
    ids = prolific.submit(listing, "ACTIVE")
    run = people.consent(lab, study, ids)
    synced()
    assert held(lab, run) == (0, 1)
    prolific.of(ids)["status"] = "TIMED-OUT"
    synced()
    assert held(lab, run) == (0, 0)
    people.send(lab, run.token, people.script(lab, run.token))
    synced()
    assert held(lab, run) == (1, 0)
    assert causelab("prolific", "ids", "tiny").stdout.split() == [ids["PROLIFIC_PID"]]


def test_someone_who_consents_after_returning_does_not_count(lab, study, prolific, listing, synced):
    ids = prolific.submit(listing, "RETURNED")
    synced()
    run = people.complete(lab, study, ids)
    synced()
    assert held(lab, run) == (0, 0)


def test_a_slow_answer_holds_nobody_up_and_undoes_no_newer_one(lab, study, prolific, finish, synced):
    ids, run = finish()
    waiting, go_on = threading.Event(), threading.Event()

    def stall():
        waiting.set()
        go_on.wait(20)

    prolific.after["listed"] = [stall]
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(synced)
        assert waiting.wait(20)
        people.complete(lab, study)
        prolific.of(ids)["status"] = "RETURNED"
        synced()
        assert not slow.done()
        go_on.set()
        slow.result()
    assert people.stored_run(lab, run.token).returned


@both_databases
def test_servers_share_the_turns_and_try_again_after_an_outage(lab, prolific, finish, synced, monkeypatch):
    _, run = finish("RETURNED")
    prolific.before["listed"] = [("Down", 503)] * 2
    with pytest.raises(ProlificError):
        synced()
    for calls, returned in [(2, False), (3, True)]:
        pass_time(monkeypatch, 2)
        with ThreadPoolExecutor() as pool:
            list(pool.map(sync.sync_due, [lab] * 4))
        assert prolific.calls.count("listed") == calls
        assert people.stored_run(lab, run.token).returned == returned


def test_a_running_server_notices_a_return_by_itself(lab, finish, request):
    _, run = finish("RETURNED")
    server = request.getfixturevalue("server")
    wait_until(lambda: people.stored_run(lab, run.token).returned)
    assert TOKEN not in server.output
