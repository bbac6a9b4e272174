"""A run's stored answers, decoded with its plan and set beside the models."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import orjson

from causelab.spec import Json
from causelab.store.events import StoredEvent
from causelab.study.course import SKIPPED, Course
from causelab.study.design import Design
from causelab.study.occasion import Occasion
from causelab.study.questions import Answer
from causelab.study.steps.base import Step
from causelab.study.steps.task import Task, trial_row


@dataclass(frozen=True)
class Answers:
    design: Design
    """That of the run's own version."""
    cell: int
    keys: Sequence[Json]
    data: Mapping[int, Json]
    """The answer that stands, by step number."""
    analysed_as: Design | None = None
    """A later version of the same design, whose inputs to the models apply."""

    @classmethod
    def of(cls, design: Design, cell: int, keys: Sequence[Json], events: Sequence[StoredEvent]) -> "Answers":
        return cls(
            design, cell, keys, {each.step or 0: orjson.loads(each.data) for each in events if each.stands}
        )

    def questions(self) -> Iterator[tuple[Occasion, Answer]]:
        """Each answer to a question other than for practice, with its occasion, in the order asked."""
        for step, key, asking in self._asking():
            if step in self.data:
                at, missed = Occasion.of_key(key, step), self._missed_before(step)
                for answer in asking.answers(key, self.data[step]):
                    yield at, replace(answer, missed=True) if missed and answer.score is not None else answer

    def _asking(self) -> Iterator[tuple[int, Json, Step]]:
        asking = {name: step for name, step in self.design.study.steps.items() if step.asked}
        for step, key in enumerate(self.keys):
            if key["step"] in asking and "practice" not in key:
                yield step, key, asking[key["step"]]

    def skipped(self) -> Iterator[tuple[Occasion, str]]:
        """Each question that an `if` has skipped."""
        if not self.design.skippable:
            return
        course = Course.after(self.design.study.steps, self.keys, self.data)
        for step, key, asking in self._asking():
            names = list(key.get("questions", ()))
            if course.answered[step] != SKIPPED:
                left = course.key(step)
                here = asking.skipped(left, self.data[step]) if step in self.data else []
                names = [name for name in names if name not in left["questions"] or name in here]
            yield from ((Occasion.of_key(key, step), name) for name in asking.asked_in(key, names))

    def given_or_skipped(self) -> Iterator[tuple[Occasion, str, Answer | None]]:
        """Both, step by step. A question that was skipped has no answer."""
        given = ((at, answer.question, answer) for at, answer in self.questions())
        if not self.design.skippable:
            return given
        skipped = ((at, name, None) for at, name in self.skipped())
        return iter(sorted([*given, *skipped], key=lambda each: each[0].step or 0))

    @cached_property
    def _unseen(self) -> set[int]:
        steps, paradigm = self.design.study.steps, self.design.paradigm
        return {
            step
            for step, key in enumerate(self.keys)
            if "trial" in key and step in self.data
            if not steps[key["step"]].was_seen(trial_row(key, self.data[step]), paradigm)
        }

    def _missed_before(self, step: int) -> bool:
        """Whether too little was seen of a block before this step. A round does not rest on other rounds."""
        if not self._unseen:
            return False
        own = self.keys[step]["round"]
        trials = {
            place: key["step"]
            for place, key in enumerate(self.keys[:step])
            if "trial" in key and (own is None or key["round"] in (None, own))
        }
        seen = Counter(name for place, name in trials.items() if place not in self._unseen)
        return any(
            seen[name] / count < self.design.study.steps[name].least_seen(self.design.paradigm)
            for name, count in Counter(trials.values()).items()
        )

    @property
    def all_missed(self) -> bool:
        """Whether there are ratings, and none that can be analysed."""
        marks = [answer.missed for _, answer in self.questions() if answer.score is not None]
        return bool(marks) and all(marks)

    def trials(self) -> Iterator[tuple[Json, Json]]:
        """Each finished trial's key, and its planned and reported columns."""
        for step, key in enumerate(self.keys):
            if "trial" in key and step in self.data:
                yield key, trial_row(key, self.data[step])

    def round_numbers(self) -> dict[int | None, int]:
        """When this person met each round: 1 for the first."""
        met = dict.fromkeys(key["round"] for key in self.keys if key["round"] is not None)
        return {index: place for place, index in enumerate(met, 1)}

    def predictions(self, at: Occasion, models: Sequence[str]) -> dict[str, float]:
        """The values of these models for this person, when they gave an answer."""
        design = self.analysed_as or self.design
        values = design.predictions_at(self.cell, at)
        if not self.design.paradigm.personal_models.isdisjoint(models):
            tasks = {name for name, step in self.design.study.steps.items() if isinstance(step, Task)}
            trials = [
                trial_row(key, self.data[step])
                for step, key in enumerate(self.keys[: at.step])
                if key["step"] in tasks and key["round"] == at.round and "trial" in key and step in self.data
                if Occasion.of_key(key, step).item in (None, at.item) or not at.item
            ]
            answers = [answer for own, answer in self.questions() if own.round == at.round]
            scores = {
                answer.question: score for answer in answers if (score := answer.usable_score) is not None
            }
            values = values | design.stage(self.cell, at.round).task.personal_predictions(trials, scores)
        return {model: values[model] for model in models}
