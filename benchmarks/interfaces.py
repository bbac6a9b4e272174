"""Time commands, API endpoints and the heavy dashboard pages, on a small and a large study.

    python -m benchmarks.interfaces [--study NAME] [-n RUNS]

The data is simulated: 100 runs, then copied until there are RUNS. A command is timed once, as a whole
process. A request is the better of two to a running server. `ratio` is large over small.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

import httpx

from benchmarks.crowd import multiply
from benchmarks.dashboard import logged_in
from causelab.cli.output import print_table
from causelab.lab import Lab, lifecycle, tokens
from causelab.runs.simulation import simulate
from tests.support.server import CAUSELAB, Server, process_environment

SMALL = 100
COMMANDS = [
    "--help",
    "catalog",
    "check {study}",
    "design {study}",
    "preview {study}",
    *(
        f"export {{study}} {table} --mode simulated"
        for table in ("participants", "ratings", "trials", "wide")
    ),
    "export {study} ratings --mode simulated -o ratings.xlsx",
    "export {study} ratings --mode simulated -o ratings.sav",
    "export {study} all --mode simulated --format psychds -o all.zip",
    "report {study} --mode simulated -o report.html",
    "backup backup.db",
]
REQUESTS = [
    "api/v1/studies",
    "api/v1/studies/{study}",
    "api/v1/studies/{study}/design",
    "api/v1/studies/{study}/predictions",
    "api/v1/studies/{study}/ratings.csv?mode=simulated",
    "api/v1/studies/{study}/events.jsonl?mode=simulated",
    "api/v1/studies/{study}/fits?mode=simulated",
    "admin/new",
    "admin/studies/{study}/results?mode=simulated",
    "admin/studies/{study}/prolific",
]


def seconds(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    job()
    return time.perf_counter() - began


def measure(lab: Lab, server: Server, client: httpx.Client, study: str) -> dict[str, float]:
    times = {}
    with tempfile.TemporaryDirectory() as folder:
        run = partial(
            subprocess.run,
            env=process_environment(lab.environment),
            cwd=folder,
            capture_output=True,
            check=True,
        )
        for command in COMMANDS:
            times[f"causelab {command}"] = seconds(
                partial(run, [CAUSELAB, *command.format(study=study).split()])
            )

    def get(path: str) -> None:
        client.get(f"{server.url}/{path.format(study=study)}").raise_for_status()

    return times | {path: min(seconds(partial(get, path)) for _ in range(2)) for path in REQUESTS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", default="watchtower-3")
    parser.add_argument("-n", type=int, default=5000, help="runs in the large study")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, closing(Lab({"CAUSELAB_HOME": home})) as lab:
        study = lifecycle.get_or_adopt(lab, options.study, "benchmark")
        simulate(lab, study, SMALL, seed=1)
        with lab.db.write() as conn:
            token = tokens.create(conn, "benchmark", None, [])
        with Server(lab.environment) as server, logged_in(lab, server) as client:
            client.headers["Authorization"] = f"Bearer {token}"
            small = measure(lab, server, client, study.name)
            multiply(lab, study.id, options.n)
            large = measure(lab, server, client, study.name)
    rows = [
        (job.format(study="STUDY"), round(taken, 3), round(large[job], 3), round(large[job] / taken, 1))
        for job, taken in small.items()
    ]
    print_table(["job", "small_s", "large_s", "ratio"], rows)


if __name__ == "__main__":
    main()
