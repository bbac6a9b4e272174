"""A simulated person: the events that a browser would send, with answers as a power analysis assumes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from random import Random

from causelab.analysis.response import TYPICAL
from causelab.errors import UserError
from causelab.runs.answers import Answers
from causelab.spec import Json
from causelab.study.assumptions import Assumption
from causelab.study.course import OPEN, SKIPPED, Course
from causelab.study.design import Design
from causelab.study.occasion import Occasion
from causelab.study.steps.base import Respondent

TRIES = 1000


class Person:
    def __init__(
        self, design: Design, cell: int, keys: Sequence[Json], assumed: Mapping[str, Assumption], rng: Random
    ) -> None:
        self.design, self.assumed, self.rng = design, assumed, rng
        self.data: dict[int, Json] = {}
        self.answers = Answers(design, cell, keys, self.data)
        self.seconds = (design.study.minutes or 1) * 60 * rng.lognormvariate(0, 0.2)
        self.offset = rng.gauss()

    def events(self) -> Iterator[Json]:
        """The page load, then an answer to every step that no branch skips."""
        keys = self.answers.keys
        load, spent_ms = self.rng.randrange(1, 2**48), round(self.seconds * 1000 / len(keys), 1)
        facts = {"automated": False, "storage": True, "touch": False}
        yield {"load": load, "seq": 0, "kind": "load", "step": None, "at_ms": 0, "data": facts}
        course = Course.after(self.design.study.steps, keys, {})
        for step in range(len(keys)):
            if course.answered[step] == SKIPPED:
                continue
            data, course = self._answer(step, course)
            self.data[step] = data = data | {"spent_ms": spent_ms}
            at_ms = round(spent_ms * (step + 1), 1)
            yield {
                "load": load,
                "seq": step + 1,
                "kind": "answer",
                "step": step,
                "at_ms": at_ms,
                "data": data,
            }

    def _answer(self, step: int, course: Course) -> tuple[Json, Course]:
        """One that does not screen them out, and the course after it."""
        key, keys = course.key(step), self.answers.keys
        at = Occasion.of_key(key, step)
        respondent = Respondent(
            self.design.stage(self.answers.cell, at.round).task, self.rng, partial(self._belief, at)
        )
        for _ in range(TRIES):
            data, after = self.design.study.steps[key["step"]].simulate(key, respondent), copy(course)
            after.take(step, data)
            ends = (later for later in key.get("affects", ()) if "ends" in keys[later])
            if not any(
                after.answered[end] == OPEN and max(t["step"] for t in keys[end]["if"]) == step
                for end in ends
            ):
                return data, after
        raise UserError(
            f"Simulated people cannot pass the screening in `{key['step']}`. Simulate without it."
        )

    def _belief(self, at: Occasion, question: str) -> float:
        assumption, noise = self.assumed.get(question), self.rng.gauss()
        if not assumption or (place := assumption.place_of(self.answers.cell, at)) is None:
            return float(TYPICAL.belief(0.5, self.offset, noise))
        expected = float(assumption.expected[place])
        if (model := assumption.model) and not assumption.follows_observed:
            own = self.answers.predictions(at, [model])[model]
            # It is missing where it rests on an answer that is still to come, or is undefined.
            expected = expected if math.isnan(own) else assumption.question.expected_score(own)
        return float(assumption.response.belief(expected, self.offset, noise))
