"""How many completed runs it takes to fill every cell, when replacements overtake the dropouts' leases.

python -m benchmarks.surplus [SEEDS]

Simulated people go through real enrolment and saving, on a simulated clock. Nobody tells the server of a
dropout: it sees only silence.
"""

import heapq
import json
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from random import Random
from typing import NamedTuple
from unittest import mock

from benchmarks.scratch import open_study
from causelab.lab import Lab, Version
from causelab.runs import events
from causelab.runs.enrol import TurnedAwayError, enrol
from causelab.runs.record import record
from causelab.runs.simulation.person import Person
from causelab.store.identities import Identity
from causelab.study.assumptions import Choices, assume
from causelab.study.plan import build_plan


class Scenario(NamedTuple):
    study: str = "watchtower-2"
    places: int = 200
    dropouts: int = 40
    filling_seconds: float = 300
    """How long the first places take to go."""
    replaced_after: tuple[float, float] = (20, 180)
    """The least and most seconds from a dropout's last sign of life to the replacement's consent."""
    pace: float = 1
    """How long people take over a step, against the study's own estimate."""


SCENARIOS = {
    "200 places, 40 dropouts": Scenario(),
    "all places go at once": Scenario(filling_seconds=10),
    "replaced within 30 s": Scenario(replaced_after=(5, 30)),
    "people twice as slow": Scenario(pace=2),
    "people twice as quick": Scenario(pace=0.5),
    "128 cells, 384 places, 77 dropouts": Scenario("watchtower-1", 384, 77),
}


class Crowd:
    """Each person is a generator that yields the seconds until their next action."""

    def __init__(self, lab: Lab, version: Version, scenario: Scenario, seed: int) -> None:
        self.lab, self.version, self.scenario, self.rng = lab, version, scenario, Random(seed)
        self.now, self.completed, self.full = 1e9, 0, False
        self._due: list[tuple[float, int, Iterator[float]]] = []
        self._numbers, self._typical = count(), assume(version.design, Choices({}))
        self._leavers = set(
            self.rng.sample(range(scenario.places + scenario.dropouts - 1), scenario.dropouts)
        )
        self._arrivals = count()

    def fill(self) -> int:
        """How many complete before the study is full. Places beyond the first are bought one at a time."""
        for _ in range(self.scenario.places):
            self._plan(self.rng.uniform(0, self.scenario.filling_seconds), self._person())
        with mock.patch("time.time", self._clock):
            while not self.full or self._due:
                if not self._due:
                    self.full = False
                    self._plan(60, self._person())
                self.now, _, person = heapq.heappop(self._due)
                if (wait := next(person, None)) is not None:
                    self._plan(wait, person)
        return self.completed

    def _clock(self) -> float:
        return self.now

    def _plan(self, wait: float, person: Iterator[float]) -> None:
        heapq.heappush(self._due, (self.now + wait, next(self._numbers), person))

    def _person(self) -> Iterator[float]:
        number, rng, design = next(self._arrivals), self.rng, self.version.design
        identity = Identity("prolific", f"person{number}", f"session{number}")
        try:
            run = enrol(self.lab, self.version.study_id, identity, seed=rng.getrandbits(32))
        except TurnedAwayError:
            self.full = True
            return
        plan = build_plan(design, run.cell, run.seed)
        script = list(Person(design, run.cell, plan.keys, self._typical, rng).events())
        own_pace = self.scenario.pace * rng.lognormvariate(0, 0.35)
        waits = [1.0, *(seconds * own_pace * rng.lognormvariate(0, 0.5) for seconds in plan.seconds)]
        # One in ten of those who finish is away for a while on the way.
        waits[rng.randrange(len(waits))] += rng.expovariate(1 / 90) * (rng.random() < 0.1)
        steps = rng.randrange(1, len(script)) if number in self._leavers else len(script)
        for wait, event in zip(waits[:steps], script, strict=False):
            yield wait
            run = record(self.lab, run.token, events.parse(json.dumps({"events": [event]}).encode()))
        if run.counts:
            self.completed += 1
        else:
            self._plan(rng.uniform(*self.scenario.replaced_after), self._person())


def completions(scenario: Scenario, seed: int) -> int:
    with tempfile.TemporaryDirectory() as home, closing(Lab({"CAUSELAB_HOME": home})) as lab:
        return Crowd(lab, open_study(lab, scenario.study, scenario.places), scenario, seed).fill()


def main(seeds: int = 10) -> None:
    print(f"{'simulated scenario':38}{'mean':>8}{'least':>7}{'most':>6}   completions over {seeds} seeds")
    for name, scenario in SCENARIOS.items():
        taken = [completions(scenario, seed) for seed in range(seeds)]
        print(f"{name:38}{statistics.fmean(taken):8.1f}{min(taken):7}{max(taken):6}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
