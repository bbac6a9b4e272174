"""Download the trials as CSV from causelab and from oTree, each from its own running server.

    python -m benchmarks.exports [-n PARTICIPANTS] [--times K] [--formats]

Each person has 26 trials. causelab's table has 17 columns and oTree's 7. The data is simulated: 200 runs,
copied. Times are the best of three, taken in turns. `added_mib` is how far the peak memory of the server's
processes rose during those downloads, after one of an empty table has loaded the study. causelab is then
measured again with K times the people. `--formats` also times the other tables and formats, once each.
"""

import argparse
import re
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import httpx

from benchmarks import otree_peer
from benchmarks.crowd import multiply
from benchmarks.load.report import _processes, cpu_seconds
from causelab.cli.output import print_table
from causelab.lab import Lab, lifecycle, tokens
from causelab.results.tables import TABLES
from causelab.runs.simulation import simulate
from tests.support.server import Process, Server

TRIALS = 26
STUDY = "watchtower-2"
OTHERS = [f"{name}.csv" for name in TABLES if name != "trials"]
OTHERS += ["trials.jsonl", "trials.sav", "trials.xlsx", "all.psychds"]


@dataclass
class Download:
    server: Process
    path: str
    headers: dict[str, str]
    seconds: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    size: int = 0
    lines: int = 0
    added_mib: float = 0

    def run(self) -> None:
        group = self.server.process.pid
        peak, cpu, began = peak_mib(group), cpu_seconds(group), time.perf_counter()
        self.size = self.lines = 0
        with httpx.stream("GET", self.server.url + self.path, headers=self.headers, timeout=1200) as reply:
            for chunk in reply.raise_for_status().iter_bytes():
                self.size, self.lines = self.size + len(chunk), self.lines + chunk.count(b"\n")
        self.seconds.append(time.perf_counter() - began)
        self.cpu.append(cpu_seconds(group) - cpu)
        self.added_mib += peak_mib(group) - peak


def peak_mib(group: int) -> float:
    """The most that each process of the group has ever held, summed."""
    texts = ((path / "status").read_text() for path, _ in _processes(group))
    return sum(int(size) for text in texts for size in re.findall(r"VmHWM:\s+(\d+)", text)) / 1024


@contextmanager
def otree(folder: Path, people: int) -> Iterator[Download]:
    with otree_peer.serve(folder) as server:
        otree_peer.make_seats(server.url, people)
    with closing(sqlite3.connect(folder / "db.sqlite3")) as db, db:
        db.executemany(
            "INSERT INTO watchtower_trial"
            " (player_id, trial, planned_ms, shown_ms, frame_rate, dropped_frames)"
            " VALUES (?, ?, ?, ?, 60, 0)",
            ((p + 1, t + 1, 1000.3 + p % 997, 1016.7 + t) for p in range(people) for t in range(TRIALS)),
        )
    # A new process, so that making the seats has not raised its peak.
    with otree_peer.serve(folder) as server:
        yield Download(
            server, "/api/export_app_custom?app=watchtower", {"otree-rest-key": otree_peer.REST_KEY}
        )


@contextmanager
def causelab(home: Path, people: int) -> Iterator[Callable[[str], Download]]:
    environment = {"CAUSELAB_HOME": str(home)}
    with closing(Lab(environment)) as lab:
        study = lifecycle.get_or_adopt(lab, STUDY, "benchmark")
        simulate(lab, study, min(people, 200), seed=1)
        multiply(lab, study.id, people)
        with lab.db.write() as conn:
            headers = {"Authorization": f"Bearer {tokens.create(conn, 'benchmark', None, [])}"}
    with Server(environment) as server:

        def download(file: str, more: str = "") -> Download:
            return Download(server, f"/api/v1/studies/{STUDY}/{file}?mode=simulated{more}", headers)

        download("trials.csv", "&status=withdrawn").run()
        yield download


def measure(folder: Path, people: int, times: int, formats: bool) -> Iterator[tuple[object, ...]]:
    with otree(folder / "otree", people) as peer, causelab(folder / "small", people) as download:

        def row(name: str, n: int, done: Download, comparable: bool = True) -> tuple[object, ...]:
            assert not comparable or done.lines == 1 + n * TRIALS, f"{name} sent {done.lines} lines."
            ratio = round(min(peer.seconds) / people / (min(done.seconds) / n), 2) if comparable else None
            figures = min(done.seconds), min(done.cpu), done.size / 1e6, done.added_mib
            return name, n, *(round(figure, 2) for figure in figures), ratio

        own = download("trials.csv")
        for _ in range(3):
            peer.run()
            own.run()
        yield row("oTree", people, peer)
        yield row("trials.csv", people, own)
        for file in OTHERS if formats else ():
            (other := download(file)).run()
            yield row(file, people, other, comparable=False)
    if times > 1:
        with causelab(folder / "large", people * times) as download:
            large = download("trials.csv")
            for _ in range(3):
                large.run()
            yield row("trials.csv", people * times, large)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-n", type=int, default=10_000, metavar="PARTICIPANTS")
    parser.add_argument("--times", type=int, default=10, metavar="K")
    parser.add_argument("--formats", action="store_true")
    options = parser.parse_args()
    columns = ["download", "people", "seconds", "cpu_seconds", "megabytes", "added_mib", "times_otrees_rate"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(columns, measure(Path(folder), options.n, options.times, options.formats))


if __name__ == "__main__":
    main()
