"""The kinds of question: how each is shown, which answers it takes, and what they mean."""

from typing import Annotated

from pydantic import Field

from causelab.study.questions.base import Answer, Question
from causelab.study.questions.numeric import Number, Numeric, Rating, Scale, Slider
from causelab.study.questions.verbal import Choice, Text, storable

AnyQuestion = Annotated[Scale | Slider | Choice | Number | Text, Field(discriminator="type")]

__all__ = [
    "Answer",
    "AnyQuestion",
    "Choice",
    "Number",
    "Numeric",
    "Question",
    "Rating",
    "Scale",
    "Slider",
    "Text",
    "storable",
]
