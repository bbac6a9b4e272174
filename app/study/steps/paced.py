"""What a page or a page of questions can add: a clip, a least time, and a limit."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from causelab.spec import Json, Placeholder, Problem, Reported, Wording
from causelab.study.stage import Drafting, DraftingError, Stage
from causelab.study.steps.base import (
    Illustrated,
    Marked,
    ParadigmClass,
    Planned,
    ReportedClass,
    Respondent,
    Step,
    StepData,
)

SHORTEST, LONGEST = 0.05, 3600
Seconds = Annotated[float, Field(ge=SHORTEST, le=LONGEST)] | Placeholder
Plays = Annotated[int, Field(ge=0, le=100)]
Times = Annotated[int, Field(ge=0, le=10**6)]


class PaceData(Reported):
    plays: Times
    """How often the clip was played to its end."""
    broken_plays: Times
    """Plays that were cut off, by a reload or by leaving the page, and did not count."""
    stalls: Times
    """How often the clip stood still, waiting for data."""
    stalled_ms: Annotated[float, Field(ge=0, le=1e10)]
    """For how long in all."""
    timed_out: bool
    """Whether the step ended because `max_seconds` were up."""


class PaceColumns(Reported):
    step: str
    """For a page or questions with a clip or a time: the step's name."""
    clip: str | None
    """The clip's file."""


