"""How reconciling with Prolific scales: the time for a row of a large study, against that of a small one.

python -m benchmarks.prolific [SMALL LARGE]
"""

import secrets
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing

from benchmarks.scratch import open_study
from causelab.lab import Lab
from causelab.prolific import reconcile
from causelab.prolific.demographic_export import upload
from causelab.prolific.pay import statement
from causelab.prolific.pay.accounts import Books
from causelab.prolific.review import review
from causelab.runs.enrol import enrol
from causelab.store import studies
from causelab.store.identities import Identity
from causelab.store.prolific import submissions

CELLS = 40


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def measure(people: int) -> dict[str, float]:
    """Processor seconds for each job, on a scratch study with made-up ids, a tenth of them returned."""
    with tempfile.TemporaryDirectory() as home, closing(Lab({"CAUSELAB_HOME": home})) as lab:
        open_study(lab, "watchtower-2", CELLS * people)
        with lab.db.read() as conn:
            (study,) = studies.every(conn)
        lines = ["Submission id,Participant id,Status,Time taken,Age,Sex"]
        for number in range(people):
            person, session = secrets.token_hex(12), secrets.token_hex(12)
            enrol(lab, study.id, Identity("prolific", person, session))
            status = "AWAITING REVIEW" if number % 10 else "RETURNED"
            lines.append(f"{session},{person},{status},{300 + number % 99},{18 + number % 60},Female")
        taken = {"upload": seconds(lambda: upload(lab, study, "\n".join(lines).encode(), "benchmark"))}
        with lab.db.read() as conn:
            heard = list(submissions.of_study(conn, study.id).values())
            taken["review list"] = seconds(lambda: review(Books(lab, conn, study)))
            taken["accounts"] = seconds(lambda: list(statement.rows(Books(lab, conn, study))))
            taken["sync without news"] = seconds(lambda: reconcile.news(conn, study.id, heard))
        return taken


def main(small: int = 200, large: int = 5000) -> None:
    few, many = measure(small), measure(large)
    print(f"{'job':20}{small:>8} rows{large:>8} rows   ratio a row")
    for job in few:
        ratio = (many[job] / large) / (few[job] / small)
        print(f"{job:20}{few[job] * 1000:10.0f} ms{many[job] * 1000:10.0f} ms{ratio:14.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
