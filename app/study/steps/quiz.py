"""The comprehension check."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Discriminator, Field, Tag

from causelab.spec import Json, Name, Problem, unknown
from causelab.study.questions import Question
from causelab.study.questions.checkboxes import Checkboxes
from causelab.study.questions.choice import Choice
from causelab.study.stage import Drafting, Stage
from causelab.study.steps.base import Marked, ParadigmClass, Step
from causelab.study.steps.form import Form
from causelab.study.steps.page import Page


def _kind(given: object) -> str:
    named = given.get("type") if isinstance(given, dict) else getattr(given, "type", None)
    return "checkboxes" if named == "checkboxes" else "choice"


QuizQuestion = Annotated[
    Annotated[Choice, Tag("choice")] | Annotated[Checkboxes, Tag("checkboxes")], Discriminator(_kind)
]


class Quiz(Form):
    """A comprehension check, marked on the server. Whoever fails every round is asked to leave."""

    type: Literal["quiz"]
    questions: Annotated[dict[Name, QuizQuestion], Field(min_length=1, max_length=20)]
    """Questions of the type `choice`, which is the default here, or `checkboxes`. Each has its `correct`."""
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
            for key, given in (("if", question.if_), ("feedback", question.feedback)):
                if given:
                    fix = "Ask it in a step of the type `questions`."
                    yield Problem(("questions", name, key), f"A quiz's question cannot have `{key}`.", fix)
        pages = [name for name, step in steps.items() if isinstance(step, Page)]
        for place, name in enumerate(self.reread):
            yield from unknown([name], pages, "page", ("reread", place))

    def heading(self, drafting: Drafting) -> Json:
        pages = [drafting.steps[name] for name in self.reread]
        reread = [page.heading(drafting) for page in pages if isinstance(page, Page)]
        return super().heading(drafting) | {"rounds": self.rounds, "reread": reread}

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        clean, answers = self._validate(key, data)
        wrong = sum(not answer.right for answer in answers)
        return Marked(clean, {"failed_rounds": int(wrong > 0)}, wrong)
