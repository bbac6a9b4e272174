"""One real worker, and clients that are slow, greedy or merely ordinary."""

import json
import re
import socket
from contextlib import ExitStack, closing

import httpx
import pytest

from causelab.lab import Lab
from causelab.locations import STATIC
from causelab.runs.events import MOST_BYTES
from tests.support.people import consent, note, prolific_ids, stored_run
from tests.support.server import Server
from tests.support.studies import opened
from tests.support.visitors import Visitors


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with closing(Lab({"CAUSELAB_HOME": str(tmp_path_factory.mktemp("home"))})) as own:
        yield own


@pytest.fixture(scope="module")
def study(lab):
    return opened(lab, target=100)


@pytest.fixture(scope="module")
def server(lab, study):
    with Server(lab.environment) as running:
        yield running


@pytest.fixture
def http(server):
    with httpx.Client(base_url=server.url, verify=False, timeout=30) as client:
        yield client


def test_idle_and_slow_connections_leave_the_server_free(lab, server, study):
    token = consent(lab, study).token
    head = "HTTP/1.1\r\nHost: lab\r\n"
    openings = [
        "",
        "GET /s/tiny HTTP/1.1\r\nHo",
        *(
            f"POST {path} {head}Content-Length: 900\r\n\r\n{{"
            for path in (f"/r/{token}/events", "/s/tiny", "/admin/")
        ),
        # These ask for more than the network holds, and read none of it.
        f"GET /r/{token} {head}\r\n" * 20,
    ]
    with ExitStack() as stack, Visitors(lab, server.url) as visitors:
        for opening in openings * 25:
            connection = stack.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            connection.connect(("127.0.0.1", server.port))
            connection.sendall(opening.encode())
        assert visitors.take_part()["name"] == "completed"
        assert visitors.client.get("admin/", timeout=20).status_code < 500
        assert visitors.statuses.keys() == {200, 303}


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("path", ["/r/{}/events", "/s/tiny"])
def test_an_oversized_request_is_refused_with_its_cause(lab, study, http, path, chunked):
    token = consent(lab, study).token
    body = json.dumps({"events": [note("blur")]}).encode().ljust(4 * MOST_BYTES)
    response = http.post(path.format(token), content=iter([body]) if chunked else body)
    assert (response.status_code, response.json()["error"]) == (413, "A request may have at most 256 kB.")
    assert stored_run(lab, token).event_count == 0


def test_a_save_gets_the_same_reply_as_it_does_from_flask(lab, study, http, client):
    path = f"/r/{consent(lab, study).token}/events"
    bodies = [json.dumps({"events": [event]}) for event in (note("blur"), note("answer", 999))]
    for address, body in [
        (path, "{"),
        *((path, body) for body in bodies),
        (f"/r/{'x' * 32}/events", bodies[0]),
    ]:
        served, direct = http.post(address, content=body), client.post(address, data=body)
        assert (served.status_code, served.json()) == (direct.status_code, direct.json)
        assert served.headers["cache-control"] == direct.headers["cache-control"]


def test_a_static_file_is_compressed_only_on_request_and_sent_only_once(http):
    address, content = "/static/runner/run.js", (STATIC / "runner/run.js").read_bytes()
    packed, plain = (http.get(address, headers={"accept-encoding": kind}) for kind in ("gzip", "gzip;q=0"))
    assert packed.content == plain.content == content
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert packed.headers["content-type"] == "text/javascript; charset=utf-8"
    assert http.get(address, headers={"if-none-match": packed.headers["etag"]}).status_code == 304
    assert http.head(address).status_code == 200
    assert http.get("/static/%2e%2e/pyproject.toml").status_code == 404


def test_the_first_page_stays_under_35_kb(http):
    waiting, seen, size = [http.get("/s/tiny", params=prolific_ids())], set(), 0
    while waiting:
        response = waiting.pop().raise_for_status()
        size += response.num_bytes_downloaded + sum(len(a) + len(b) + 4 for a, b in response.headers.raw)
        wanted = re.findall(r'(?:href=|src=|^import .*|url\()"([./][^"]+)"', response.text, re.MULTILINE)
        new = {response.url.join(address) for address in wanted} - seen
        seen |= new
        waiting += [http.get(address) for address in new]
    assert len(seen) >= 3
    assert size < 35_000
