"""Only the alarm is known, so it matters how often each tower sends (Stephan 2019, section 7.1)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import race
from causelab.paradigms.base import Trial
from causelab.paradigms.towers import columns
from causelab.paradigms.towers.cause import Share
from causelab.paradigms.towers.families import duel
from causelab.paradigms.towers.kingdom import whole
from causelab.paradigms.towers.two_towers import OPPOSITE, GammaPair, Side
from causelab.spec import Json, Problem


class Columns(columns.Columns):
    target_sends: bool
    """Whether the tower asked about sends a pigeon."""
    other_sends: bool
    """Whether its rival does."""


class TowerUnseen(GammaPair):
    """Each tower's flights are watched, and how often it sends. Of one alarm, the senders may be unknown."""

    target_rate: Share
    """The share of nights on which the target tower sends."""
    other_rate: Share
    """The same for its rival. The two are independent."""
    nights: Annotated[int, Field(ge=1, le=200)] = 16
    """Trials in the `nights` phase."""
    known: Literal["alarm", "both"] = "alarm"
    """What is known of the test case: only the `alarm`, or also that `both` towers sent."""

    words: ClassVar = {
        **GammaPair.words,
        "quiet": "Marks a tower that sends nothing.",
        "unknown": "Marks a tower of which nothing is known.",
    }
    placeholders: ClassVar = {**GammaPair.placeholders, "nights": "The number of nights watched."}
    phases: ClassVar = {**GammaPair.phases, "nights": "Each tower sends or not, and the palace is hidden."}
    models: ClassVar = {
        **race.MODELS,
        "rate_blind": "The generalized model as if both towers were known to have sent.",
        "rate_share": "The target's share of all pigeons sent, whatever is known of the test case.",
        "b_c": "The target tower's base rate.",
        "b_a": "The other tower's base rate.",
    }
    Columns: ClassVar = Columns

    @property
    def _shares(self) -> dict[tuple[bool, bool], float]:
        """The share of nights, by whether the target sends and whether its rival does."""
        own, other = ({True: rate, False: 1 - rate} for rate in (self.target_rate, self.other_rate))
        return {(c, a): own[c] * other[a] for c, a in product(own, other)}

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if not all(whole(share, self.nights) for share in self._shares.values()):
            yield Problem(
                ("nights",),
                f"{self.nights} nights cannot show independent towers that send at these rates.",
                "Choose it so that each rate, and their product, gives a whole number of nights.",
            )

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return super().placeholder_values(words) | {"nights": str(self.nights)}

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        if phase != "nights":
            return super().trials(phase, rng)
        nights = [kind for kind, share in self._shares.items() for _ in range(round(share * self.nights))]
        return [self._night(*kind) for kind in rng.sample(nights, len(nights))]

    def _night(self, target: bool, other: bool) -> Trial:
        senders = [side for side in OPPOSITE if (target if side == self.target_tower else other)]
        row = self.row("nights", senders[0] if len(senders) == 1 else None)
        row |= {"arrived": None, "target_sends": target, "other_sends": other}
        end = {"masked": True, "quiet": [side for side in OPPOSITE if side not in senders]}
        return self.trial({str(side): self.send_ms for side in OPPOSITE}, end, 0, row)

    def row(self, phase: str, side: Side | None) -> Json:
        row = super().row(phase, side)
        return row | {"target_sends": row["role"] == "target", "other_sends": row["role"] == "other"}

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        if name == "test" and self.known == "alarm":
            return {"view": name, "marks": dict.fromkeys(OPPOSITE, "unknown")}
        return super().scene(name, shown)

    def predictions(self) -> dict[str, float]:
        rates = {"b_c": self.target_rate, "b_a": self.other_rate}
        present = duel(self.target, self.other)
        return {
            **(duel(self.target, self.other, **rates) if self.known == "alarm" else present),
            "rate_blind": present["generalized"],
            "rate_share": self.target_rate / (self.target_rate + self.other_rate),
            **rates,
        }

    def scene_methods(self, name: str) -> str:
        """Nothing, since `methods` already says what was known in the test case."""
        return ""

    def methods(self) -> str:
        own, other = (round(rate * self.nights) for rate in (self.target_rate, self.other_rate))
        known = "only the alarm was known" if self.known == "alarm" else "both were known to have sent"
        return (
            f"{super().methods()} Of {self.nights} nights, the target sent on {own} and the other, "
            f"independently, on {other}. In the test case {known}."
        )


PARADIGM = TowerUnseen
