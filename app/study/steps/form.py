"""What all steps with questions share."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from causelab.spec import Json, Problem
from causelab.study import branching
from causelab.study.markup import reading_seconds
from causelab.study.questions import Answer, Question
from causelab.study.stage import Drafting, DraftingError
from causelab.study.steps.base import (
    Illustrated,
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
    times: dict[str, Annotated[float, Field(ge=0, le=1e10)]] = {}
    """For each answer: the milliseconds from when it could be given to its last change."""


class Form(Illustrated):
    shuffle: bool = False
    """Ask the questions in random order."""

    @property
    @abstractmethod
    def shown(self) -> Mapping[str, Question]: ...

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
        if self.shuffle:
            drafting.rng.shuffle(names)
        shows: list[Json] = []
        keys: Json = {}
        for name in names:
            try:
                if built := self._question(name, drafting, keys):
                    shows.append(built[0])
                    keys[name] = built[1]
            except DraftingError as error:
                raise DraftingError(error.problem.under("questions", name)) from None
        if keys:
            show = self.heading(drafting) | {"questions": shows}
            answering = sum(self.shown[name].seconds * len(self.shown[name].parts(name)) for name in keys)
            reading = sum(reading_seconds(each["html"]) for each in (show, *shows))
            yield Planned(show, {"questions": keys}, 2 + reading + answering)

    def _question(self, name: str, drafting: Drafting, above: Json) -> tuple[Json, Json] | None:
        """Its show and key, unless its `if` cannot hold. `above` has the keys of those before it."""
        question = self.shown[name]
        conditions = branching.wanted(question.if_)
        here = {other: conditions.pop(other) for other in list(conditions) if other in self.shown}
        tests = drafting.tests(conditions)
        if tests is None or not all(
            other in above or branching.holds(each, None) for other, each in here.items()
        ):
            return None
        own, key = question.build(drafting)
        show = {
            "id": name,
            "type": question.type,
            "html": drafting.html(question.text),
            "required": question.required,
        }
        if here := {other: each for other, each in here.items() if other in above}:
            show["if"] = {
                other: self.shown[other].on_the_page(each, above[other]) for other, each in here.items()
            }
        more = {"if": tests, "if_here": here, "feedback": question.explained(drafting, own, key)}
        return show | own, key | {part: value for part, value in more.items() if value}

    def _given(self, key: Json, data: Json) -> Iterator[tuple[str, list[Answer] | None]]:
        """Each question with its answers, or with None if an answer on the page has skipped it."""
        given, times, above = data["answers"], data.get("times"), dict[str, Answer]()
        for name, own in key["questions"].items():
            if not all(
                branching.holds(each, above.get(other)) for other, each in own.get("if_here", {}).items()
            ):
                yield name, None
                continue
            try:
                answers = (
                    []
                    if given.get(name) in (None, "")
                    else list(self.shown[name].answers(name, given[name], own))
                )
            except ValueError as error:
                raise ValueError(f"the answer to {name!r} {error}") from None
            above.update((answer.question, answer) for answer in answers)
            yield name, [replace(each, ms=times.get(each.question)) for each in answers] if times else answers

    def _read(self, key: Json, data: Json) -> Iterator[Answer]:
        return (answer for _, answers in self._given(key, data) for answer in answers or ())

    def _validate(self, key: Json, data: Json) -> tuple[Json, list[Answer]]:
        """The data as they are stored, and the answers in them."""
        clean = FormData.model_validate(data).model_dump(exclude_unset=True)
        clean["answers"] = {name: _storable(value) for name, value in clean["answers"].items()}
        given = {name: answers for name, answers in self._given(key, clean) if answers is not None}
        if unknown := clean["answers"].keys() - given.keys():
            raise ValueError(f"this step has no question {min(unknown)[:40]!r}")
        for name, answers in given.items():
            question = self.shown[name]
            if question.required and len(answers) < len(question.parts(name)) and not key.get("timed_out"):
                raise ValueError(f"the question {name!r} needs an answer")
        every = [answer for answers in given.values() for answer in answers]
        if "times" in clean:
            clean["times"] = {answer.question: answer.ms for answer in every if answer.ms is not None}
        return clean, every

    def readable(self, key: Json, data: Json) -> Json:
        if "questions" not in key:
            return data
        named = {each.question: each.value for each in self._read(key, data) if isinstance(each.value, str)}
        return data | {"answers": data["answers"] | named}

    def simulate(self, key: Json, respondent: Respondent) -> Json:
        if "questions" not in key:
            return {}
        belief = respondent.belief if self.asked else lambda _name: 0.0
        passing = {"must_pass": True} if self.tries_allowed else {}
        answers = {
            name: self.shown[name].respond(name, own | passing, belief, respondent.rng)
            for name, own in key["questions"].items()
        }
        given = self._given(key, {"answers": answers})
        return {"answers": {name: answers[name] for name, own in given if own}}


def _storable(value: object) -> object:
    """Replace the characters that no database or file can hold: NUL and halves of surrogate pairs."""
    return _UNSTORABLE.sub("\ufffd", value) if isinstance(value, str) else value
