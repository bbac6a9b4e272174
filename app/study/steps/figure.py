"""Steps that show a figure of the study's own, with questions under it or without."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from causelab.spec import Json, Name, Problem
from causelab.study.markup import reading_seconds
from causelab.study.questions import AnyQuestion
from causelab.study.stage import Drafting
from causelab.study.steps.base import ParadigmClass, Planned, Step
from causelab.study.steps.questions import Asking

LOOKING_SECONDS = 10


class Figure(Asking):
    questions: Annotated[dict[Name, AnyQuestion], Field(max_length=50)] = {}
    """Questions to ask under it, each under the name that it has in the data."""

    @abstractmethod
    def figure(self, drafting: Drafting) -> Json:
        """What the step's JavaScript module draws."""

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        yield from super().problems(paradigm, steps)
        if self.scene:
            yield Problem(("scene",), f"The {self.type} takes the place of a scene.", "Remove `scene`.")
        if self.shuffle and not self.questions:
            yield Problem(("shuffle",), "This shuffles questions, and there are none.", "Remove it.")

    def heading(self, drafting: Drafting) -> Json:
        return super().heading(drafting) | {"scene": self.figure(drafting)}

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        built = super().build(drafting)
        if not (planned := next(built, None)):
            show = self.heading(drafting)
            planned = Planned(show, {}, reading_seconds(show["html"]))
        yield replace(planned, seconds=planned.seconds + LOOKING_SECONDS)
        yield from built
