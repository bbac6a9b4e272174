"""Up to four towers compete for one alarm."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import causes
from causelab.paradigms.base import FOR_MODELS, Trial
from causelab.paradigms.inputs import CausesInputs
from causelab.paradigms.towers.cause import GammaCause
from causelab.paradigms.towers.families import gammas, plain
from causelab.paradigms.towers.kingdom import Kingdom
from causelab.spec import Json, Problem

PLACES = ("tower_1", "tower_2", "tower_3", "tower_4")
TURNS = ("first", "second", "third", "fourth")


class TowerRow(Kingdom):
    """Two to four towers send pigeons to a palace. The delay until the alarm shows how long they fly."""

    towers: Annotated[int, Field(ge=2, le=len(PLACES))] = 3
    """How many towers there are."""
    target: GammaCause
    """The tower that the question is about."""
    other: GammaCause
    """Its nearest rival, and any further one that is not given below."""
    third: GammaCause | None = None
    """The next rival."""
    fourth: GammaCause | None = None
    """The farthest rival."""
    target_place: Literal["top", "bottom"] = "top"
    """At which end of the row the target stands."""
    first_place: Literal["top", "bottom"] = "top"
    """At which end the watching begins."""
    assume: Annotated[CausesInputs, FOR_MODELS] = Field(default_factory=CausesInputs)
    """For the models: further inputs."""

    words: ClassVar = {
        **{
            place: f"The name of the {turn} tower from the top."
            for place, turn in zip(PLACES, TURNS, strict=True)
        },
        **Kingdom.words,
    }
    placeholders: ClassVar = {
        "target_tower": "The name of the tower asked about.",
        **{f"{turn}_tower": f"The name of the tower watched {turn}." for turn in TURNS},
        "towers": "The number of towers.",
        "pigeons": "Pigeons per tower.",
    }
    art: ClassVar = ("tower", "palace", "pigeon")
    phases: ClassVar = {
        f"{turn}_flights": f"The flights of the tower watched {turn}, if there is one." for turn in TURNS
    }
    models: ClassVar = {
        name: causes.MODELS[name]
        for name in ("generalized", "strongest_rival", "equal_shares", "standard", "alone")
    }

    @property
    def named(self) -> dict[str, GammaCause]:
        rivals = {"other": self.other, "third": self.third or self.other, "fourth": self.fourth or self.other}
        return {"target": self.target} | dict(list(rivals.items())[: self.towers - 1])

    def _places(self, end: str) -> Sequence[str]:
        return PLACES[: self.towers][:: 1 if end == "top" else -1]

    def problems(self) -> Iterator[Problem]:
        # A rival that is left out copies `other`, whose problems are reported once.
        yield from (problem for problem in super().problems() if getattr(self, str(problem.path[0])))
        yield from self.assume.problems(self.towers)

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        watched = zip(TURNS, self._places(self.first_place), strict=False)
        return {f"{turn}_tower": words[place] for turn, place in watched} | {
            "target_tower": words[self._places(self.target_place)[0]],
            "towers": str(self.towers),
            "pigeons": str(self.pigeons),
        }

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        turn = list(self.phases).index(phase)
        if turn >= self.towers:
            return []
        place = self._places(self.first_place)[turn]
        rank = self._places(self.target_place).index(place)
        sends: dict[str, float | None] = dict.fromkeys(self._places("top")) | {place: self.send_ms}
        row = {"phase": "flight", "tower": place, "role": "other" if rank else "target"}
        flights = self.shuffled(self.flights(list(self.named.values())[rank]), rng)
        return [self.flight_trial(sends, flight, row) for flight in flights]

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        return {"view": name, "towers": list(self._places("top"))}

    def predictions(self) -> dict[str, float]:
        values = plain(
            causes.predict(**gammas(self.named.values()), **self.assume.model_dump(exclude_none=True))
        )
        return {name: values[name] for name in self.models}


PARADIGM = TowerRow
