"""Two machines share one PostgreSQL behind nginx, under a sub-path, configured as the manual says."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from causelab.lab import Lab
from causelab.lab.accounts import links
from tests.support.people import prolific_ids
from tests.support.server import Process, Server, free_port
from tests.support.studies import opened
from tests.support.visitors import Visitors

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"


def nginx(folder, port, servers):
    """The example, on this test's ports and without TLS."""
    site = re.sub(r"^ *ssl_.*\n", "", EXAMPLE.read_text(), flags=re.MULTILINE)
    site = site.replace("listen 443 ssl", f"listen 127.0.0.1:{port}")
    for example, server in zip(("10.0.0.1:8000", "10.0.0.2:8000"), servers, strict=True):
        site = site.replace(example, f"127.0.0.1:{server.port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    spools = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {spools} {site} }}"
    (folder / "nginx.conf").write_text(main)
    command = [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    return Process(command, port, {}, ready_at="/lab/healthz")


@pytest.fixture
def cluster(postgres, tmp_path):
    port = free_port()
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "CAUSELAB_PUBLIC_URL": f"http://127.0.0.1:{port}/lab",
        "CAUSELAB_PROXIES": "1",
    }
    servers = [Server(shared | {"CAUSELAB_HOME": str(tmp_path / machine)}) for machine in "ab"]
    with ExitStack() as stack:
        # They start together, on a database that has no tables yet.
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(stack.enter_context, servers))
        proxy = stack.enter_context(nginx(tmp_path, port, servers))
        lab = stack.enter_context(closing(Lab(shared | {"CAUSELAB_HOME": str(tmp_path / "laptop")})))
        yield lab, servers, proxy


def addresses_in(page):
    return set(re.findall(r'(?:href=|src=|action=|_url": ?)"(/[^"]*)"', page.text))


def assert_one_login_serves_both(lab, servers, proxy):
    with httpx.Client(base_url=proxy.url, follow_redirects=True, verify=False) as browser:
        form = browser.get(f"/lab{links.path(links.first_account(lab))}")
        fields = {"csrf_token": re.search(r'name="csrf_token"[^>]*value="([^"]+)', form.text)[1]}
        fields |= {"email": "ada@example.org", "name": "Ada", "password": "a long, long password"}
        home = browser.post(form.url, data=fields).raise_for_status()
        assert home.url.path == browser.get("/lab/admin").url.path == "/lab/admin/"
        assert all(address.startswith("/lab/") for address in addresses_in(home))
        assert all(cookie.path.startswith("/lab/admin") for cookie in browser.cookies.jar)
        for server in servers:
            assert browser.get(f"{server.url}/lab/admin/", follow_redirects=False).status_code == 200


def test_a_study_goes_on_under_a_sub_path_when_one_of_two_servers_is_killed(cluster):
    lab, servers, proxy = cluster
    study = opened(lab, target=20)
    assert_one_login_serves_both(lab, servers, proxy)
    with httpx.Client(base_url=proxy.url, follow_redirects=True, verify=False) as browser:
        ids = prolific_ids()
        consent = browser.get("/lab/s/tiny", params=ids)
        player = browser.post("/lab/s/tiny", data=ids | {"decision": "agree"})
        assert player.url.path.startswith("/lab/r/")
        addresses = addresses_in(consent) | addresses_in(player)
        assert {"/lab/s/tiny", f"{player.url.path}/events", "/lab/static/runner/main.js"} <= addresses
        assert all(address.startswith("/lab/") for address in addresses)
        assert all(browser.get(address).is_success for address in addresses if "/static/" in address)

    with Visitors(lab, lab.public_url) as visitors:
        with visitors.crowd(12):
            visitors.let_save(60, wait_for=30)
            servers[0].kill()
        visitors.assert_all_paid(study)
    logs = "".join(process.output for process in (*servers, proxy))
    assert not any(token in logs for token, _, _ in visitors.acknowledged)
