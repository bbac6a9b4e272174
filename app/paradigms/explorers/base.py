"""A *setting* is a value for each of an explorer's sliders. It stands for one condition's task."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from causelab.analysis.models.checks import Floats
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


@dataclass(frozen=True)
class Curve:
    """A density. A single point stands for all the mass in one place."""

    label: str
    x: Floats
    y: Floats
    shown: Sequence[float] = ()
    """The values that participants would see."""


class Explorer(ABC):
    title: ClassVar[str]
    summary: ClassVar[str]
    axis: ClassVar[str]
    """What the curves are densities of."""
    paradigm: ClassVar[type[Paradigm]]
    sliders: ClassVar[Sequence[Slider]]
    question: ClassVar[str]
    """The rating that the models predict, in every study that `template` names."""
    models: ClassVar[Sequence[str]]
    """The rivals for that rating. Each lies between 0 and 1."""
    figures: ClassVar[Mapping[str, str]]
    """Further values of the paradigm that are worth showing, each with a short label."""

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
