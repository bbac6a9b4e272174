"""Time the planning commands as whole processes, and the explorer's answer in a running one.

    python benchmarks/planning.py

Prints CSV. `seconds` is the best of three runs. `times_imports` divides it by the time that Python takes
only to start and import the libraries which `causelab power` needs.
"""

import csv
import itertools
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from causelab.lab import Lab, accounts
from causelab.lab.accounts import logins
from causelab.web import create_app

CAUSELAB = str(Path(sys.executable).with_name("causelab"))
IMPORTS = "import pydantic, ruamel.yaml, scipy.optimize, scipy.special, sqlalchemy"
COMMANDS = [
    "power watchtower-4 -n 384",
    "power watchtower-4 -n 3840",
    "power mouse-gene-2 -n 82",
    "power watchtower-3 --reach 0.9",
    "recover watchtower-2",
    "recover mouse-gene-2",
    "search race generalized expected_latency",
    "search contingency sisc generalized",
]
EXPLORED = [
    "family=race&onset_gap=700&pigeons=50&mean_c={}00",
    "family=contingency&treated_with=50&treated_without=50&control_without=50&control_with={}",
]


def explorer_jobs(lab: Lab) -> dict[str, Callable[[], object]]:
    """Each request has a new setting."""
    client, values = create_app(lab).test_client(), itertools.cycle(range(20, 50))
    with lab.db.write() as conn:
        login = logins.begin(conn, accounts.create(conn, "bench@example.org", "Bench", "", admin=False))
    with client.session_transaction("/admin/") as session:
        session["login"] = login

    def explore(query: str) -> None:
        if client.get(f"/admin/explore/figures?{query.format(next(values))}").status_code != 200:
            raise RuntimeError("The explorer did not answer.")

    return {f"explorer, {query.partition('&')[0]}": partial(explore, query) for query in EXPLORED}


def main() -> None:
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    table = csv.writer(sys.stdout)
    table.writerow(["job", "seconds", "times_imports"])
    with tempfile.TemporaryDirectory() as home, closing(Lab(environment | {"CAUSELAB_HOME": home})) as lab:
        run = partial(subprocess.run, env=lab.environment, check=True, capture_output=True)
        imports = min(timeit.repeat(partial(run, [sys.executable, "-c", IMPORTS]), number=1, repeat=3))
        jobs = explorer_jobs(lab) | {line: partial(run, [CAUSELAB, *line.split()]) for line in COMMANDS}
        for title, job in jobs.items():
            seconds = min(timeit.repeat(job, number=1, repeat=3))
            table.writerow([title, f"{seconds:.3f}", f"{seconds / imports:.2f}"])
            sys.stdout.flush()


if __name__ == "__main__":
    main()
