"""Time the dashboard's pages on a small and a large study, over HTTP from a running server.

    python -m benchmarks.dashboard [-n RUNS]

The data is simulated: 200 completed runs and their dropouts, then copied until there are RUNS. A page's
time is the median of nine requests, after one that is not counted. `ratio` is large over small.
"""

import argparse
import re
import secrets
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

import httpx

from benchmarks.crowd import multiply
from causelab.cli.output import print_table
from causelab.lab import Lab, accounts, lifecycle
from causelab.runs.simulation import simulate
from tests.support.server import Server

STUDY = "watchtower-2"
HERE = f"studies/{STUDY}/"
PAGES = {
    "studies": "",
    "overview": HERE,
    "design": f"{HERE}design",
    "editor": f"{HERE}edit",
    "versions": f"{HERE}versions",
    "monitor": f"{HERE}monitor?mode=simulated",
    "runs": f"{HERE}runs?mode=simulated",
    "runs, last page": f"{HERE}runs?mode=simulated&page=999999",
    "runs, by status": f"{HERE}runs?mode=simulated&status=dropped",
    "runs, by flag": f"{HERE}runs?mode=simulated&flag=focus_losses",
    "export": f"{HERE}export?mode=simulated",
}


def found(pattern: str, reply: httpx.Response) -> str:
    match = re.search(pattern, reply.raise_for_status().text)
    assert match
    return match[1]


def form_token(client: httpx.Client) -> dict[str, str]:
    return {"csrf_token": found('name="csrf_token" value="([^"]+)', client.get(""))}


@contextmanager
def logged_in(lab: Lab, server: Server) -> Iterator[httpx.Client]:
    """A new administrator's client, whose addresses are below /admin/."""
    login = {"email": f"{secrets.token_hex(4)}@example.org", "password": secrets.token_hex()}
    with lab.db.write() as conn:
        accounts.create(
            conn, login["email"], "Benchmark", accounts.hash_password(login["password"]), admin=True
        )
    with httpx.Client(base_url=f"{server.url}/admin/", follow_redirects=True, timeout=120) as client:
        client.post("login", data=form_token(client) | login).raise_for_status()
        yield client


def median_ms(request: Callable[[], httpx.Response]) -> float:
    times = []
    for _ in range(10):
        began = time.perf_counter()
        request().raise_for_status()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times[1:])


def measure(client: httpx.Client) -> dict[str, float]:
    run = found('class="name"[^>]*>(\\w+)', client.get(PAGES["runs, last page"]))
    requests = {
        name: partial(client.get, path) for name, path in (PAGES | {"run": f"{HERE}runs/{run}"}).items()
    }
    requests["search"] = partial(client.post, "find", data=form_token(client) | {"terms": "nobody"})
    return {name: median_ms(request) for name, request in requests.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=10_000, help="runs in the large study")
    runs = parser.parse_args().n
    with tempfile.TemporaryDirectory() as home, closing(Lab({"CAUSELAB_HOME": home})) as lab:
        study = lifecycle.get_or_adopt(lab, STUDY, "benchmark")
        simulate(lab, study, 200, seed=1, dropout=0.1)
        with Server(lab.environment) as server, logged_in(lab, server) as client:
            small = measure(client)
            multiply(lab, study.id, runs)
            large = measure(client)
    rows = [
        (name, round(ms, 1), round(large[name], 1), round(large[name] / ms, 1)) for name, ms in small.items()
    ]
    print_table(["page", "small_ms", "large_ms", "ratio"], rows)


if __name__ == "__main__":
    main()
