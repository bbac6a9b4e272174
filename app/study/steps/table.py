"""A table of cases."""

from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Json
from causelab.study.stage import Drafting
from causelab.study.steps.figure import Figure
from causelab.study.steps.observed import Observed, packed


class CaseTable(Observed, Figure):
    """All cases at once, in the order listed: a row for each, or a grid of pictures."""

    type: Literal["table"]
    per_row: Annotated[int, Field(ge=2, le=12)] | None = None
    """Makes it a grid, with this many cases in a row."""

    def outline(self) -> object:
        return [self.data_outline, super().outline()]

    def figure(self, drafting: Drafting) -> Json:
        cases = [packed(case) for case in self.cases(drafting)]
        return self.legend(drafting) | {"cases": cases, "per_row": self.per_row}
