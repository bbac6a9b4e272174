"""What the watchtower paradigms share: towers, their pigeons' flights, and the trials that show them."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import latency
from causelab.paradigms.base import LatencyCurve, Paradigm, Trial
from causelab.paradigms.towers.cause import Cause, Milliseconds
from causelab.paradigms.towers.columns import Columns, Response
from causelab.spec import Json, Problem, Reported

SHORTEST_MS = 50
CLICK_SECONDS = 1


def whole(share: float, count: int) -> bool:
    """Whether `count` trials can show this share exactly."""
    return abs(share * count - round(share * count)) <= 1e-6


@lru_cache(maxsize=1024)
def _flight_times(shape: float, scale_ms: float, count: int, rule: latency.Rule) -> tuple[float, ...]:
    return tuple(round(time, 1) for time in latency.quantiles(shape, scale_ms, count, rule).tolist())


class Kingdom(Paradigm):
    """Towers send pigeons to a palace."""

    pigeons: Annotated[int, Field(ge=1, le=200)] = 13
    """Pigeons shown per tower."""
    quantiles: Literal["midpoint", "plotting"] = "midpoint"
    """The n flights are the quantiles (i - 0.5) / n (`midpoint`) or i / (n + 1) (`plotting`)."""
    send_ms: Milliseconds = 500
    """When a flight trial's pigeon leaves."""
    lost_ms: Milliseconds = 5000
    """How long after leaving a pigeon is announced as lost."""
    unlock_ms: Milliseconds = 500
    """How long after a trial's last event Next can be pressed."""

    words: ClassVar[Mapping[str, str]] = {
        "palace": "The palace's name.",
        "border": "The border's name.",
        "sent": "Marks a tower that has sent a pigeon.",
        "alarm": "Marks the palace when a pigeon has arrived.",
        "lost": "Announces a lost pigeon.",
    }
    scenes: ClassVar[Mapping[str, str]] = {
        "overview": "The kingdom at rest.",
        "test": "What is known of the alarm asked about.",
    }
    Columns: ClassVar[type[Reported]] = Columns
    Response: ClassVar = Response

    @property
    @abstractmethod
    def named(self) -> Mapping[str, Cause]:
        """The causes by their parameters' names, the one asked about first."""

    def sample_size(self, name: str) -> int:
        """How many trials show this cause."""
        return self.pigeons

    def flights(self, tower: Cause, pigeons: int | None = None) -> list[float]:
        """The flight times of the pigeons that arrive, shortest first."""
        arrivals = round(tower.strength * (pigeons or self.pigeons))
        if tower.shape is None:
            return [tower.fixed_ms or 0] * arrivals
        return list(_flight_times(tower.shape, tower.scale_ms, arrivals, self.quantiles))

    def problems(self) -> Iterator[Problem]:
        for name, tower in self.named.items():
            yield from (problem.under(name) for problem in self.tower_problems(tower, self.sample_size(name)))

    def tower_problems(self, tower: Cause, pigeons: int) -> Iterator[Problem]:
        if (tower.shape is None) == (tower.fixed_ms is None):
            yield Problem((), "A tower needs one latency.", "Give it either `shape` or `fixed_ms`.")
            return
        arrivals = tower.strength * pigeons
        nearest = max(1, round(arrivals))
        if abs(arrivals - nearest) > 1e-6:
            yield Problem(
                ("strength",),
                f"{pigeons} pigeons cannot show a strength of {tower.strength:.4g}: "
                f"{arrivals:.4g} would have to arrive.",
                f"Write `strength: {nearest}/{pigeons}`, or change `pigeons`.",
            )
            return
        flights, key = self.flights(tower, pigeons), ("shape" if tower.shape else "fixed_ms",)
        if tower.strength < 1 and flights[-1] >= self.lost_ms:
            yield Problem(
                key,
                f"The longest flight takes {flights[-1]:.0f} ms, but a pigeon counts as lost "
                f"after {self.lost_ms:.0f} ms.",
                f"Shorten the flights, or raise `lost_ms` to {math.floor(flights[-1] / 500 + 1) * 500}.",
            )
        if flights[0] < SHORTEST_MS or flights[-1] > 60_000:
            yield Problem(
                key,
                f"Flights would take from {flights[0]:.0f} to {flights[-1]:.0f} ms.",
                f"Keep them between {SHORTEST_MS} ms, which a screen can show, and one minute.",
            )

    def shuffled(self, flights: list[float], rng: Random) -> list[float | None]:
        """The flights in random order, with None for each of the remaining pigeons."""
        every: list[float | None] = [*flights, *[None] * (self.pigeons - len(flights))]
        rng.shuffle(every)
        return every

    def flight_trial(self, sends: Mapping[str, float | None], flight: float | None, row: Json) -> Trial:
        """A trial that ends in the alarm `flight` ms after `send_ms`, or in a notice if that is None."""
        duration = self.lost_ms if flight is None else flight
        end = {"lost_ms" if flight is None else "arrival_ms": round(self.send_ms + duration, 1)}
        return self.trial(sends, end, duration, row | {"arrived": flight is not None})

    def trial(self, sends: Mapping[str, float | None], end: Json, duration: float, row: Json) -> Trial:
        """`sends` says when each part of the scene lights up. None fades it."""
        onset = min(time for time in sends.values() if time is not None)
        show = {"sends": dict(sends), "unlock_ms": self.unlock_ms}
        return Trial(
            show={**show, "arrival_ms": None, "lost_ms": None, "masked": False, **end},
            row=row | {"planned_onset_ms": onset},
            seconds=(onset + duration + self.unlock_ms) / 1000 + CLICK_SECONDS,
            planned_ms=duration,
        )

    def simulate(self, row: Json, rng: Random) -> Json:
        return {"shown_onset_ms": row["planned_onset_ms"]}

    def describe(self, tower: Cause, pigeons: int | None = None) -> str:
        """One tower's flights, for a methods section."""
        onset = f", and its onset was {tower.onset_ms:g} ms" if tower.onset_ms else ""
        arrivals = len(self.flights(tower, pigeons))
        return f"{arrivals} of {pigeons or self.pigeons} pigeons arrived, {tower.delay_words}{onset}"

    def methods(self) -> str:
        towers = (f"the {name} tower, {self.describe(tower)}" for name, tower in self.named.items())
        return f"From {'; from '.join(towers)}."

    def phase_methods(self, phase: str) -> str:
        trials = self.trials(phase, Random(0))
        return self._lost_notice if any(trial.show["lost_ms"] is not None for trial in trials) else ""

    @property
    def _lost_notice(self) -> str:
        return f"A pigeon that did not arrive was announced as lost {self.lost_ms:,g} ms after it had left."

    def scene_methods(self, name: str) -> str:
        return "In the test case every tower had sent a pigeon, and the alarm rang." if name == "test" else ""

    def latency_curves(self) -> list[LatencyCurve]:
        return [
            LatencyCurve(name, tower.shape, tower.scale_ms, self.flights(tower, self.sample_size(name)))
            for name, tower in self.named.items()
        ]
