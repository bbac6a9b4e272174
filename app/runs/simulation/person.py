"""A simulated person: the events that a browser would send, with answers as a power analysis assumes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from random import Random

from causelab.analysis.response import TYPICAL
from causelab.runs.answers import Answers
from causelab.spec import Json
from causelab.study.assumptions import Assumption
from causelab.study.design import Design
from causelab.study.steps.base import Respondent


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
        """The page load, then an answer to every step."""
        keys = self.answers.keys
        load, spent_ms = self.rng.randrange(1, 2**48), round(self.seconds * 1000 / len(keys), 1)
        facts = {"automated": False, "storage": True, "touch": False}
        yield {"load": load, "seq": 0, "kind": "load", "step": None, "at_ms": 0, "data": facts}
        for step, key in enumerate(keys):
            task = self.design.stage(self.answers.cell, key["round"]).task
            respondent = Respondent(task, self.rng, partial(self._belief, key["round"]))
            data = self.design.study.steps[key["step"]].simulate(key, respondent) | {"spent_ms": spent_ms}
            self.data[step] = data
            at_ms = round(spent_ms * (step + 1), 1)
            yield {
                "load": load,
                "seq": step + 1,
                "kind": "answer",
                "step": step,
                "at_ms": at_ms,
                "data": data,
            }

    def _belief(self, round_index: int | None, question: str) -> float:
        assumption, noise = self.assumed.get(question), self.rng.gauss()
        if not assumption:
            return float(TYPICAL.belief(0.5, self.offset, noise))
        expected = assumption.expected_in(self.answers.cell, round_index)
        if (model := assumption.model) and not assumption.follows_observed:
            own = self.answers.predictions(round_index, [model])[model]
            # It is missing where it rests on an answer that is still to come, or is undefined.
            expected = expected if math.isnan(own) else assumption.question.expected_score(own)
        return float(assumption.response.belief(expected, self.offset, noise))
