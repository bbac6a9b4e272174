"""The server's processes, deadlines and logs."""

import json
import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest

from benchmarks.dashboard import form_token, logged_in
from causelab.store import files
from tests.app.web.server.sample import sample
from tests.support.people import consent, note, stored_run
from tests.support.studies import opened
from tests.support.visitors import Visitors, wait_until


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    return {"CAUSELAB_HOME": str(tmp_path_factory.mktemp("home"))}


@pytest.fixture(scope="module")
def server(environment):
    with sample(environment, idle_seconds=1) as running:
        yield running


def get(server, path, **options):
    return httpx.get(server.url + path, verify=False, timeout=30, **options)


def connect(server, opening=""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(opening.encode())
    return connection


@pytest.mark.parametrize("how", ["killed", "reloaded", "one fewer"])
def test_there_is_a_back_office_again_whatever_ends_it(environment, how):
    with sample(environment, idle_seconds=600, workers=2) as server:
        office = get(server, "/api/job/0").json()["office"]
        assert office in server.workers()
        victim, number = {
            "killed": (office, signal.SIGKILL),
            "reloaded": (server.process.pid, signal.SIGHUP),
            "one fewer": (server.process.pid, signal.SIGTTOU),
        }[how]
        os.kill(victim, number)
        wait_until(lambda: office not in server.workers())
        assert get(server, "/api/job/0").json()["office"] in server.workers()


def test_a_crowd_can_queue_while_every_worker_is_busy(server):
    workers = server.workers()
    with ExitStack() as stack:
        for pid in workers:
            os.kill(pid, signal.SIGSTOP)
            stack.callback(os.kill, pid, signal.SIGCONT)
        for _ in range(500):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=5))
    assert get(server, "/healthz").is_success


def test_headers_that_never_end_are_cut_off(server):
    with connect(server, "GET /healthz HTTP/1.1\r\nX: ") as endless, pytest.raises(ConnectionError):
        endless.sendall(b"x" * 20_000_000)


def test_a_participant_loads_no_heavy_library(lab, server):
    opened(lab, target=100)
    with Visitors(lab, server.url) as visitors:
        visitors.take_part()
    assert get(server, "/who").json()["heavy"] == []


@pytest.mark.parametrize("path", ["/who", "/api/who"])
def test_no_header_changes_where_a_request_is_from(server, path):
    claims = {"X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https", "X_Forwarded_For": "192.0.2.1"}
    seen = get(server, f"{path}?a=%26", headers=claims | {"X-Forwarded-Host": "example.org"}).json()
    assert (seen["address"], seen["url"]) == ("127.0.0.1", f"{server.url}{path}?a=%26")


def test_a_download_that_fails_midway_does_not_look_whole(server):
    assert len(get(server, "/api/stream/well").content) == 300_000
    with pytest.raises(httpx.TransportError):
        get(server, "/api/stream/badly")
    assert "BADLY" not in server.output


def test_connections_that_stall_are_closed_and_what_they_held_is_freed(lab, server):
    with (
        connect(server) as idle,
        connect(server, "GET /healthz HTTP/1.1\r\nHo") as slow,
        connect(server, "GET /api/stream/never HTTP/1.1\r\nHost: lab\r\n\r\n") as deaf,
    ):
        assert idle.recv(1) == slow.recv(1) == b""
        wait_until((lab.home / "closed-never").exists)
        received = 0
        with suppress(ConnectionResetError):
            while piece := deaf.recv(10**6):
                received += len(piece)
        assert received < 4000 * 100_000


def test_logs_say_where_it_failed_but_not_for_whom(lab, server):
    token, person = consent(lab, opened(lab, target=100)).token, "student-17"
    before = len(server.output)
    assert get(server, f"/r/{token}/fails?id={person}").status_code == 500
    with connect(server, f"GET /r/{token}?id={person} NONSENSE\r\n\r\n") as garbled:
        assert b" 400 " in garbled.recv(100)
    logged = server.output[before:]
    assert "in fails" in logged
    assert "ValueError" in logged
    assert not any(private in logged for private in (token, person, "127.0.0.1"))


def test_sigterm_finishes_requests_under_way_and_waits_for_no_idle_connection(lab, environment):
    token = consent(lab, opened(lab, target=100)).token
    body = json.dumps({"events": [note("blur")]})
    head = f"POST /r/{token}/events HTTP/1.1\r\nHost: lab\r\nContent-Length: {len(body)}\r\n\r\n"
    with (
        sample(environment, idle_seconds=600) as server,
        connect(server) as idle,
        connect(server, head + body[:9]) as saving,
        ThreadPoolExecutor() as pool,
    ):
        slow = pool.submit(get, server, "/api/slow")
        wait_until((lab.home / "begun").exists)
        server.process.terminate()
        assert idle.recv(1) == b""
        saving.sendall(body[9:].encode())
        assert saving.recv(100).startswith(b"HTTP/1.1 200")
        assert slow.result().text == "done"
        assert server.process.wait(20) == 0
    assert stored_run(lab, token).event_count == 1


def test_sigterm_finishes_an_upload_and_a_job(lab, environment):
    study = opened(lab, target=100)
    with (
        sample(environment, idle_seconds=600) as server,
        logged_in(lab, server) as client,
        ThreadPoolExecutor() as pool,
    ):
        picture = {"files": ("dot.svg", b"<svg/>")}
        upload = client.build_request("POST", "studies/tiny/files", data=form_token(client), files=picture)
        head = "".join(f"{name}: {value}\r\n" for name, value in upload.headers.items())
        body = upload.read().decode()
        with (
            connect(server) as idle,
            connect(server, f"POST {upload.url.path} HTTP/1.1\r\n{head}\r\n{body[:9]}") as sending,
        ):
            job = pool.submit(get, server, "/api/job/2?mark=working")
            wait_until((lab.home / "working").exists)
            server.process.terminate()
            assert idle.recv(1) == b""
            sending.sendall(body[9:].encode())
            assert sending.recv(100).startswith(b"HTTP/1.1 303")
        assert job.result().is_success
        assert server.process.wait(20) == 0
        assert "Traceback" not in server.output
    with lab.db.read() as conn:
        assert list(files.of_draft(conn, study.id)) == ["dot.svg"]


def test_a_port_in_use_is_named(server, causelab):
    assert f"Port {server.port} is in use" in causelab("serve", "--port", server.port, fails=True).stderr
