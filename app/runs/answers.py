"""A run's stored answers, decoded with its plan and set beside the models."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import orjson

from causelab.spec import Json
from causelab.store.events import StoredEvent
from causelab.study.design import Design
from causelab.study.questions import Answer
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

    def questions(self) -> Iterator[tuple[int | None, Answer]]:
        """Each answer to a question, with its round, in the order asked."""
        asking = {name: step for name, step in self.design.study.steps.items() if step.asked}
        for step, key in enumerate(self.keys):
            if key["step"] in asking and step in self.data:
                missed = self._missed_before(step)
                for answer in asking[key["step"]].answers(key, self.data[step]):
                    yield (
                        key["round"],
                        replace(answer, missed=True) if missed and answer.score is not None else answer,
                    )

    @cached_property
    def _unseen(self) -> set[int]:
        steps, paradigm = self.design.study.steps, self.design.paradigm
        return {
            step
            for step, key in enumerate(self.keys)
            if "row" in key and step in self.data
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
            if "row" in key and (own is None or key["round"] in (None, own))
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
            if "row" in key and step in self.data:
                yield key, trial_row(key, self.data[step])

    def round_numbers(self) -> dict[int | None, int]:
        """When this person met each round: 1 for the first."""
        met = dict.fromkeys(key["round"] for key in self.keys if key["round"] is not None)
        return {index: place for place, index in enumerate(met, 1)}

    def predictions(self, round_index: int | None, models: Sequence[str]) -> dict[str, float]:
        """The values of these models for this person in this round."""
        design = self.analysed_as or self.design
        values = design.predictions(self.cell, round_index)
        if not self.design.paradigm.personal_models.isdisjoint(models):
            tasks = {name for name, step in self.design.study.steps.items() if isinstance(step, Task)}
            trials = [
                row for key, row in self.trials() if key["round"] == round_index and key["step"] in tasks
            ]
            answers = [answer for index, answer in self.questions() if index == round_index]
            scores = {
                answer.question: score for answer in answers if (score := answer.usable_score) is not None
            }
            values = values | design.stage(self.cell, round_index).task.personal_predictions(trials, scores)
        return {model: values[model] for model in models}
