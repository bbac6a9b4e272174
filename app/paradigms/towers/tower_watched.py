"""The alarm asked about is watched as it happens, so its delay is evidence (Stephan 2019, section 7.1)."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, ClassVar

from pydantic import Field

from causelab.analysis.models import causes
from causelab.paradigms.base import FOR_MODELS, Trial
from causelab.paradigms.inputs import CausesInputs
from causelab.paradigms.towers.families import gammas, plain
from causelab.paradigms.towers.kingdom import SHORTEST_MS
from causelab.paradigms.towers.two_towers import OPPOSITE, GammaPair
from causelab.spec import Problem


class TowerWatched(GammaPair):
    """After each tower's flights, both towers send at once, and the delay until the alarm is seen."""

    alarm_ms: Annotated[float, Field(ge=SHORTEST_MS, le=60_000)]
    """How long after both pigeons leave the alarm rings, in the `night` phase."""
    assume: Annotated[CausesInputs, FOR_MODELS] = Field(default_factory=CausesInputs)
    """For the models: further inputs."""

    phases: ClassVar = {**GammaPair.phases, "night": "One trial: both towers send, and the alarm rings."}
    rests_on: ClassVar = {"night": 1}
    models: ClassVar = {
        name: causes.MODELS[name] for name in ("timed", "delay_fit", "generalized", "standard", "alone")
    }

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from self.assume.problems(2)
        if self.alarm_ms >= self.lost_ms and max(self.target.strength, self.other.strength) < 1:
            message = f"After {self.lost_ms:.0f} ms both pigeons would count as lost."
            yield Problem(("alarm_ms",), message, "Lower it, or raise `lost_ms`.")

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        if phase != "night":
            return super().trials(phase, rng)
        sends = {str(side): self.send_ms for side in OPPOSITE}
        return [self.flight_trial(sends, self.alarm_ms, self.row("night", None))]

    def predictions(self) -> dict[str, float]:
        inputs = gammas(self.named.values()) | self.assume.model_dump(exclude_none=True)
        values = plain(causes.predict(**inputs, effect_time=self.alarm_ms))
        return {name: values[name] for name in self.models}

    def methods(self) -> str:
        night = f"Then both towers sent at once, and the alarm rang after {self.alarm_ms:g} ms."
        return f"{super().methods()} {night}"


PARADIGM = TowerWatched
