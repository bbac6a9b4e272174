"""A break."""

from collections.abc import Iterator, Mapping
from typing import Literal

from causelab.study.stage import Drafting, Stage
from causelab.study.steps.base import Planned, Step


class Pause(Step):
    """A break, which the person ends."""

    type: Literal["pause"]

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        yield Planned(self.heading(drafting), {}, seconds=10)

    def methods(self, stage: Stage, steps: Mapping[str, Step]) -> str:
        return "Participants took a break."
