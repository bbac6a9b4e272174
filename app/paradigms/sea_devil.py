"""One fish is watched in silence and under noise; its antenna flashes on some trials.

After Stephan and Waldmann (2016). The general steps show the cases.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from causelab.analysis.models import contingency
from causelab.paradigms.base import Case
from causelab.paradigms.inputs import Contingency
from causelab.spec import Json, Problem

TrialNumbers = Annotated[list[Annotated[int, Field(ge=1)]], Field(max_length=100)]


class SeaDevil(Contingency):
    """Participants saw whether one fish's antenna flashed, on trials in silence and with noise."""

    observations: Annotated[int, Field(ge=2, le=100)] = 20
    """Trials, each first in silence and then with noise."""
    noisy_flashes: TrialNumbers
    """The trials on which the antenna flashes with noise, counted from 1."""
    silent_flashes: TrialNumbers = []
    """Those on which it flashes in silence."""

    words: ClassVar = {
        "silent_scene": "Describes the fish in silence, for those who cannot see it.",
        "flash_scene": "Describes it with noise and a flash.",
        "dark_scene": "Describes it with noise and no flash.",
    }
    placeholders: ClassVar = {
        "observations": "The number of trials.",
        "first_flash": "The first noisy trial with a flash.",
        "first_dark": "The first noisy trial without one.",
    }
    art: ClassVar = ("fish", "speaker")
    scenes: ClassVar = {
        "silent": "The fish in silence.",
        "flash": "The fish with noise and a flash.",
        "dark": "The fish with noise and no flash.",
    }
    variables: ClassVar = {"cause": "The loudspeaker is on.", "effect": "The antenna flashes."}
    models: ClassVar = {
        **contingency.MODELS,
        "observed": "The share of noisy trials with a flash.",
    }

    def problems(self) -> Iterator[Problem]:
        for key in ("noisy_flashes", "silent_flashes"):
            for number, times in Counter(getattr(self, key)).items():
                if times > 1:
                    yield Problem((key,), f"Trial {number} is listed twice.", "Keep one.")
                if number > self.observations:
                    yield Problem(
                        (key,), f"There is no trial {number}.", "Remove it, or raise `observations`."
                    )

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        values = {"observations": str(self.observations)}
        for number in range(self.observations, 0, -1):
            values["first_flash" if number in self.noisy_flashes else "first_dark"] = str(number)
        return values

    def cases(self) -> list[Case]:
        return [
            {"cause": noise, "effect": number in flashes}
            for noise, flashes in ((False, self.silent_flashes), (True, self.noisy_flashes))
            for number in range(1, self.observations + 1)
        ]

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        return {"view": name, "noise": name != "silent", "flash": name == "flash"}

    def predictions(self) -> dict[str, float]:
        noisy, silent, total = len(self.noisy_flashes), len(self.silent_flashes), self.observations
        values = self.table_predictions(noisy, total - noisy, silent, total - silent)
        return values | {"observed": noisy / total}

    def methods(self) -> str:
        return (
            f"The antenna flashed on {len(self.noisy_flashes)} of {self.observations} trials with noise, "
            f"and on {len(self.silent_flashes)} of {self.observations} in silence."
        )


PARADIGM = SeaDevil
