"""Several ratings on one scale."""

from collections.abc import Iterator
from typing import Literal

from causelab.spec import Json, Problem
from causelab.study.questions.parts import InRows
from causelab.study.questions.scale import Points, Scale
from causelab.study.stage import Drafting


class Matrix(InRows, Points):
    """Rows that are rated on the same scale. Each row is a rating of its own in the data."""

    type: Literal["matrix"]

    def row_rating(self, own: Json) -> Scale:
        shared: Json = {name: getattr(self, name) for name in Scale.model_fields}
        values: Json = shared | {"type": "scale"} | own
        return Scale.model_construct(**values)

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if self.is_check:
            yield Problem(
                ("correct",), "A matrix has no right answer.", "Ask the check as a `scale` of its own."
            )

    def build(self, drafting: Drafting) -> tuple[Json, Json]:
        show, key = self.row_rating({}).build(drafting)
        return show | self.shown_rows(drafting), key
