"""5,000 people at once at a human pace, while someone exports tables, and then builds reports.

    python -m benchmarks.soak [--quick] [--databases SQLite PostgreSQL]

People arrive over 100 seconds and save every 7 seconds on average, the pace of watchtower-2. Once all are
there, three phases are timed. The exports and reports, back to back, are of 1,000 simulated participants.
Times are those of saves, but in the last row. Any failed request ends the run,
and so does an acknowledged event that is not stored.
"""

import asyncio
import resource
import time
from contextlib import suppress
from random import Random

import httpx
import uvloop

from benchmarks.load import report
from benchmarks.load.client import Timings
from benchmarks.load.contenders import STUDY, Causelab, causelab_serving
from causelab.lab import lifecycle, tokens
from causelab.runs.simulation import simulate

PAUSE_SECONDS = 7
PHASES = {"Nothing": None, "Exports": "trials.csv", "Reports": "fits"}


class _TimeIsUpError(Exception):
    pass


def _analyst(served: Causelab, simulated: int) -> httpx.AsyncClient:
    study = lifecycle.get_or_adopt(served.lab, STUDY, "benchmark")
    simulate(served.lab, study, simulated, seed=1)
    with served.lab.db.write() as conn:
        token = tokens.create(conn, "benchmark", None, [], 1)
    return httpx.AsyncClient(
        base_url=f"{served.server.url}/api/v1/studies/{STUDY}",
        params={"mode": "simulated"},
        headers={"Authorization": f"Bearer {token}"},
        timeout=300,
    )


async def _soak(
    served: Causelab, analyst: httpx.AsyncClient, label: str, people: int, arrival: float
) -> None:
    saves, rng, ending = Timings(), Random(0), False

    async def think() -> None:
        await asyncio.sleep(PAUSE_SECONDS * rng.uniform(0.5, 1.5))
        if ending:
            raise _TimeIsUpError

    async def person(delay: float) -> None:
        await asyncio.sleep(delay)
        with suppress(_TimeIsUpError):
            await served.participant(saves, think)

    began = time.perf_counter()
    async with analyst, asyncio.TaskGroup() as everyone:
        for number in range(people):
            everyone.create_task(person(arrival * number / people))
        while len(served.entries.taken) < people:
            await asyncio.sleep(0.1)
        spans = {"Arrivals": (began, time.perf_counter(), people)}
        for name, path in PHASES.items():
            began, done = time.perf_counter(), 0
            while time.perf_counter() < began + arrival / 7:
                if path:
                    (await analyst.get(path)).raise_for_status()
                    done += 1
                else:
                    await asyncio.sleep(0.1)
            spans[name] = began, time.perf_counter(), done
        memory, ending = report.memory_mib(served.server.process.pid), True

    quiet = saves.between(*spans["Nothing"][:2]).ms(99)
    for name, (began, ended, done) in spans.items():
        taken = saves.between(began, ended)
        rate = len(taken.taken) / (ended - began)
        report.row(label, people, name, done, rate, taken.ms(50), taken.ms(99), taken.ms(99) / quiet, memory)
    report.row(
        label,
        people,
        "(entering the study)",
        people,
        "",
        served.entries.ms(50),
        served.entries.ms(99),
        "",
        "",
    )


def main() -> None:
    options = report.arguments(__doc__)
    people, arrival, simulated = (500, 20, 100) if options.quick else (5000, 100, 1000)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 3 * people), most_files))
    report.heading(
        *("Database", "People", "Meanwhile", "How many", "Saves a second"),
        *("p50, ms", "p99, ms", "p99, times that with nothing", "Server MiB at the end"),
    )
    for database in options.databases:
        with causelab_serving(database) as served:
            analyst, before = _analyst(served, simulated), served.stored_events()
            uvloop.run(_soak(served, analyst, database, people, arrival))
            assert served.stored_events() - before == served.acknowledged


if __name__ == "__main__":
    main()
