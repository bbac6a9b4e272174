"""What a step needs to know to plan itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from causelab.paradigms.base import Paradigm
from causelab.spec import Json, Problem
from causelab.study.levels import When, levels_meet
from causelab.study.typesetting import Typeset, Typesetter


class DraftingError(ValueError):
    """A step cannot be planned in this cell. Checking a study plans every cell, so no run meets this."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


@dataclass(frozen=True)
class Stage:
    """One cell in one round: the factors' levels, and the task and words that they give."""

    levels: Mapping[str, str]
    task: Paradigm
    words: Mapping[str, str]

    def meets(self, when: When) -> bool:
        return levels_meet(self.levels, when)

    @cached_property
    def scene_words(self) -> dict[str, str]:
        return {name: self.words[name] for name in self.task.words}


@dataclass
class Drafting:
    """One round of a plan while it is being written."""

    stage: Stage
    rng: Random
    typesetter: Typesetter
    words: Mapping[str, str]
    steps: Mapping[str, object]
    """The study's steps by name, for a step that refers to others."""
    shown: list[Json] = field(default_factory=list)

    def line(self, text: str) -> Typeset:
        """A title or a label."""
        return self.typesetter.line(self.typesetter.fill(text, self.words))

    def html(self, text: str) -> str:
        return self.typesetter.html(self.typesetter.fill(text, self.words))

    @cached_property
    def scene_words(self) -> dict[str, Typeset]:
        return {name: self.typesetter.line(text) for name, text in self.stage.scene_words.items()}

    def scene(self, name: str | None) -> Json | None:
        return self.stage.task.scene(name, self.shown) if name else None
