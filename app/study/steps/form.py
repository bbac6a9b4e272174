"""Steps that ask questions: a page of questions, and the comprehension check."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from causelab.spec import Json, Name, Problem, suggest
from causelab.study.markup import reading_seconds
from causelab.study.questions import Answer, AnyQuestion, Choice, Question, Rating, storable
from causelab.study.stage import Drafting, Stage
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
from causelab.study.steps.page import Page

SCALE_FIELDS = {"type", "min", "max", "step", "numbered", "orientation", "when"}


class FormData(StepData):
    answers: dict[str, Any]
    """Each question's answer: the option's name, the text typed, or the number from a scale's start."""


class Form(Illustrated):
    shuffle: bool = False
    """Ask the questions in random order."""

    @property
    @abstractmethod
    def shown(self) -> Mapping[str, Question]: ...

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
        clean["answers"] = {name: storable(value) for name, value in clean["answers"].items()}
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
        scales = [
            [name, question.model_dump(include=SCALE_FIELDS)]
            for name, question in self.questions.items()
            if isinstance(question, Rating) and not question.is_check
        ]
        return [self.scene, scales, self.shuffle and len(scales) > 1] if scales else super().outline()

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        clean, failed = self._validate(key, data)
        return Marked(clean, {"failed_attention": failed})

    def answers(self, key: Json, data: Json) -> Iterator[Answer]:
        return self._read(key, data)


class Questions(Asking):
    """A page of questions."""

    type: Literal["questions"]


class Quiz(Form):
    """A comprehension check, marked on the server. Whoever fails every round is asked to leave."""

    type: Literal["quiz"]
    questions: Annotated[dict[Name, Choice], Field(min_length=1, max_length=20)]
    """Choice questions, each with its `correct` option."""
    rounds: Annotated[int, Field(ge=2, le=20)] = 4
    """How many tries a person has. Prolific demands at least two."""
    reread: list[Name] = []
    """The pages that can be read again during the check."""

    @property
    def shown(self) -> Mapping[str, Question]:
        return self.questions

    @property
    def tries_allowed(self) -> int:
        return self.rounds

    @property
    def borrows(self) -> list[str]:
        return self.reread

    def methods(self, stage: Stage, steps: Mapping[str, Step]) -> str:
        return f"Participants had {self.rounds} tries to pass a comprehension check."

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        yield from super().problems(paradigm, steps)
        for name, question in self.questions.items():
            if not (question.is_check and question.required):
                fix = "Name the right option under `correct`, and leave the question required."
                yield Problem(("questions", name), "Anyone would pass this question.", fix)
        pages = [name for name, step in steps.items() if isinstance(step, Page)]
        for place, name in enumerate(self.reread):
            if name not in pages:
                yield Problem(("reread", place), f"There is no page `{name}`.", suggest(name, pages))

    def heading(self, drafting: Drafting) -> Json:
        pages = [drafting.steps[name] for name in self.reread]
        reread = [page.heading(drafting) for page in pages if isinstance(page, Page)]
        return super().heading(drafting) | {"rounds": self.rounds, "reread": reread}

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        clean, wrong = self._validate(key, data)
        return Marked(clean, {"failed_rounds": int(wrong > 0)}, wrong)
