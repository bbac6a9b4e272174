"""Two towers send pigeons to a palace; the delays show each tower's latency and strength.

After Stephan, Mayrhofer and Waldmann (appendix C of Stephan, 2019).
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import alpha, race, singular
from causelab.paradigms.base import FOR_MODELS, Trial
from causelab.paradigms.inputs import RaceInputs
from causelab.paradigms.towers import columns
from causelab.paradigms.towers.cause import Cause
from causelab.paradigms.towers.families import latencies, plain
from causelab.paradigms.towers.two_towers import OPPOSITE, Side, TwoTowers
from causelab.spec import Json, Problem


class Columns(columns.Columns):
    phase: Literal["flight", "onset"]
    """Whether the trial shows one pigeon's flight or both towers' onsets."""
    tower: Side | None
    """The tower that sends; in an onset trial, the one that sends first (empty if both at once)."""


class Watchtower(TwoTowers):
    """Two towers send pigeons to a palace. Only the delay until the alarm shows how long they fly."""

    target: Cause
    """The tower that the question is about."""
    other: Cause
    """Its rival."""
    swap: bool = False
    """Exchange the parameters of `target` and `other`."""
    onset_trials: Annotated[int, Field(ge=1, le=200)] = 10
    """Trials in the `onsets` phase."""
    alpha_question: Annotated[str, FOR_MODELS] = "first_arrival"
    """The question whose score is the belief that the other tower's pigeon arrives first."""
    assume: Annotated[RaceInputs, FOR_MODELS] = Field(default_factory=RaceInputs)
    """For the models: further inputs."""

    placeholders: ClassVar = {**TwoTowers.placeholders, "onset_trials": "The number of onset trials."}
    phases: ClassVar = {
        **TwoTowers.phases,
        "onsets": "Both towers send, each at its onset, and the palace is hidden.",
    }
    scenes: ClassVar = {"overview": "The kingdom at rest.", "test": "Both towers sent and the alarm rang."}
    models: ClassVar = {
        **race.MODELS,
        "w_c": "The target tower's strength.",
        "w_a": "The other tower's strength.",
        "alpha_experienced": "Alpha from the flight times that this person was shown.",
        "generalized_experienced": "The generalized model with alpha as experienced.",
        "generalized_rated": "The generalized model with alpha as this person rated it.",
    }
    personal_models: ClassVar = frozenset(
        {"alpha_experienced", "generalized_experienced", "generalized_rated"}
    )
    Columns: ClassVar = Columns

    @property
    def causes(self) -> tuple[Cause, Cause]:
        """The tower asked about, then its rival."""
        return (self.other, self.target) if self.swap else (self.target, self.other)

    @property
    def named(self) -> dict[str, Cause]:
        return dict(zip(("target", "other"), self.causes, strict=True))

    def problems(self) -> Iterator[Problem]:
        for name, tower in (("target", self.target), ("other", self.other)):
            yield from (problem.under(name) for problem in self.tower_problems(tower, self.pigeons))

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return super().placeholder_values(words) | {"onset_trials": str(self.onset_trials)}

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        return [self._onset_trial()] * self.onset_trials if phase == "onsets" else super().trials(phase, rng)

    def _onset_trial(self) -> Trial:
        north, south = (self.tower_at(side).onset_ms for side in OPPOSITE)
        first: Side | None = None if north == south else "north" if north < south else "south"
        row = self.row("onset", first) | {"arrived": None}
        return self.trial({"north": north, "south": south}, {"masked": True}, abs(north - south), row)

    def phase_methods(self, phase: str) -> str:
        if phase != "onsets":
            return super().phase_methods(phase)
        return f"In {self.onset_trials} onset trials each tower sent at its onset, with the palace masked."

    def predictions(self) -> dict[str, float]:
        c, a = self.causes
        timing = latencies(c, a) | {"onset_gap": self._onset_gap} if self.assume.alpha is None else {}
        exact = plain(race.predict(w_c=c.strength, w_a=a.strength, **dict(self.assume) | timing))
        personal = self._personal(self.flights(c), self.flights(a), exact["alpha"])
        return exact | personal | {"w_c": c.strength, "w_a": a.strength}

    @property
    def _onset_gap(self) -> float:
        return self.causes[1].onset_ms - self.causes[0].onset_ms

    def personal_predictions(self, trials: Sequence[Json], scores: Mapping[str, float]) -> dict[str, float]:
        seen: dict[str, list[float]] = {"target": [], "other": []}
        for row in trials:
            if row.get("arrived") and row["shown_ms"] is not None:
                seen[row["role"]].append(row["shown_ms"])
        return self._personal(seen["target"], seen["other"], scores.get(self.alpha_question, math.nan))

    def _personal(self, target: Sequence[float], other: Sequence[float], rated: float) -> dict[str, float]:
        c, a = self.causes
        if c.shape is None and a.shape is None:
            # Shown times are rounded to frames, which could break a designed tie. So use the planned ones.
            experienced = float(alpha.fixed(c.fixed_ms or 0, a.fixed_ms or 0, self._onset_gap))
        else:
            experienced = alpha.experienced(target, other, self._onset_gap) if target and other else math.nan
        rates = self.assume.b_c, self.assume.b_a
        return {
            "alpha_experienced": experienced,
            "generalized_experienced": _generalized(c.strength, a.strength, experienced, *rates),
            "generalized_rated": _generalized(c.strength, a.strength, rated, *rates),
        }


@lru_cache(maxsize=4096)
def _generalized(w_c: float, w_a: float, preempted: float, b_c: float, b_a: float) -> float:
    """Cached, since an export calls this once per person, with few distinct values."""
    return float(singular.generalized(w_c, w_a, preempted, b_c, b_a))


PARADIGM = Watchtower
