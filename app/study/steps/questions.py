"""A page of questions, whose answers go into the tables."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Json, Name
from causelab.study.questions import Answer, AnyQuestion, Question
from causelab.study.stage import Drafting
from causelab.study.steps.base import Marked, ParadigmClass, Planned
from causelab.study.steps.form import Form
from causelab.study.steps.paced import Paced

FEEDBACK_SECONDS = 3


class Asking(Form):
    """A key without `questions` is that of a step with nothing to answer, such as the feedback on one."""

    questions: Annotated[dict[Name, AnyQuestion], Field(min_length=1, max_length=50)]
    """The questions, each under the name that it has in the data."""

    @property
    def shown(self) -> Mapping[str, Question]:
        return self.questions

    @cached_property
    def asked(self) -> Mapping[str, Question]:
        return {part: own for name, each in self.questions.items() for part, own in each.parts(name).items()}

    def outline(self) -> object:
        scales = [[name, own] for name, question in self.asked.items() if (own := question.outline())]
        return [self.scene, scales, self.shuffle and len(scales) > 1] if scales else super().outline()

    def build(self, drafting: Drafting) -> Iterator[Planned]:
        for planned in super().build(drafting):
            yield planned
            if any("feedback" in own for own in planned.key["questions"].values()):
                show = planned.show | {"type": "feedback"}
                yield Planned(show, {"feedback": True}, FEEDBACK_SECONDS)

    def mark(self, key: Json, data: Json, paradigm: ParadigmClass) -> Marked:
        if "questions" not in key:
            return super().mark(key, data, paradigm)
        clean, answers = self._validate(key, data)
        checks = [] if key.get("practice") else [each for each in answers if each.right is not None]
        failed = sum(not each.right and self.asked[each.question].is_attention_check for each in checks)
        return Marked(
            clean, {"failed_attention": failed}, right=[each.question for each in checks if each.right]
        )

    def answers(self, key: Json, data: Json) -> Iterator[Answer]:
        return self._read(key, data) if "questions" in key else iter(())

    def skipped(self, key: Json, data: Json) -> list[str]:
        return (
            [name for name, answers in self._given(key, data) if answers is None]
            if "questions" in key
            else []
        )

    def feedback(self, key: Json, data: Json) -> Json | None:
        verdicts = {
            name: key["questions"][name]["feedback"] | {"right": any(each.right for each in answers)}
            for name, answers in self._given(key, data)
            if answers is not None and "feedback" in key["questions"][name]
        }
        return {"answers": data["answers"], "verdicts": verdicts} if verdicts else None


class Questions(Paced, Asking):
    """A page of questions."""

    type: Literal["questions"]

    @property
    def is_only_questions(self) -> bool:
        return True
