"""A *setting* is a value for each of an explorer's sliders. It stands for one condition's task."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from causelab.analysis.models.checks import Floats, probability
from causelab.analysis.models.family import Family
from causelab.analysis.models.inputs import Input
from causelab.paradigms.base import Paradigm
from causelab.spec import Json

Setting = Mapping[str, float]


@dataclass(frozen=True)
class Slider:
    name: str
    group: str
    label: str
    low: float
    high: float
    step: float
    default: float
    unit: str = ""

    @classmethod
    def of(
        cls, one: Input, group: str, label: str, *, most: float = math.inf, start: float | None = None
    ) -> Self:
        """The slider for a family's input: over its range, up to `most`, and at its default or `start`."""
        low, high = one.range.low, min(one.range.high, most)
        step = 1 if one.range.whole else (high - low) / 20
        return cls(one.name, group, label, low, high, step, one.default if start is None else start)


@dataclass(frozen=True)
class Curve:
    """A density. A single point stands for all the mass in one place."""

    label: str
    x: Floats
    y: Floats
    shown: Sequence[float] = ()
    """The values that participants would see."""


class Explorer(ABC):
    family: ClassVar[Family]
    title: ClassVar[str]
    axis: ClassVar[str]
    """What the curves are densities of."""
    paradigm: ClassVar[type[Paradigm]]
    sliders: ClassVar[Sequence[Slider]]
    question: ClassVar[str]
    """The rating that the models predict, in every study that `template` names."""
    first: ClassVar[str]
    """The model that is listed first, and that simulated participants follow."""
    last: ClassVar[Sequence[str]] = ()
    """Models to list last, since they are meant for another rating."""
    figures: ClassVar[Mapping[str, str]]
    """Further values of the paradigm that are worth showing, each with a short label."""

    @property
    def summary(self) -> str:
        return self.family.summary

    @property
    def models(self) -> list[str]:
        """The rivals for the rating: the family's models that lie between 0 and 1, except `figures`."""
        models = self.family.models
        rivals = [name for name in models if models[name].range == probability and name not in self.figures]
        return sorted(rivals, key=lambda name: (name != self.first, name in self.last))

    @abstractmethod
    def task(self, setting: Setting) -> Json:
        """The paradigm's parameters."""

    @abstractmethod
    def curves(self, task: Any) -> list[Curve]:
        """The densities of a task of this paradigm."""

    @abstractmethod
    def template(self, settings: Sequence[Setting]) -> tuple[str, Json]:
        """The built-in study whose texts and steps suit these conditions, and what to change in it."""

    @abstractmethod
    def pools(self, trials: int) -> Iterator[list[Setting]]:
        """Candidates for a search, of at most so many trials, with the most evidence first.

        The settings of one pool can be conditions of one study.
        """

    @abstractmethod
    def trials(self, settings: Sequence[Setting]) -> int:
        """The most observations that a participant of a study with these conditions makes."""
