"""A lamp flashes whatever one does, but pressing a button changes when.

After experiment 4 of Anderson and Sheu (1995), as Buehner describes it.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Annotated, ClassVar

from pydantic import Field

from causelab.analysis.models import rates
from causelab.paradigms.base import FOR_MODELS, Paradigm, Trial
from causelab.spec import Json, Problem, Reported

Seconds = Annotated[float, Field(ge=0.2, le=60)]
Times = Annotated[str, Field(pattern=r"^([0-9]{1,7}( [0-9]{1,7})*)?$", max_length=12_000)]
REACTION_MS = 200
LATEST_MS = 250
"""A flash that comes later than this changes the rates that the person sees."""
ENOUGH = 0.9
"""The share of its time after which a machine has been seen, and is not begun again."""


class Columns(Reported):
    idle_ms: float
    """The planned length of an interval without a press."""
    pressed_ms: float
    """The planned delay from a press to the effect."""


class Response(Reported):
    presses_ms: Times
    """When each interval's first press was shown, from the start of the trial, with spaces between."""
    effects_ms: Times
    """When each effect was shown."""


class FreeOperant(Paradigm):
    """Every interval ends in a flash, a set time after the last one, or another set time after a press."""

    idle_s: Seconds
    """How long an interval lasts if the button is left alone."""
    pressed_s: Seconds
    """How long after a press the effect comes. Further presses do nothing until then."""
    duration_s: Annotated[float, Field(ge=5, le=300)] = 40
    """How long a person has with the button."""
    longest_s: Annotated[Seconds, FOR_MODELS] = 8
    """For the models: the longest delay in the study, which sets the weights of `rate_power`."""

    words: ClassVar = {
        "button": "The button's label.",
        "flash": "Announces the effect to a screen reader.",
        "hint": "Says how to press.",
        "done": "Shown when the time is up.",
    }
    placeholders: ClassVar = {"seconds": "How long a person has with the button."}
    art: ClassVar = ("machine",)
    phases: ClassVar = {"operate": "One trial: the whole time with the button."}
    rests_on: ClassVar = {"operate": 1}
    scenes: ClassVar = {"machine": "The machine at rest."}
    models: ClassVar = {
        "rate_contrast": "The contrast of effects a second, from the delays that this person met.",
        "rate_power": "Causal power on rates, from the delays that this person met (Buehner).",
        "delta_p": "The contingency, which is 0: every interval ends in the effect.",
    }
    personal_models: ClassVar = frozenset({"rate_power", "rate_contrast"})
    Columns: ClassVar = Columns
    Response: ClassVar = Response

    def problems(self) -> Iterator[Problem]:
        longest = max(self.idle_s, self.pressed_s)
        if longest > self.longest_s:
            key = "idle_s" if self.idle_s == longest else "pressed_s"
            yield Problem(
                (key,), f"{longest:g} s is longer than `longest_s`.", f"Set `longest_s` to {longest:g}."
            )
        if self.duration_s < (needed := self.idle_s + self.pressed_s + 1):
            message = "There is no time to see an interval with a press and one without."
            yield Problem(("duration_s",), message, f"Allow at least {needed:g} s.")

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {"seconds": f"{self.duration_s:g}"}

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        row, duration = (
            {"idle_ms": self.idle_s * 1000, "pressed_ms": self.pressed_s * 1000},
            self.duration_s * 1000,
        )
        return [Trial(row | {"duration_ms": duration}, row, self.duration_s + 2, planned_ms=duration)]

    @classmethod
    def was_seen(cls, row: Json) -> bool:
        reached = max([row["shown_ms"] or 0, *map(int, row["effects_ms"].split()[-1:])])
        late = (met - row["pressed_ms" if pressed else "idle_ms"] for pressed, met in _intervals(row))
        return (
            bool(not row["cut"] or reached >= ENOUGH * row["planned_ms"])
            and max(late, default=0) <= LATEST_MS + 1
        )

    def predictions(self) -> dict[str, float]:
        return self._rates(self.pressed_s, self.idle_s) | {"delta_p": 0}

    def personal_predictions(self, trials: Sequence[Json], scores: Mapping[str, float]) -> dict[str, float]:
        """Undefined for someone who never saw one of the two kinds of interval end."""
        delays: dict[bool, list[float]] = {True: [], False: []}
        for row in trials:
            for pressed, milliseconds in _intervals(row):
                delays[pressed].append(min(milliseconds / 1000, self.longest_s))
        return self._rates(*(fmean(met) if met else math.nan for met in delays.values()))

    def _rates(self, pressed: float, idle: float) -> dict[str, float]:
        return {name: float(value) for name, value in rates.continuous(pressed, idle, self.longest_s).items()}

    def simulate(self, row: Json, rng: Random) -> Json:
        """Someone who presses in every other interval."""
        presses: list[int] = []
        effects: list[int] = []
        now, pressing = 0.0, rng.random() < 0.5
        while True:
            if pressing := not pressing:
                now += rng.uniform(min(REACTION_MS, row["idle_ms"] / 2), 0.9 * row["idle_ms"])
                presses += [round(now)] if now < self.duration_s * 1000 else []
            now += row["pressed_ms" if pressing else "idle_ms"]
            if now > self.duration_s * 1000:
                return {"presses_ms": " ".join(map(str, presses)), "effects_ms": " ".join(map(str, effects))}
            effects.append(round(now))

    def methods(self) -> str:
        return (
            f"For {self.duration_s:g} s, the effect came every {self.idle_s:g} s, "
            f"or {self.pressed_s:g} s after a press."
        )


def _intervals(row: Json) -> Iterator[tuple[bool, int]]:
    """For each effect: whether a press came before it, and the delay from that press or the last effect."""
    presses, effects = (sorted(map(int, row[name].split())) for name in ("presses_ms", "effects_ms"))
    for start, end in zip([0, *effects], effects, strict=False):
        first = bisect_left(presses, start)
        pressed = first < len(presses) and presses[first] < end
        yield pressed, end - (presses[first] if pressed else start)


PARADIGM = FreeOperant
