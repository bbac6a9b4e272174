"""What the questions that can be right or wrong share."""

from abc import abstractmethod
from collections.abc import Iterator
from random import Random

from causelab.spec import Json, Markdown, Problem
from causelab.study.questions.base import Question
from causelab.study.stage import Drafting
from causelab.study.typesetting import Typeset

SIMULATED_ACCURACY = 0.75
"""How often simulated people are right, other than in a quiz or an attention check."""


class Graded(Question):
    feedback: bool | Markdown = False
    """With `correct`: say whether the answer was right, and what is. A text is added as the reason."""
    attention: bool | None = None
    """Whether it is an attention check. By default it is, unless it has `feedback` or `correct` varies."""

    @property
    @abstractmethod
    def correct_varies(self) -> bool:
        """Whether `correct` has a placeholder. The key then holds its value."""

    @abstractmethod
    def solution(self, show: Json, key: Json) -> list[Typeset]:
        """The right answer, as people read it."""

    @property
    def is_attention_check(self) -> bool:
        usual = not (self.feedback or self.correct_varies)
        return self.is_check and (usual if self.attention is None else self.attention)

    @property
    def feedback_methods(self) -> str:
        return " People were then told whether they were right." if self.feedback else ""

    def problems(self) -> Iterator[Problem]:
        for key in ("feedback", "attention"):
            if getattr(self, key) and not self.is_check:
                yield Problem((key,), "Nothing says which answer is right.", "Add `correct`.")

    def explained(self, drafting: Drafting, show: Json, key: Json) -> Json | None:
        if not self.feedback:
            return None
        html = drafting.html(self.feedback) if isinstance(self.feedback, str) else ""
        return {"solution": self.solution(show, key), "html": html}

    def knows(self, key: Json, rng: Random) -> bool:
        """Whether a simulated person gives the right answer, rather than any."""
        sure = self.is_attention_check or key.get("must_pass", False)
        return self.is_check and (sure or rng.random() < SIMULATED_ACCURACY)
