"""Case-by-case learning."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from causelab.paradigms.base import Paradigm
from causelab.spec import Json, Name, Problem, Reported, suggest
from causelab.study.stage import Drafting, Stage
from causelab.study.steps.base import Marked, ParadigmClass, Planned, ReportedClass, Respondent, Step
from causelab.study.steps.observed import Observed, packed
from causelab.study.steps.task import Timing, mark_trial, simulate_timing

SELF_PACED_SECONDS = 2
GUESSING_SECONDS = 2


class Guess(Reported):
    guess: bool
    """Whether the person expected the covered variable to be present."""


@cache
def _columns(variables: tuple[str, ...]) -> ReportedClass:
    fields: dict[str, Any] = {
        f"has_{name}": (bool, Field(description=f"Whether {name} was present in the case shown."))
        for name in variables
    }
    return create_model("CaseColumns", __base__=Reported, **fields)


class Cases(Observed):
    """Cases one by one: each for a fixed time and followed by a blank mask, or at the person's own pace."""

    type: Literal["cases"]
    shuffle: bool = True
    """Show the cases in random order."""
    show_ms: Annotated[int, Field(ge=100, le=60_000)] | None = None
    """How long each case is shown. Without it, the person moves on with Next."""
    mask_ms: Annotated[int, Field(ge=50, le=10_000)] = 500
    """With `show_ms`: how long the mask lasts. Drawing the next case adds a few frames."""
    guess: Name | None = None
    """Without `show_ms`: a variable that stays covered until the person has guessed it."""
    look_back: bool = False
    """Without `show_ms`: let the person turn back to earlier cases."""

    @property
    def _response(self) -> ReportedClass:
        return Guess if self.guess else Reported

    def answer_data(self, paradigm: ParadigmClass) -> list[ReportedClass]:
        return [Timing, self._response]

    def trial_columns(self, paradigm: ParadigmClass) -> list[ReportedClass]:
        return [Timing, _columns(tuple(self.variables)), self._response]

    def outline(self) -> object:
        pace = self.model_dump(include={"shuffle", "show_ms", "mask_ms", "guess", "look_back"})
        return [self.data_outline, pace]

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        yield from super().problems(paradigm, steps)
        if self.guess and self.guess not in self.variables:
            fix = suggest(self.guess, self.variables)
            yield Problem(("guess",), f"There is no variable `{self.guess}`.", fix)
        for key in ("guess", "look_back"):
            if self.show_ms and getattr(self, key):
                yield Problem((key,), "Timed cases move on by themselves.", f"Remove `{key}` or `show_ms`.")

    def methods(self, stage: Stage, steps: Mapping[str, Step]) -> str:
        if self.show_ms:
            pace = f"for {self.show_ms:,} ms each, followed by a mask of {self.mask_ms:,} ms"
        else:
            pace = "at the participant's own pace" + ", each after a guess" * bool(self.guess)
        return f"Cases were shown one by one in {'random' if self.shuffle else 'a fixed'} order, {pace}."

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        cases = self.cases(drafting)
        if self.shuffle:
            drafting.rng.shuffle(cases)
        common = self.heading(drafting) | {"count": len(cases), "max_tries": 3}
        trial = self.legend(drafting) | self.model_dump(include={"show_ms", "mask_ms", "guess"})
        own_pace = SELF_PACED_SECONDS + GUESSING_SECONDS * bool(self.guess)
        seconds = (self.show_ms + self.mask_ms) / 1000 if self.show_ms else own_pace
        shown = [packed(case) for case in cases]
        for number, case in enumerate(cases, 1):
            own = {"number": number, "cases": shown[0 if self.look_back else number - 1 : number]}
            row = {f"has_{name}": present for name, present in case.items()}
            show = common | {"number": number, "trial": trial | own}
            yield Planned(show, {"planned_ms": self.show_ms, "row": row}, seconds)

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        return mark_trial(key, data, self._response, Paradigm.was_seen)

    def simulate(self, key: Json, respondent: Respondent) -> Json:
        guess = {"guess": respondent.rng.random() < 0.5} if self.guess else {}
        return simulate_timing(key["planned_ms"]) | guess
