"""Two day-by-day tables show when the effect came in a treated and a control group.

After Greville and Buehner (2007).
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import rates
from causelab.paradigms.base import FOR_MODELS, Paradigm, Trial
from causelab.spec import Json, Problem, Reported

GROUPS = ("treated", "control")
Counts = Annotated[list[Annotated[int, Field(ge=0)]], Field(min_length=2, max_length=7)]


class Columns(Reported):
    treated_days: str
    """Per treated culture, in the order shown and with spaces between: the day of its effect, or 0."""
    control_days: str
    """The same for the control cultures."""


class TimedTables(Paradigm):
    """Two tables have a row per culture and a column per day. A cross marks the day of the effect."""

    treated: Counts
    """New effects in the treated group on each day."""
    control: Counts
    """New effects in the control group on each day."""
    group_size: Annotated[int, Field(ge=1, le=40)] = 40
    """Cultures in each group."""
    weights: Annotated[
        Literal["linear", "flat", "reversed"] | list[Annotated[float, Field(ge=0)]], FOR_MODELS
    ] = "linear"
    """For the models: an early effect counts for more (`linear`), the same (`flat`) or less (`reversed`).
    Or give a weight for each day."""

    words: ClassVar = {
        "treated": "The treated table's heading.",
        "control": "The control table's heading.",
        "day": "The heading of the days.",
        "culture": "The heading of the rows.",
        "effect": "Says what a cross means.",
    }
    placeholders: ClassVar = {"group_size": "Cultures in each group.", "days": "The number of days."}
    art: ClassVar = GROUPS
    phases: ClassVar = {"records": "One trial: the two tables, to be read at one's own pace."}
    scenes: ClassVar = {
        "blank": "The tables without crosses.",
        "example": "The tables with a cross for each day, the same in both.",
        "records": "The tables as last shown.",
    }
    models: ClassVar = rates.MODELS
    Columns: ClassVar = Columns

    def problems(self) -> Iterator[Problem]:
        if len(self.treated) != len(self.control):
            message = f"The treated group has {len(self.treated)} days, and this one {len(self.control)}."
            yield Problem(("control",), message, "Give both a number for every day.")
        if isinstance(self.weights, list) and not (
            len(self.weights) == len(self.treated) and any(self.weights)
        ):
            fix = f"Give one for each of the {len(self.treated)} days, and not all 0."
            yield Problem(("weights",), "These weights do not fit the days.", fix)
        for group in GROUPS:
            if (total := sum(getattr(self, group))) > self.group_size:
                message = f"{total} effects do not fit in {self.group_size} cultures, which have one each."
                yield Problem((group,), message, "Count only each day's new effects, or raise `group_size`.")

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {"group_size": str(self.group_size), "days": str(len(self.treated))}

    def _tables(self, rng: Random) -> Json:
        tables: Json = {"days": len(self.treated)}
        for group in GROUPS:
            days = [day for day, count in enumerate(getattr(self, group), 1) for _ in range(count)]
            tables[group] = rng.sample(days + [0] * (self.group_size - len(days)), self.group_size)
        return tables

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        show = self._tables(rng)
        return [
            Trial(show, {f"{group}_days": " ".join(map(str, show[group])) for group in GROUPS}, seconds=15)
        ]

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        if name == "records":
            return shown[-1] if shown else self._tables(Random(0))
        days, cultures = len(self.treated), [0] * self.group_size
        if name == "example":
            for day, row in enumerate(
                Random(0).sample(range(self.group_size), min(days, self.group_size)), 1
            ):
                cultures[row] = day
        return {"days": days, **dict.fromkeys(GROUPS, cultures)}

    def predictions(self) -> dict[str, float]:
        values = rates.predict(self.group_size, self.treated, self.control, self.weights)
        return {name: float(value) for name, value in values.items()}

    def methods(self) -> str:
        treated, control = (", ".join(map(str, getattr(self, group))) for group in GROUPS)
        return (
            f"Day by day, the effect came in {treated} of {self.group_size} treated cultures, "
            f"and in {control} control cultures."
        )


PARADIGM = TimedTables
