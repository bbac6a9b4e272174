"""A page of questions, and what all steps with questions share."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from causelab.spec import Json, Name, Problem
from causelab.study.markup import reading_seconds
from causelab.study.questions import Answer, AnyQuestion, Question
from causelab.study.stage import Drafting
from causelab.study.steps.base import (
    Illustrated,
    Marked,
    ParadigmClass,
    Planned,
    ReportedClass,
    Respondent,
    Step,
    StepData,
)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class FormData(StepData):
    answers: dict[str, Any]
    """Each question's answer: the option's name, the text typed, or the number from a scale's start."""


class Form(Illustrated):
    shuffle: bool = False
    """Ask the questions in random order."""

    @property
    @abstractmethod
    def shown(self) -> Mapping[str, Question]:
        """Its questions, whether or not their answers go into the tables."""

    @property
    def worded(self) -> set[str]:
        return super().worded.union(*(question.worded for question in self.shown.values()))

    def answer_data(self, paradigm: ParadigmClass) -> list[ReportedClass]:
        return [FormData]

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        yield from super().problems(paradigm, steps)
        for name, question in self.shown.items():
            yield from (problem.under("questions", name) for problem in question.problems())

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        names = [name for name, question in self.shown.items() if drafting.stage.meets(question.when)]
        if not names:
            return
        if self.shuffle:
            drafting.rng.shuffle(names)
        show: Json = self.heading(drafting) | {"questions": []}
        keys = {}
        seconds = 2 + reading_seconds(show["html"])
        for name in names:
            question = self.shown[name]
            own, keys[name] = question.build(drafting)
            html = drafting.html(question.text)
            common = {"id": name, "type": question.type, "html": html, "required": question.required}
            show["questions"].append(common | own)
            seconds += question.seconds + reading_seconds(html)
        yield Planned(show, {"questions": keys}, seconds)

    def _read(self, key: Json, data: Json) -> Iterator[Answer]:
        given = data["answers"]
        if unknown := given.keys() - key["questions"].keys():
            raise ValueError(f"this step has no question {min(unknown)[:40]!r}")
        for name, question_key in key["questions"].items():
            question = self.shown[name]
            if given.get(name) in (None, ""):
                if question.required:
                    raise ValueError(f"the question {name!r} needs an answer")
                continue
            try:
                yield question.read(name, given[name], question_key)
            except ValueError as error:
                raise ValueError(f"the answer to {name!r} {error}") from None

    def _validate(self, key: Json, data: Json) -> tuple[Json, int]:
        """The data as it is stored, and how many checks it fails."""
        clean = FormData.model_validate(data).model_dump()
        clean["answers"] = {name: _storable(value) for name, value in clean["answers"].items()}
        return clean, sum(answer.right is False for answer in self._read(key, clean))

    def readable(self, key: Json, data: Json) -> Json:
        if "questions" not in key:
            return data
        named = {each.question: each.value for each in self._read(key, data) if isinstance(each.value, str)}
        return data | {"answers": data["answers"] | named}

    def simulate(self, key: Json, respondent: Respondent) -> Json:
        answers = {
            name: self.shown[name].simulate(
                own, respondent.belief(name) if name in self.asked else 0, respondent.rng
            )
            for name, own in key["questions"].items()
        }
        return {"answers": {name: value for name, value in answers.items() if value is not None}}


class Asking(Form):
    questions: Annotated[dict[Name, AnyQuestion], Field(min_length=1, max_length=50)]
    """The questions, each under the name that it has in the data."""

    @property
    def shown(self) -> Mapping[str, Question]:
        return self.questions

    @property
    def asked(self) -> Mapping[str, Question]:
        return self.questions

    def outline(self) -> object:
        scales = [[name, own] for name, question in self.questions.items() if (own := question.outline())]
        return [self.scene, scales, self.shuffle and len(scales) > 1] if scales else super().outline()

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        clean, failed = self._validate(key, data)
        return Marked(clean, {"failed_attention": failed})

    def answers(self, key: Json, data: Json) -> Iterator[Answer]:
        return self._read(key, data)


class Questions(Asking):
    """A page of questions."""

    type: Literal["questions"]


def _storable(value: object) -> object:
    """Replace the characters that no database or file can hold: NUL and halves of surrogate pairs."""
    return _UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value
