"""Heavy work in a real server's pool."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

import httpx
import psutil
import pytest

from benchmarks.crowd import multiply
from benchmarks.dashboard import form_token, logged_in
from causelab.lab import Lab, tokens
from causelab.runs import review
from tests.app.web.server.sample import sample
from tests.support.people import complete
from tests.support.studies import draft, opened, source
from tests.support.visitors import wait_until


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with closing(Lab({"CAUSELAB_HOME": str(tmp_path_factory.mktemp("home"))})) as own:
        yield own


@pytest.fixture(scope="module")
def server(lab):
    with sample(lab.environment | {"OPENBLAS_NUM_THREADS": "8"}, workers=2) as running:
        yield running


def get(server, path, **options):
    return httpx.get(server.url + path, verify=False, timeout=60, **options)


@contextmanager
def asking(server, path, head=""):
    """A request that is abandoned when the block ends."""
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: lab\r\n{head}\r\n".encode())
        yield


def begun(lab, mark):
    """The ids of the processes that have begun the job."""
    path = lab.home / mark
    return list(map(int, path.read_text().split())) if path.exists() else []


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_job_has_a_process_of_its_own_with_one_blas_thread(server):
    done = get(server, "/api/job/0").json()
    assert (done["pid"] in server.workers(), done["office"] in server.workers()) == (False, True)
    assert done["blas"] == "1"


def test_equal_jobs_are_done_once_for_all_who_wait_even_if_the_first_leaves(lab, server):
    with ThreadPoolExecutor(8) as pool:
        with asking(server, "/api/job/3?mark=shared"):
            wait_until(lambda: begun(lab, "shared"))
            others = [pool.submit(get, server, f"/api/job/3?mark=shared&user={n}") for n in range(8)]
        assert {other.result().json()["pid"] for other in others} == set(begun(lab, "shared"))
    assert len(begun(lab, "shared")) == 1


def test_a_job_shows_its_progress_to_its_user_and_is_stopped_when_nobody_waits(lab, server):
    with asking(server, "/api/job/600?mark=first"):
        (pid,) = wait_until(lambda: begun(lab, "first"))
        with asking(server, "/api/job/600?mark=second"):
            shown = [["Working", True, 0.5, "half-way"], ["Working", False, None, ""]]
            wait_until(lambda: get(server, "/api/jobs").json() == shown)
            assert get(server, "/api/jobs?user=bob").json() == []
        wait_until(lambda: len(get(server, "/api/jobs").json()) == 1)
    wait_until(lambda: has_ended(pid))
    assert (get(server, "/api/job/0").is_success, begun(lab, "second")) == (True, [])


def test_one_users_queue_holds_up_neither_another_user_nor_a_quick_job_and_has_a_limit(lab, server):
    with ExitStack() as stack:
        for number in range(16):
            stack.enter_context(asking(server, f"/api/job/{600 + number}?mark=greedy"))
        wait_until(lambda: len(get(server, "/api/jobs").json()) == 16)
        assert get(server, "/api/job/0?user=bob").is_success
        stack.enter_context(asking(server, "/api/job/600?mark=also&user=bob"))
        wait_until(lambda: begun(lab, "also"))
        assert get(server, "/api/job/0?quick&user=cy").is_success
        refused = get(server, "/api/job/0")
        assert (refused.status_code, len(begun(lab, "greedy"))) == (503, 1)
        assert get(server, "/admin/login").is_success


def test_a_job_that_needs_too_much_memory_or_dies_fails_alone(lab, server):
    assert get(server, "/api/job/0?megabytes=100").json()["held"] == 100
    assert get(server, "/api/job/0?megabytes=2600").status_code == 400
    with ThreadPoolExecutor() as pool:
        doomed = pool.submit(get, server, "/api/job/600?mark=doomed")
        os.kill(wait_until(lambda: begun(lab, "doomed"))[0], signal.SIGKILL)
        assert doomed.result().status_code == 503
    os.kill(idle := get(server, "/api/job/0").json()["pid"], signal.SIGKILL)
    wait_until(lambda: not psutil.pid_exists(idle))
    assert get(server, "/api/job/0").is_success


def test_the_dashboards_heavy_pages_load_nothing_heavy_into_a_worker(environment):
    with closing(Lab(environment)) as own, sample(environment) as server, logged_in(own, server) as client:
        opened(own)
        levels = {f"k{n}": {"words": {"kingdom": f"Kingdom {n}"}} for n in range(150)}
        large = {
            "factors": {"latency": {"G2/G4": None, "G3/G3": None, "G4/G2": None}, "name": levels},
            "target": 300,
        }
        form = form_token(client)
        client.post("studies/tiny/results/simulate", data=form).raise_for_status()
        pages = "design design/latencies.svg power power/curves results export/all.xlsx results/report.html"
        for page in pages.split():
            client.get(f"studies/tiny/{page}?mode=simulated").raise_for_status()
        assert client.get("studies/tiny/results/figures/nothing.png?mode=simulated").status_code == 404
        verdicts = [
            client.post("studies/tiny/edit/check", data=form | {"source": source("tiny", **keys)}).text
            for keys in (large, {"target": 3})
        ]
        assert ("No problems" in verdicts[0], "1 problem" in verdicts[1]) == (True, True)
        draft(own, **large)
        assert "300" in client.get("studies/tiny/open").raise_for_status().text
        draft(own, **large | {"target": 301})
        assert client.get("studies/tiny/power").status_code == 409
        assert get(server, "/who").json()["heavy"] == []


@pytest.mark.parametrize(
    "ending", ["abandoned", "job killed", "office killed", "server killed", "withdrawal"]
)
def test_no_file_of_an_export_outlasts_its_process_or_an_erasure(environment, ending):
    def folders():
        return {path.name: path for path in own.home.glob(".*")}

    def first_run_is_on_disk():
        with suppress(FileNotFoundError):
            files = [path for folder in folders().values() for path in folder.rglob("*") if path.is_file()]
            return any(run.participant.encode() in path.read_bytes() for path in files)

    with closing(Lab(environment)) as own, sample(environment) as server:
        study = opened(own, target=10_000, task={"pigeons": 13})
        run = complete(own, study)
        multiply(own, study.id, 2000)
        with own.db.write() as conn:
            head = f"Authorization: Bearer {tokens.create(conn, 'script', None, [])}\r\n"
        done = get(server, "/api/job/0").json()
        with asking(server, "/api/v1/studies/tiny/all.xlsx", head):
            wait_until(first_run_is_on_disk)
            if ending == "withdrawal":
                review.erase(own, run.id, "test")
                wait_until(lambda: not first_run_is_on_disk() and folders(), 10)
            elif ending == "server killed":
                server.kill()
            elif ending != "abandoned":
                os.kill(done["pid" if ending == "job killed" else "office"], signal.SIGKILL)
                wait_until(lambda: not folders(), 10)
        wait_until(lambda: not folders() and has_ended(done["pid"]), 10)
