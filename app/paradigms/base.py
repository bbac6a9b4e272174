"""What every paradigm provides."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random
from typing import Any, ClassVar

from causelab.spec import Json, Problem, Reported, Spec

LEAST_SEEN = 0.8
"""Unless a paradigm says otherwise, a rating needs this share of each earlier block's trials to be seen."""
FOR_MODELS = "for the models"
"""Marks a task parameter that nobody sees, as in `Annotated[float, FOR_MODELS]`."""


@dataclass(frozen=True)
class Trial:
    """One planned trial."""

    show: Json
    """What the paradigm's JavaScript module plays."""
    row: Json
    """The trial's planned columns, as declared by `Paradigm.Columns`. Never sent to the browser."""
    seconds: float
    """About how long a person spends on it."""
    planned_ms: float | None = None
    """The duration that carries the manipulation, if there is one."""


Case = Mapping[str, bool]
"""One observed individual or occasion: whether each variable was present."""


def contingency_cases(
    treated_with: int, treated_without: int, control_with: int, control_without: int
) -> list[Case]:
    """A 2 x 2 table written out, with the variables `cause` and `effect`."""
    cells = zip(
        product((True, False), repeat=2),
        (treated_with, treated_without, control_with, control_without),
        strict=True,
    )
    return [{"cause": cause, "effect": effect} for (cause, effect), count in cells for _ in range(count)]


@dataclass(frozen=True)
class LatencyCurve:
    """A cause's latency and the delays that show it. `shape` is None where the latency is fixed."""

    label: str
    shape: float | None
    scale_ms: float
    shown_ms: Sequence[float]


class Paradigm(Spec):
    """A kind of task. Its fields are the `task` parameters, so an instance is one cell's task."""

    called: ClassVar[str] = "This paradigm"
    """How a message about the study file starts that is about it."""
    words: ClassVar[Mapping[str, str]] = {}
    """Labels that the scenes need from the study's `words`, each with its meaning."""
    placeholders: ClassVar[Mapping[str, str]] = {}
    """Placeholders that `placeholder_values` fills, each with its meaning."""
    art: ClassVar[Sequence[str]] = ()
    """Drawings that a study may replace with its own pictures."""
    phases: ClassVar[Mapping[str, str]] = {}
    """Blocks of trials that a `task` step can show."""
    rests_on: ClassVar[Mapping[str, float]] = {}
    """By phase, the share of its trials that a later rating needs to have been seen. 0 for practice."""
    scenes: ClassVar[Mapping[str, str]] = {}
    """Still pictures that a page or a question can show."""
    variables: ClassVar[Mapping[str, str]] = {}
    """The variables of its `cases`, which a `cases` or `table` step can show."""
    models: ClassVar[Mapping[str, str]] = {}
    """Predictions that a question can be scored against."""
    signed_models: ClassVar[frozenset[str]] = frozenset()
    """Those of the models that run from -1 to 1."""
    personal_models: ClassVar[frozenset[str]] = frozenset()
    """The models that depend on what one person saw or said."""
    Columns: ClassVar[type[Reported]] = Reported
    """The planned columns of the `trials` table."""
    Response: ClassVar[type[Reported]] = Reported
    """What the browser reports for a trial, besides its timing."""

    @classmethod
    def for_models(cls) -> set[str]:
        return {name for name, field in cls.model_fields.items() if FOR_MODELS in field.metadata}

    def as_shown(self, **options: Any) -> Json:
        """The parameters that shape what people see, as `model_dump` gives them."""
        return self.model_dump(exclude=self.for_models(), **options)

    def problems(self) -> Iterator[Problem]:
        """Faults that lie between parameters. Paths start at the task."""
        yield from ()

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {}

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        """One phase's trials in the order shown. All chance comes from `rng`."""
        return []

    @classmethod
    def was_seen(cls, row: Json) -> bool:
        """Whether a trial with these planned and reported columns showed all that it is there for."""
        return not row["cut"] or row["shown_ms"] is not None

    @classmethod
    def follows_from(cls, row: Json) -> Json:
        """Those of `Columns` that the server works out from a trial's response. May raise ValueError."""
        return {}

    def in_effect(self) -> Json:
        """Parameters whose value as shown is not the one given. The tables hold these for their factors."""
        return {}

    def cases(self) -> list[Case]:
        """The data that the predictions rest on, case by case, with a value for each of `variables`."""
        return []

    def case_setting(self) -> Json:
        """What the JavaScript module needs to draw a case, besides its values."""
        return {}

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        """A still picture. `shown` holds the `show` of this round's trials so far."""
        return {"view": name}

    def predictions(self) -> dict[str, float]:
        """Every model's value for this task, NaN where it is undefined.

        A personal model has the value for someone who saw the plan and took it in perfectly.
        """
        return {}

    def predictions_after(self, trials: int) -> dict[str, float]:
        """The same, for a rating that is given when only so many trials have been shown."""
        return self.predictions()

    def unplannable_models(self) -> frozenset[str]:
        """The personal models that can be far from `predictions` for someone who saw every trial."""
        return self.personal_models

    def personal_predictions(self, trials: Sequence[Json], scores: Mapping[str, float]) -> dict[str, float]:
        """The personal models, from one person's scores in a round, and its trial rows before the rating."""
        return {}

    def simulate(self, row: Json, rng: Random) -> Json:
        """A plausible `Response` to the trial with these planned columns."""
        return {}

    @abstractmethod
    def methods(self) -> str:
        """A sentence or two, in the past tense, for a paper's methods section."""

    def phase_methods(self, phase: str) -> str:
        """What more there is to say if this phase is shown."""
        return ""

    def scene_methods(self, name: str) -> str:
        """The same for a still picture."""
        return ""

    def latency_curves(self) -> list[LatencyCurve]:
        return []
