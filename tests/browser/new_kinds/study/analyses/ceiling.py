"""A kind of analysis without a test."""

from typing import Literal

from causelab.study.analyses import Analysis, QuestionRows
from causelab.study.scope import Scope


class Ceiling(Analysis):
    """How many ratings are at the top of the scale."""

    type: Literal["ceiling"]

    def detail(self, question: QuestionRows, scope: Scope) -> int:
        return int((question.rows["score"] == 1).sum())
