"""One tower competes with a background cause that is never seen (Stephan 2019, chapter 4 and section 7.1)."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import ClassVar

from causelab.analysis.models import causes, race
from causelab.paradigms.base import LatencyCurve, Trial
from causelab.paradigms.towers.cause import GammaCause, Shape
from causelab.paradigms.towers.families import duel, gammas
from causelab.paradigms.towers.kingdom import SHORTEST_MS, Kingdom, whole
from causelab.spec import Problem


class Background(GammaCause):
    """Whatever else sets off the alarm. Its delays count from nightfall."""

    shape: Shape = 1
    """The shape of the distribution of its delays. By default they are exponential."""


class TowerBackground(Kingdom):
    """Nights with and without a tower's pigeon are watched. On either, an unseen cause can ring the alarm."""

    target: GammaCause
    """The tower. It is never seen without the background."""
    background: Background
    """Its unseen rival."""

    words: ClassVar = {
        "tower": "The tower's name.",
        **Kingdom.words,
        "lost": "Announces that the night passed without an alarm.",
        "nightfall": "Marks the start of a night.",
    }
    placeholders: ClassVar = {"target_tower": "The tower's name.", "pigeons": "Nights in each phase."}
    art: ClassVar = ("tower", "palace", "pigeon", "moon", "bell")
    phases: ClassVar = {
        "without": "`pigeons` nights on which the tower sends nothing.",
        "with": "As many on which it sends at nightfall. The alarm rings once, for whichever cause is first.",
    }
    models: ClassVar = {
        **race.MODELS,
        "w_a": "The background's strength: the share of nights without a pigeon on which the alarm rings.",
        "p_effect": "The share of nights with a pigeon on which it rings.",
    }

    @property
    def named(self) -> dict[str, GammaCause]:
        return {"target": self.target, "background": self.background}

    @property
    def _p_effect(self) -> float:
        return 1 - (1 - self.target.strength) * (1 - self.background.strength)

    def _mixture(self) -> list[float]:
        """The delays of the alarms on nights with a pigeon."""
        alarms = round(self._p_effect * self.pigeons)
        times = causes.quantiles(**gammas(self.named.values()), n=alarms, rule=self.quantiles)
        return [round(time, 1) for time in times.tolist()]

    def problems(self) -> Iterator[Problem]:
        if own := list(super().problems()):
            yield from own
        elif not whole(self._p_effect, self.pigeons):
            yield Problem(
                ("target", "strength"),
                f"Together the causes would ring the alarm on {self._p_effect * self.pigeons:.4g} nights.",
                "Choose strengths whose product with each other and `pigeons` is a whole number.",
            )
        elif (times := self._mixture())[0] < SHORTEST_MS or (
            self._p_effect < 1 and times[-1] >= self.lost_ms
        ):
            yield Problem(
                ("background", "scale_ms"),
                f"With a pigeon, alarms would come after {times[0]:.0f} to {times[-1]:.0f} ms.",
                f"Keep them between {SHORTEST_MS} ms, which a screen can show, and `lost_ms`.",
            )

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {"target_tower": words["tower"], "pigeons": str(self.pigeons)}

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        sent = phase == "with"
        sends = {"moon": self.send_ms, "tower": self.send_ms if sent else None}
        row = {"phase": phase, "tower": "tower" if sent else None, "role": "target" if sent else None}
        delays = self.shuffled(self._mixture() if sent else self.flights(self.background), rng)
        return [self.flight_trial(sends, delay, row) for delay in delays]

    def predictions(self) -> dict[str, float]:
        shares = {"w_a": self.background.strength, "p_effect": self._p_effect}
        return duel(self.target, self.background) | shares

    def methods(self) -> str:
        tower, rest = self.target, self.background
        return (
            f"Without a pigeon the alarm rang on {len(self.flights(rest))} of {self.pigeons} nights, "
            f"{rest.delay_words}. With one it rang on {len(self._mixture())}, after quantiles of the "
            f"earlier of that cause and the pigeon "
            f"(strength {tower.strength:.3g}, shape {tower.shape:g}, scale {tower.scale_ms:g} ms)."
        )

    @property
    def _lost_notice(self) -> str:
        return f"A night without an alarm was announced as such {self.lost_ms:,g} ms after nightfall."

    def scene_methods(self, name: str) -> str:
        return "In the test case the tower had sent a pigeon, and the alarm rang." if name == "test" else ""

    def latency_curves(self) -> list[LatencyCurve]:
        return [
            LatencyCurve(
                "pigeon (ticks: with background)", self.target.shape, self.target.scale_ms, self._mixture()
            ),
            *super().latency_curves()[1:],
        ]


PARADIGM = TowerBackground
