"""A block of the paradigm's trials."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Literal

from pydantic import Field, create_model

from causelab.paradigms.base import Trial
from causelab.spec import Json, Name, Problem, suggest
from causelab.study.stage import Drafting, DraftingError, Stage
from causelab.study.steps.base import (
    Marked,
    ParadigmClass,
    Planned,
    ReportedClass,
    Respondent,
    Step,
    StepData,
)

SIMULATED_FRAME_RATE = 60


class Timing(StepData):
    shown_ms: Annotated[float, Field(ge=0, le=1e9)] | None
    """The duration as shown, from frame to frame. Empty where nothing is timed, or it was cut short."""
    frame_rate: Annotated[float, Field(gt=0, le=10_000)] | None
    """Frames a second during the trial."""
    dropped_frames: Annotated[int, Field(ge=0, le=10**9)] | None
    """Frames that the browser missed during the trial."""
    tries: Annotated[int, Field(ge=1, le=10_000)]
    """How many times the trial was begun."""
    cut: bool
    """Whether the trial was interrupted or stalled, and not shown again."""


@cache
def _trial_data(response: ReportedClass) -> ReportedClass:
    return create_model("TrialData", __base__=(Timing, response))


def trial_row(key: Json, data: Json) -> Json:
    """A trial's planned and reported columns."""
    return {"planned_ms": key["planned_ms"], **key["row"], **data}


def mark_trial(key: Json, data: Json, response: ReportedClass, was_seen: Callable[[Json], bool]) -> Marked:
    """Validate a trial's timing and response, and flag it if it was cut or off by more than a frame."""
    clean = _trial_data(response).model_validate(data).model_dump()
    clean["cut"] = clean["cut"] or not was_seen(trial_row(key, clean))
    planned, shown = key["planned_ms"], clean["shown_ms"]
    frame_ms = 1000 / (clean["frame_rate"] or SIMULATED_FRAME_RATE)
    missed = planned is not None and (shown is None or abs(shown - planned) > frame_ms + 1)
    return Marked(clean, {"mistimed_trials": int(missed or clean["cut"])})


def simulate_timing(planned_ms: float | None) -> Json:
    """The timing that an idle screen would give."""
    timing: Json = {"shown_ms": None, "frame_rate": None, "dropped_frames": None, "tries": 1, "cut": False}
    if planned_ms is None:
        return timing
    frame_ms = 1000 / SIMULATED_FRAME_RATE
    shown_ms = round(round(planned_ms / frame_ms) * frame_ms, 1)
    return timing | {"shown_ms": shown_ms, "frame_rate": SIMULATED_FRAME_RATE, "dropped_frames": 0}


class Task(Step):
    """One phase of the paradigm: a block of trials."""

    type: Literal["task"]
    phase: Name
    """Which of the paradigm's phases to show."""
    trials: Annotated[int, Field(ge=1, le=2000)] | None = None
    """Show only the next so many of the phase's trials, so that questions can come in between."""
    tries: Annotated[int, Field(ge=1, le=10)] = 3
    """How often an interrupted trial is begun before it is flagged and the run goes on."""

    def answer_data(self, paradigm: ParadigmClass) -> list[ReportedClass]:
        return [Timing, paradigm.Response]

    def trial_columns(self, paradigm: ParadigmClass) -> list[ReportedClass]:
        return [Timing, paradigm.Columns, paradigm.Response]

    def outline(self) -> object:
        return [self.phase, self.trials] if self.trials else self.phase

    @property
    def trials_shown(self) -> int | None:
        return self.trials

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        if self.phase not in paradigm.phases:
            fix = suggest(self.phase, paradigm.phases)
            yield Problem(("phase",), f"{paradigm.called} has no phase `{self.phase}`.", fix)

    def methods(self, stage: Stage, steps: Mapping[str, Step]) -> str:
        in_parts = f"Trials were shown {self.trials:,} at a time." if self.trials else ""
        return " ".join(filter(None, [stage.task.phase_methods(self.phase), in_parts]))

    def _next_trials(self, drafting: Drafting) -> tuple[list[Trial], int, int]:
        """Its trials, how many of the phase came before them, and how many the phase has."""
        if not self.trials:
            trials = drafting.stage.task.trials(self.phase, drafting.rng)
            return trials, 0, len(trials)
        if self.phase not in drafting.unshown:
            drafting.unshown[self.phase] = list(
                enumerate(drafting.stage.task.trials(self.phase, drafting.rng))
            )
        if not (left := drafting.unshown[self.phase]):
            raise DraftingError(
                Problem(("trials",), "No trial is left to show.", "Show this step less often.")
            )
        drafting.unshown[self.phase] = left[self.trials :]
        return [trial for _, trial in left[: self.trials]], left[0][0], left[-1][0] + 1

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        trials, before, count = self._next_trials(drafting)
        common = self.heading(drafting) | {"type": "trial", "count": count, "max_tries": self.tries}
        for number, trial in enumerate(trials, before + 1):
            drafting.shown.append(trial.show)
            key = {"planned_ms": trial.planned_ms, "row": trial.row}
            yield Planned(common | {"number": number, "trial": trial.show}, key, trial.seconds)

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        marked = mark_trial(key, data, paradigm.Response, paradigm.was_seen)
        marked.data.update(paradigm.follows_from(trial_row(key, marked.data)))
        return marked

    def least_seen(self, paradigm: ParadigmClass) -> float:
        return paradigm.rests_on.get(self.phase, super().least_seen(paradigm))

    def was_seen(self, row: Json, paradigm: ParadigmClass) -> bool:
        return paradigm.was_seen(row)

    def simulate(self, key: Json, respondent: Respondent) -> Json:
        return simulate_timing(key["planned_ms"]) | respondent.task.simulate(key["row"], respondent.rng)
