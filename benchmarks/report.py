"""Time `causelab report` as a whole command, and the planned tests on many simulated experiments.

    python benchmarks/report.py [-n PARTICIPANTS] [STUDY ...]

Prints CSV. `seconds` is the best of three runs. `times_imports` divides it by the time that Python takes
only to start and import the libraries which a report needs. All data is simulated, in a temporary folder.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from causelab.cli.studies import stored
from causelab.lab import Lab
from causelab.results.planned import run_analyses
from causelab.results.report import body_html, build_report
from causelab.results.selection import select
from causelab.runs.simulation import simulate

CAUSELAB = str(Path(sys.executable).with_name("causelab"))
IMPORTS = "import jinja2, matplotlib.figure, pandas, pydantic, scipy.special, sqlalchemy"
EXPERIMENTS = 2000


def best(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, number=1, repeat=3))


def jobs(lab: Lab, name: str, n: int) -> dict[str, Callable[[], object]]:
    study = stored(lab, name)
    simulate(lab, study, n, seed=1)
    with select(lab, study.id, "simulated") as selection:
        report = build_report(selection)
    scores = np.random.default_rng(1).random((EXPERIMENTS, len(report.ratings)))

    def page() -> str:
        with select(lab, study.id, "simulated") as selection:
            return body_html(build_report(selection), lambda name, format: "")

    command = [CAUSELAB, "report", name, "--mode", "simulated", "-o", str(lab.home / "report.html")]
    run = partial(subprocess.run, env=lab.environment, check=True, capture_output=True)
    return {
        "command": partial(run, command),
        "command with --figures": partial(run, [*command, "--figures", str(lab.home)]),
        "results page in a running process": page,
        f"planned tests of {EXPERIMENTS} experiments": partial(
            run_analyses, report.design, report.ratings, scores
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("studies", nargs="*", default=["watchtower-2", "watchtower-4", "mouse-gene-2"])
    parser.add_argument("-n", type=int, default=400)
    arguments = parser.parse_args()
    imports = best(partial(subprocess.run, [sys.executable, "-c", IMPORTS], check=True))
    table = csv.writer(sys.stdout)
    table.writerow(["study", "participants", "job", "seconds", "times_imports"])
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    with tempfile.TemporaryDirectory() as home, closing(Lab(environment | {"CAUSELAB_HOME": home})) as lab:
        for name in arguments.studies:
            for title, job in jobs(lab, name, arguments.n).items():
                seconds = best(job)
                table.writerow([name, arguments.n, title, f"{seconds:.2f}", f"{seconds / imports:.2f}"])
                sys.stdout.flush()


if __name__ == "__main__":
    main()