class Paced(Illustrated):
    """It must come before the class that builds and marks the step itself."""

    clip: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    """A video or audio file, or a placeholder for its name."""
    clip_description: Annotated[Wording, Field(max_length=2000)] = ""
    """What the clip shows, for screen readers."""
    plays: Plays = 1
    """How often the clip must be played to its end before the person can answer or go on."""
    most_plays: Annotated[int, Field(ge=1, le=100)] | None = None
    """How often it can be played. By default, as often as the person likes."""
    autoplay: bool = False
    """Start the first play without a press, if the browser allows that."""
    min_seconds: Seconds | None = None
    """How long the step must be in view before the person can answer or go on."""
    max_seconds: Seconds | None = None
    """How long they then have. The step ends by itself, with whatever has been answered."""
    move_on: bool = False
    """Show no Next button. A page ends after its plays and `min_seconds`, and a question at its answer."""

    @property
    def _is_paced(self) -> bool:
        return bool(self.clip or self.min_seconds or self.max_seconds or self.move_on)

    @property
    def worded(self) -> set[str]:
        return super().worded | {"url"}

    def outline(self) -> object:
        if not self._is_paced:
            return super().outline()
        return [
            super().outline(),
            bool(self.clip),
            self.model_dump(include={"plays", "most_plays", "min_seconds", "max_seconds"}),
        ]

    def answer_data(self, paradigm: ParadigmClass) -> list[ReportedClass]:
        return super().answer_data(paradigm) + [PaceData] * self._is_paced

    def trial_columns(self, paradigm: ParadigmClass) -> list[ReportedClass]:
        return [PaceColumns, StepData, PaceData] if self._is_paced else []

    def was_seen(self, row: Json, paradigm: ParadigmClass) -> bool:
        return True

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        yield from super().problems(paradigm, steps)
        of_clip = self.model_dump(
            include={"clip_description", "plays", "most_plays", "autoplay"}, exclude_defaults=True
        )
        for key in () if self.clip else of_clip:
            yield Problem((key,), "This step has no clip.", "Name one under `clip`, or remove this.")
        if self.clip and self.scene:
            yield Problem(("scene",), "The clip takes the place of a scene.", "Remove one of the two.")
        if self.most_plays and self.most_plays < self.plays:
            yield Problem(("most_plays",), f"{self.plays} plays are needed.", "Raise it, or lower `plays`.")
        if self.move_on and not self.asked and not (self.min_seconds or (self.clip and self.plays)):
            yield Problem(("move_on",), "The page would end at once.", "Add `min_seconds` or a `clip`.")
        if (
            self.move_on
            and self.asked
            and not (len(self.shown) == 1 and all(q.takes_one_press for q in self.shown.values()))
        ):
            yield Problem(
                ("move_on",), "Only a single choice or scale is answered by one press.", "Remove it."
            )

    def methods(self, stage: Stage, steps: Mapping[str, Step]) -> str:
        def time(value: float | str) -> str:
            return "a time that the item or condition set" if isinstance(value, str) else f"{value:g} s"

        said, then = [super().methods(stage, steps)], "answering" if self.asked else "going on"
        if self.clip:
            needed = (
                f"had to be played to its end {_times(self.plays)} before {then}"
                if self.plays
                else "could be played"
            )
            limit = f", and could be played at most {_times(self.most_plays)}" if self.most_plays else ""
            said.append(f"A clip {needed}{limit}.")
        if self.min_seconds:
            wait = "" if self.move_on and not self.asked else f" before {then} was possible"
            said.append(f"A page was shown for {time(self.min_seconds)}{wait}.")
        if self.max_seconds:
            said.append(f"The limit for {then} was {time(self.max_seconds)}.")
        return " ".join(filter(None, said))

    def _milliseconds(self, key: str, drafting: Drafting) -> int | None:
        if (given := getattr(self, key)) is None:
            return None
        if not SHORTEST <= (seconds := drafting.number(given, (key,))) <= LONGEST:
            raise DraftingError(
                Problem((key,), f"{seconds:g} seconds cannot be used.", f"Give {SHORTEST} to {LONGEST}.")
            )
        return round(1000 * seconds)

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        built = super().build(drafting)  # type: ignore[safe-super]
        if self._is_paced and (first := next(built, None)):
            yield self._paced(first, drafting)
        yield from built

    def _paced(self, planned: Planned, drafting: Drafting) -> Planned:
        least, most = (self._milliseconds(key, drafting) for key in ("min_seconds", "max_seconds"))
        pace: Json = {"min_ms": least, "max_ms": most, "move_on": self.move_on, "clip": None}
        name, waiting = None, (least or 0) / 1000
        if self.clip:
            if not (name := drafting.fill(self.clip)):
                raise DraftingError(
                    Problem(("clip",), "The clip has no name.", "Use `when` to leave the step out.")
                )
            drafting.files[name] = "clip"
            pace["clip"] = self.model_dump(include={"plays", "most_plays", "autoplay"}) | {
                "url": drafting.typesetter.pictures + name,
                "description": drafting.fill(self.clip_description),
            }
            # While a study is being checked, its clips have not been examined yet.
            if facts := drafting.attached.get(name):
                pace["clip"] |= {"type": facts.media_type, "size": facts.size}
                waiting = max(waiting, max(1, self.plays) * (1 + (facts.seconds or 0)))
        own = (
            0
            if self.move_on and not self.asked
            else min(planned.seconds, most / 1000 if most else planned.seconds)
        )
        key = planned.key | {"planned_ms": None, "row": {"step": drafting.step, "clip": name}}
        return Planned(planned.show | {"pace": pace}, key, waiting + own)

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        if "row" not in key:
            return super().mark(key, data, paradigm)
        pace = PaceData.model_validate({name: data[name] for name in PaceData.model_fields if name in data})
        if self.clip and pace.plays < self.plays:
            raise ValueError(f"the clip must be played {_times(self.plays)}")
        if pace.timed_out and not self.max_seconds:
            raise ValueError("this step has no time limit")
        rest = {name: value for name, value in data.items() if name not in PaceData.model_fields}
        marked = super().mark(key | {"timed_out": pace.timed_out}, rest, paradigm)
        return replace(marked, data=marked.data | pace.model_dump())

    def simulate(self, key: Json, respondent: Respondent) -> Json:
        pace = PaceData(
            plays=self.plays if self.clip else 0, broken_plays=0, stalls=0, stalled_ms=0, timed_out=False
        )
        return super().simulate(key, respondent) | (pace.model_dump() if "row" in key else {})


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
