"""An early end, for people whom the study is not for."""

from collections.abc import Iterator
from typing import Literal

from causelab.spec import Json
from causelab.study.stage import Drafting
from causelab.study.steps.base import Marked, ParadigmClass, Planned, Step


class ScreenOut(Step):
    """Ends the run with a code of its own, and frees its cell. It stands in a group with `if`."""

    type: Literal["screen_out"]

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        self.heading(drafting)
        # Those words come only with the ending, since they would give away which answer screens out.
        yield Planned({"type": self.type, "title": "", "html": ""}, {"ends": True}, 0)

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        raise ValueError("this step takes no answer")
