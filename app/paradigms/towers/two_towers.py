"""A kingdom with a north and a south tower, which are watched one after the other."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar, Literal

from causelab.paradigms.base import Trial
from causelab.paradigms.towers.cause import Cause, GammaCause
from causelab.paradigms.towers.kingdom import Kingdom
from causelab.spec import Json

Side = Literal["north", "south"]
OPPOSITE: dict[Side, Side] = {"north": "south", "south": "north"}
IDLE: Mapping[str, float | None] = dict.fromkeys(OPPOSITE)


class TwoTowers(Kingdom):
    target_tower: Side = "north"
    """Where the target stands."""
    first_tower: Side = "north"
    """The tower whose flights come first."""

    words: ClassVar[Mapping[str, str]] = {
        "north": "The upper tower's name.",
        "south": "The lower tower's name.",
        **Kingdom.words,
    }
    placeholders: ClassVar[Mapping[str, str]] = {
        "target_tower": "The name of the tower asked about.",
        "other_tower": "Its rival's name.",
        "first_tower": "The name of the tower watched first.",
        "second_tower": "The name of the tower watched second.",
        "pigeons": "Pigeons per tower.",
    }
    art: ClassVar[Sequence[str]] = ("north", "south", "palace", "pigeon")
    phases: ClassVar[Mapping[str, str]] = {
        "first_flights": "The flights of `first_tower`, in random order.",
        "second_flights": "The flights of the remaining tower.",
    }

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {
            "target_tower": words[self.target_tower],
            "other_tower": words[OPPOSITE[self.target_tower]],
            "first_tower": words[self.first_tower],
            "second_tower": words[OPPOSITE[self.first_tower]],
            "pigeons": str(self.pigeons),
        }

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        return self.block(self.first_tower if phase == "first_flights" else OPPOSITE[self.first_tower], rng)

    def block(self, side: Side, rng: Random) -> list[Trial]:
        """One tower's flights."""
        sends, row = {**IDLE, side: self.send_ms}, self.row("flight", side)
        flights = self.shuffled(self.flights(self.tower_at(side)), rng)
        return [self.flight_trial(sends, flight, row) for flight in flights]

    def scene_methods(self, name: str) -> str:
        return "In the test case both towers had sent a pigeon, and the alarm rang." if name == "test" else ""

    def tower_at(self, side: Side) -> Cause:
        return self.named["target" if side == self.target_tower else "other"]

    def row(self, phase: str, side: Side | None) -> Json:
        role = side and ("target" if side == self.target_tower else "other")
        return {"phase": phase, "tower": side, "role": role}


class GammaPair(TwoTowers):
    target: GammaCause
    """The tower that the question is about."""
    other: GammaCause
    """Its rival."""

    @property
    def named(self) -> dict[str, GammaCause]:
        return {"target": self.target, "other": self.other}
