"""A chemical is given to one of two groups of mice; a magnifier shows which express a gene.

After Stephan and Waldmann (2018).
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import contingency
from causelab.paradigms.base import Case, Trial, contingency_cases
from causelab.paradigms.inputs import Contingency
from causelab.spec import Json, Problem, Reported

MOST_MICE = 100
GroupSize = Annotated[int, Field(ge=1, le=MOST_MICE)]
Count = Annotated[int, Field(ge=0, le=MOST_MICE)]


class Columns(Reported):
    treated_with: int
    """Treated mice that express the gene."""
    treated_without: int
    """Treated mice that do not."""
    control_with: int
    """Control mice that express the gene."""
    control_without: int
    """Control mice that do not."""
    treated_pattern: str
    """The treated mice in the order shown: x expresses, o does not."""
    control_pattern: str
    """The control mice in the order shown."""


class Response(Reported):
    input: Literal["mouse", "touch", "keyboard"]
    """How the person moved the tools."""


class MouseGene(Contingency):
    """The participant treats one of two groups of mice, then examines every mouse."""

    treated: GroupSize = 24
    """Mice in the treated group."""
    control: GroupSize = 24
    """Mice in the control group."""
    treated_with: Count
    """Treated mice that express the gene."""
    control_with: Count
    """Control mice that express the gene."""
    times: Annotated[int, Field(ge=1, le=100)] = 1
    """Multiplies the four numbers above, to show the same contingency in a larger sample."""
    test_number: Annotated[int, Field(ge=1, le=999)] = 25
    """The treated, expressing mouse asked about. A number beyond the group is a further mouse."""
    test_in_group: bool = False
    """Makes such a number one of the treated mice instead, as if counting began again after the last."""

    words: ClassVar = {
        "control": "The control group's name.",
        "treated": "The treated group's name.",
        "pipette": "The pipette's name.",
        "magnifier": "The magnifier's name.",
        "expressing": "Describes a mouse with the effect.",
        "not_expressing": "Describes a mouse without it.",
        "unexamined": "Describes a mouse that has not been examined.",
        "apply_hint": "Says how to use the pipette.",
        "examine_hint": "Says how to use the magnifier.",
        "done_hint": "Shown when every mouse has been examined.",
        "test_mouse": "The name of the mouse asked about.",
    }
    placeholders: ClassVar = {
        "treated_mice": "The size of the treated group.",
        "control_mice": "The size of the control group.",
        "test_number": "The number of the mouse asked about.",
    }
    art: ClassVar = ("mouse", "pipette", "magnifier")
    phases: ClassVar = {"experiment": "One trial: treat a group, then examine all mice."}
    scenes: ClassVar = {
        "overview": "Both groups before the experiment.",
        "results": "Both groups as examined.",
        "test": "The results, with the mouse asked about marked.",
    }
    variables: ClassVar = {"cause": "The mouse was treated.", "effect": "It expresses the gene."}
    models: ClassVar = {
        **contingency.MODELS,
        "beforehand": "How likely a treated mouse expressed the gene beforehand: alpha times the base rate.",
    }
    Columns: ClassVar = Columns
    Response: ClassVar = Response

    @property
    def _table(self) -> Json:
        return {
            "treated_with": self.times * self.treated_with,
            "treated_without": self.times * (self.treated - self.treated_with),
            "control_with": self.times * self.control_with,
            "control_without": self.times * (self.control - self.control_with),
        }

    @property
    def _sizes(self) -> dict[str, int]:
        return {"control": self.times * self.control, "treated": self.times * self.treated}

    @property
    def _test_index(self) -> int | None:
        size = self._sizes["treated"]
        in_group = self.test_number <= size or (self.test_in_group and self.treated_with)
        return (self.test_number - 1) % size if in_group else None

    def problems(self) -> Iterator[Problem]:
        for group in ("treated", "control"):
            size, expressing = getattr(self, group), getattr(self, f"{group}_with")
            if expressing > size:
                yield Problem(
                    (f"{group}_with",),
                    f"{expressing} mice cannot express the gene in a group of {size}.",
                    f"Lower it, or raise `{group}`.",
                )
        if (largest := max(self._sizes.values())) > MOST_MICE:
            yield Problem(
                ("times",),
                f"A group of {largest} mice is too large.",
                f"The limit is {MOST_MICE}. The paradigm `contingency` shows up to 500 cases.",
            )
        if self._test_index is not None and not self.treated_with:
            yield Problem(
                ("treated_with",),
                "The mouse asked about must express the gene, but no treated mouse does.",
                f"Raise it, or set `test_number` to {self._sizes['treated'] + 1}, a further mouse.",
            )

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        values = (self._sizes["treated"], self._sizes["control"], self.test_number)
        return dict(zip(self.placeholders, map(str, values), strict=True))

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        show = self._groups(rng)
        patterns = {f"{name}_pattern": "".join("ox"[on] for on in mice) for name, mice in show.items()}
        return [Trial(show, self._table | patterns, seconds=8 + 0.4 * sum(self._sizes.values()))]

    def cases(self) -> list[Case]:
        return contingency_cases(**self._table)

    def _groups(self, rng: Random) -> Json:
        return {
            "control": _arrange(self._sizes["control"], self._table["control_with"], None, rng),
            "treated": _arrange(self._sizes["treated"], self._table["treated_with"], self._test_index, rng),
        }

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        if name == "overview":
            return {"view": name, **self._sizes}
        marked = name == "test"
        return {
            "view": "results",
            **(shown[-1] if shown else self._groups(Random(0))),
            "highlight": self._test_index if marked else None,
            "extra": marked and self._test_index is None,
        }

    def predictions(self) -> dict[str, float]:
        beforehand = self.alpha * self.control_with / self.control
        return self.table_predictions(**self._table) | {"beforehand": beforehand}

    def simulate(self, row: Json, rng: Random) -> Json:
        return {"input": "mouse"}

    def methods(self) -> str:
        control, treated = (f"{self._table[f'{name}_with']} of {size}" for name, size in self._sizes.items())
        return f"The gene was expressed by {treated} treated mice and {control} control mice."

    def scene_methods(self, name: str) -> str:
        which = "a further treated mouse" if self._test_index is None else "one of the treated mice"
        return f"The mouse asked about was {which}, and expressed the gene." if name == "test" else ""


def _arrange(size: int, expressing: int, fixed: int | None, rng: Random) -> list[bool]:
    """Which mice express the gene: any, at random, but always the one at `fixed`."""
    certain = [] if fixed is None else [fixed]
    rest = [place for place in range(size) if place != fixed]
    chosen = {*certain, *rng.sample(rest, expressing - len(certain))}
    return [place in chosen for place in range(size)]


PARADIGM = MouseGene
