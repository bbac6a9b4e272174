"""A three-step chain is switched on and off: in one fish or machine, and then in many.

After Nagel and Stephan (2016).
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.paradigms.base import Paradigm, Trial
from causelab.spec import Json, Reported

Delay = Annotated[int, Field(ge=50, le=10_000)]


class Columns(Reported):
    exemplars: int
    """The fish or machines shown."""
    responding: int
    """Those in which the chain runs to its end."""


class Response(Reported):
    switched_on: Annotated[int, Field(ge=1, le=100_000)]
    """How many times the person turned a switch on."""


class SensitiveChains(Paradigm):
    """Participants switched a three-step chain on and off, first in one exemplar and then in many."""

    kind: Literal["fish", "machine"]
    """A loudspeaker, a fish's brain and its antenna; or two gear units and a fan."""
    exemplars: Annotated[int, Field(ge=2, le=12)]
    """How many are shown in the second phase, the first one included."""
    others_respond: bool
    """Whether the chain runs in the others too. If not, it stops after its first step."""
    switches: Literal["shared", "separate"] = "shared"
    """One switch for all exemplars, or one for each."""
    gearbox: Literal["first", "second"] = "second"
    """For machines: the place of the unit with many gears. The other has a single one."""
    mediator_ms: Delay = 500
    """From the first step to the second."""
    effect_ms: Delay = 1000
    """From the second step to the third."""

    words: ClassVar = {
        "exemplar": "What a fish or machine is called, before its number.",
        "switch": "The name of the switch.",
        "on": "Says that a step is active, or the switch is on.",
        "off": "Says that it is not.",
        "cause": "The name of the first step.",
        "mediator": "The name of the second step.",
        "effect": "The name of the third step.",
        "switch_hint": "Says what to do.",
        "done_hint": "Shown once every switch has been tried.",
    }
    placeholders: ClassVar = {
        "exemplars": "The number of fish or machines.",
        "others": "That number less one.",
    }
    art: ClassVar = ("fish", "speaker", "gear", "fan")
    phases: ClassVar = {"one": "The first exemplar alone.", "many": "All exemplars together."}
    scenes: ClassVar = {"first": "The first exemplar, switched off."}
    Columns: ClassVar = Columns
    Response: ClassVar = Response

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {"exemplars": str(self.exemplars), "others": str(self.exemplars - 1)}

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        responds = [True] + [self.others_respond] * (self.exemplars - 1 if phase == "many" else 0)
        show = self.model_dump(exclude={"exemplars", "others_respond"}) | {"responds": responds}
        row = {"exemplars": len(responds), "responding": sum(responds)}
        return [Trial(show, row, seconds=15 + 4 * self._switches(len(responds)))]

    def _switches(self, exemplars: int) -> int:
        return exemplars if self.switches == "separate" else 1

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        return {"view": name, "kind": self.kind, "gearbox": self.gearbox}

    def simulate(self, row: Json, rng: Random) -> Json:
        return {"switched_on": self._switches(row["exemplars"]) + rng.randrange(3)}

    def methods(self) -> str:
        others = "all" if self.others_respond else "none"
        gears = f" The unit with many gears came {self.gearbox}." if self.kind == "machine" else ""
        return (
            f"The chain ran in the first {self.kind}, and in {others} of {self.exemplars - 1} others.{gears}"
        )


PARADIGM = SensitiveChains
