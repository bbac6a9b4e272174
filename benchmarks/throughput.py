"""Whole participants a second, and save latency: causelab, oTree and a bare one-insert Flask endpoint.

    python -m benchmarks.throughput [--quick] [--databases SQLite PostgreSQL]

Clients never pause, and share the machine with the server. oTree's seats are made before the clock starts;
causelab enrols each person on it. Static files are not fetched. CPU time leaves out PostgreSQL's own.
The servers take turns, so that a change in the machine's speed reaches all alike. Each figure is the
median of the turns.
"""

import time
from contextlib import ExitStack
from statistics import median
from typing import NamedTuple

import uvloop

from benchmarks.load import contenders, report
from benchmarks.load.client import crowd

WARM_UP = 10
# The least number of people in a measurement, so that each lasts some seconds.
CONTENDERS = {
    "oTree": (contenders.otree, 20),
    "causelab": (contenders.causelab, 200),
    "bare Flask": (contenders.bare, 50),
}


class Result(NamedTuple):
    per_second: float
    p50: float
    p99: float
    cpu_ms: float
    memory: float


def measure(contender: contenders.Contender, people: int, clients: int) -> Result:
    server, participant = contender
    group = server.process.pid
    began, cpu = time.perf_counter(), report.cpu_seconds(group)
    saves = uvloop.run(crowd(participant, people, clients))
    seconds, cpu = time.perf_counter() - began, report.cpu_seconds(group) - cpu
    return Result(people / seconds, saves.ms(50), saves.ms(99), 1000 * cpu / people, report.memory_mib(group))


def compare(database: str, turns: dict[int, int]) -> None:
    """`turns` gives their number for each number of clients."""
    with ExitStack() as stack:
        serving = {}
        for name, (start, least) in CONTENDERS.items():
            people = WARM_UP + sum(count * max(clients, least) for clients, count in turns.items())
            serving[name] = stack.enter_context(start(database, people))
            measure(serving[name], WARM_UP, WARM_UP)
        for clients, count in turns.items():
            results: dict[str, list[Result]] = {name: [] for name in serving}
            for _ in range(count):
                for name, contender in serving.items():
                    results[name].append(measure(contender, max(clients, CONTENDERS[name][1]), clients))
            medians = {name: Result(*map(median, zip(*own, strict=True))) for name, own in results.items()}
            peer = medians["oTree"]
            for name, own in medians.items():
                report.row(
                    *(database, name, clients, own.per_second, own.per_second / peer.per_second),
                    *(own.p50, own.p99, own.p99 / peer.p99, own.cpu_ms, own.memory),
                )


def main() -> None:
    options = report.arguments(__doc__)
    report.heading(
        *("Database", "Server", "Clients", "Participants a second", "Times oTree's"),
        *("Save p50, ms", "Save p99, ms", "p99 as a share of oTree's", "Server CPU a participant, ms", "MiB"),
    )
    for database in options.databases:
        compare(database, {10: 3} if options.quick else {10: 5, 200: 3})


if __name__ == "__main__":
    main()
