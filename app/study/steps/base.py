"""What every kind of step provides."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated

from pydantic import Field

from causelab.paradigms.base import LEAST_SEEN, Paradigm
from causelab.spec import Json, Markdown, Name, Path, Problem, Reported, Spec, Wording, suggest
from causelab.study.levels import When
from causelab.study.questions import Answer, Question
from causelab.study.stage import Drafting, Stage


@dataclass(frozen=True)
class Planned:
    """One step of a plan."""

    show: Json
    """What the browser gets."""
    key: Json
    """What the server keeps, to mark and decode the answer. A trial's key has its columns in `row`."""
    seconds: float


@dataclass(frozen=True)
class Marked:
    """A valid answer to a step."""

    data: Json
    flags: Mapping[str, int] = field(default_factory=dict)
    """What it adds to the run's quality flags."""
    wrong: int = 0
    """How many answers are wrong and keep the step from being passed."""
    right: Sequence[str] = ()
    """The questions that were answered rightly."""


@dataclass(frozen=True)
class Respondent:
    """A simulated person, in one round."""

    task: Paradigm
    rng: Random
    belief: Callable[[str], float]
    """The score that they would give to the question of this name."""


class StepData(Reported):
    spent_ms: Annotated[float, Field(ge=0, le=1e10)]
    """Time spent on the step, by the browser's clock. A timed trial ends when its scene does."""


class Step(Spec):
    """The browser plays a planned step with `static/runner/steps/TYPE.js`."""

    type: str
    title: Annotated[Wording, Field(max_length=300)] = ""
    """The heading."""
    text: Markdown = ""
    """The text under it."""

    @property
    def shown(self) -> Mapping[str, Question]:
        """Its questions, as the study file has them."""
        return {}

    @property
    def asked(self) -> Mapping[str, Question]:
        """The questions whose answers go into the tables. Each row of a matrix is one."""
        return {}

    def asked_in(self, key: Json, names: Iterable[str] | None = None) -> list[str]:
        """Those of `asked` that a planned step has, or that these of `shown` stand for."""
        names = key.get("questions", ()) if names is None else names
        return [part for name in names for part in self.shown[name].parts(name)] if self.asked else []

    @property
    def is_only_questions(self) -> bool:
        """Whether it is left out when none of its questions is asked."""
        return False

    @property
    def trials_shown(self) -> int | None:
        """How many of the paradigm's trials it shows. None for a whole phase."""
        return 0

    @property
    def worded(self) -> set[str]:
        """The keys, at any depth of what `build` shows, whose values people read."""
        return {"title", "html", "label"}

    @property
    def unseen(self) -> set[Path]:
        """The places in the step that only the analysis reads."""
        return {("questions", name, key) for name, each in self.shown.items() for key in each.for_analysis}

    @property
    def tries_allowed(self) -> int | None:
        """For a step that must be passed: how many tries a person has."""
        return None

    @property
    def borrows(self) -> Sequence[str]:
        """The other steps whose content it shows."""
        return ()

    def conditions(self) -> Iterator[tuple[Path, When]]:
        """Each `when` of its own, besides those of its questions, with its place in the step."""
        yield from ()

    def answer_data(self, paradigm: "ParadigmClass") -> "list[ReportedClass]":
        """The declarations of what the browser reports for it."""
        return [StepData]

    def trial_columns(self, paradigm: "ParadigmClass") -> "list[ReportedClass]":
        """The declarations of the columns that this step adds to the `trials` table."""
        return []

    def outline(self) -> object:
        """The parts that belong to the design: changing them makes runs incomparable."""
        return None

    def problems(self, paradigm: "ParadigmClass", steps: Mapping[str, "Step"]) -> Iterator[Problem]:
        """Faults that the schema cannot see. Paths start at the step."""
        yield from ()

    def methods(self, stage: Stage, steps: Mapping[str, "Step"]) -> str:
        """What a paper's methods section should say of it in one condition, if anything."""
        return ""

    def heading(self, drafting: Drafting) -> Json:
        """The fields that every planned step has."""
        return {"type": self.type, "title": drafting.line(self.title), "html": drafting.html(self.text)}

    @abstractmethod
    def build(self, drafting: Drafting) -> Iterator[Planned]:
        """What one person gets for this step: nothing, one planned step, or a block of trials."""

    def mark(self, key: Json, data: Json, paradigm: "ParadigmClass") -> Marked:
        """Validate what the browser sent. Raises ValueError naming the cause."""
        return Marked(StepData.model_validate(data).model_dump())

    def answers(self, key: Json, data: Json) -> Iterator[Answer]:
        """Decode a stored answer."""
        yield from ()

    def skipped(self, key: Json, data: Json) -> list[str]:
        """Those of `shown` that another answer on the same page has skipped."""
        return []

    def feedback(self, key: Json, data: Json) -> Json | None:
        """What the planned step after it shows, if that is its feedback."""
        return None

    def readable(self, key: Json, data: Json) -> Json:
        """A stored answer for people to read, with names in place of what only the key decodes."""
        return data

    def least_seen(self, paradigm: "ParadigmClass") -> float:
        """For a block of trials: the share of them that a later rating rests on."""
        return LEAST_SEEN

    def was_seen(self, row: Json, paradigm: "ParadigmClass") -> bool:
        """Whether the trial with these columns showed all that it is there for."""
        return Paradigm.was_seen(row)

    def simulate(self, key: Json, respondent: Respondent) -> Json:
        """The data that a browser would send, without `spent_ms`."""
        return {}


class Illustrated(Step):
    scene: Name | None = None
    """One of the paradigm's still pictures."""

    def outline(self) -> object:
        # A scene can be the evidence that a rating is about.
        return self.scene

    def problems(self, paradigm: "ParadigmClass", steps: Mapping[str, Step]) -> Iterator[Problem]:
        if self.scene and self.scene not in paradigm.scenes:
            fix = suggest(self.scene, paradigm.scenes)
            yield Problem(("scene",), f"{paradigm.called} has no scene `{self.scene}`.", fix)

    def methods(self, stage: Stage, steps: Mapping[str, Step]) -> str:
        return stage.task.scene_methods(self.scene) if self.scene else ""

    def heading(self, drafting: Drafting) -> Json:
        return super().heading(drafting) | {"scene": drafting.scene(self.scene)}


# Steps have a field called `type`, which hides the built-in inside their class bodies.
ParadigmClass = type[Paradigm]
ReportedClass = type[Reported]
