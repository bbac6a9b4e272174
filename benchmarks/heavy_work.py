"""How long a colleague's dashboard page takes while one person keeps the server's jobs busy.

    python -m benchmarks.heavy_work [-n RUNS]

One study has RUNS simulated runs, and another has 2,000 cells. Each load lasts ten seconds, during which the
colleague asks for a small study's overview ten times a second. Memory is the most that all of the server's
processes held together.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count

import httpx

from benchmarks.crowd import multiply
from benchmarks.dashboard import form_token, logged_in
from benchmarks.load import report
from causelab.lab import Lab, lifecycle
from causelab.runs.simulation import simulate
from tests.support import studies
from tests.support.server import Server

SECONDS = 10
STUDY, LARGE = "studies/watchtower-2/", "studies/large/"
TABLES = ("all", "trials", "events", "ratings", "wide", "answers", "participants", "codebook")
NAMES = {"kingdom": 10, "palace": 5}
CELLS = {
    "extends": "watchtower-2",
    "target": 2000,
    "factors": {
        word: {f"n{n}": {"words": {word: f"No. {n}"}} for n in range(levels)}
        for word, levels in NAMES.items()
    },
    "published": None,
}


def loads(client: httpx.Client) -> dict[str, list[Callable[[], object]]]:
    """For each load, the requests that are made at once, again and again."""
    form, edits = form_token(client), count()

    def get(path: str, patience: float = SECONDS) -> Callable[[], object]:
        return lambda: client.get(path, timeout=patience)

    def check() -> object:
        text = studies.source("large", **CELLS, summary=f"Edit {next(edits)}")
        return client.post(f"{LARGE}edit/check", data=form | {"source": text}, timeout=0.7)

    return {
        "Nothing": [],
        "Eight requests for all.xlsx, abandoned": [get(f"{STUDY}export/all.xlsx?mode=simulated", 2)] * 8,
        "Eight different workbooks": [get(f"{STUDY}export/{table}.xlsx?mode=simulated") for table in TABLES],
        "Five views of the results": [get(f"{STUDY}results?mode=simulated")] * 5,
        "Typing in the large study": [check],
        "Its Power tab": [get(f"{LARGE}power{part}") for part in ("", "/curves", "/samples")],
    }


@contextmanager
def repeating(requests: list[Callable[[], object]]) -> Iterator[None]:
    ended = False

    def repeat(request: Callable[[], object]) -> None:
        while not ended:
            with suppress(httpx.TimeoutException):
                request()

    with ThreadPoolExecutor(len(requests) + 1) as pool:
        futures = [pool.submit(repeat, request) for request in requests]
        try:
            yield
        finally:
            ended = True
    for future in futures:
        future.result()


def seconds_for(client: httpx.Client, *paths: str) -> float:
    began = time.perf_counter()
    for path in paths:
        client.get(path).raise_for_status()
    return time.perf_counter() - began


def watch(colleague: httpx.Client, server: Server) -> tuple[float, float, float]:
    """The page's median and longest time in ms, and the most memory."""
    times, memory, end = [], 0.0, time.monotonic() + SECONDS
    while time.monotonic() < end:
        times.append(1000 * seconds_for(colleague, "studies/tiny/"))
        with suppress(OSError):
            memory = max(memory, report.memory_mib(server.process.pid))
        time.sleep(0.1)
    return statistics.median(times), max(times), memory


def power_beside_a_busy_process(client: httpx.Client) -> None:
    parts = [f"{STUDY}power{part}" for part in ("", "/curves", "/samples", "/recovery")]
    alone = [seconds_for(client, *parts) for _ in range(2)][1]
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            beside = seconds_for(client, *parts)
        finally:
            busy.kill()
    print(f"\nA small study's Power tab: {alone:.1f} s alone, and {beside:.1f} s beside a busy process.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=4000, help="runs in the study that is exported")
    runs = parser.parse_args().n
    with tempfile.TemporaryDirectory() as home, closing(Lab({"CAUSELAB_HOME": home})) as lab:
        study = lifecycle.get_or_adopt(lab, "watchtower-2", "benchmark")
        simulate(lab, study, 200, seed=1)
        multiply(lab, study.id, runs)
        studies.draft(lab, "large", **CELLS)
        studies.opened(lab)
        with (
            Server(lab.environment, workers=2) as server,
            logged_in(lab, server) as busy,
            logged_in(lab, server) as colleague,
        ):
            report.heading("Load", "Median, ms", "Times idle", "Longest, ms", "MiB")
            seconds_for(colleague, "studies/tiny/")
            idle = None
            for name, requests in loads(busy).items():
                with repeating(requests):
                    median, longest, memory = watch(colleague, server)
                idle = idle or median
                report.row(name, median, median / idle, longest, memory)
            power_beside_a_busy_process(busy)


if __name__ == "__main__":
    main()
