"""The kinds of question. A subclass of `Question` with a `type`, in a module here, is one."""

from typing import Annotated

from causelab.study.kinds import KindsIn
from causelab.study.questions.base import Answer, Question, Values
from causelab.study.questions.rating import Rating

AnyQuestion = Annotated[Question, KindsIn(__name__)]

__all__ = ["Answer", "AnyQuestion", "Question", "Rating", "Values"]
