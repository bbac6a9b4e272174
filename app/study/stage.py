"""What a step needs to know to plan itself."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from causelab.paradigms.base import Paradigm, Trial
from causelab.spec import Json, Path, Problem
from causelab.study import markup
from causelab.study.attachments import FileFacts
from causelab.study.branching import Wanted
from causelab.study.levels import When, levels_meet
from causelab.study.typesetting import Typeset, Typesetter
from causelab.tabular import cells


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
    numbers: Mapping[str, float] = field(default_factory=dict)
    """Those of an item's words that its table has read as numbers."""

    def meets(self, when: When) -> bool:
        return levels_meet(self.levels, when)

    @cached_property
    def scene_words(self) -> dict[str, str]:
        return {name: self.words[name] for name in self.task.words}


@dataclass
class Drafting:
    """One round of a plan, or one item in it, while it is being written."""

    stage: Stage
    rng: Random
    typesetter: Typesetter
    words: Mapping[str, str]
    steps: Mapping[str, object]
    """The study's steps by name, for a step that refers to others."""
    attached: Mapping[str, FileFacts] = field(default_factory=dict)
    step: str = ""
    """The name of the step that is being built."""
    tests: Callable[[Mapping[str, Wanted]], list[Json] | None] = lambda _conditions: []
    """Turns an `if` on earlier steps into tests for a key, or None if it cannot hold."""
    shown: list[Json] = field(default_factory=list)
    unshown: dict[str, list[tuple[int, Trial]]] = field(default_factory=dict)
    """By phase, the trials that a step has left for a later one, each with its place."""
    files: dict[str, str] = field(default_factory=dict)
    """The kind of each file that has been named, by its name."""

    def fill(self, text: str) -> str:
        """A name or a value, which nobody reads as it is."""
        return markup.fill(text, self.words).strip()

    def number(self, value: float | str, path: Path) -> float:
        """The number itself, or the one that a placeholder stands for."""
        if not isinstance(value, str):
            return value
        if value[1:-1] in self.stage.numbers:
            return self.stage.numbers[value[1:-1]]
        if len(found := set(cells.readings(text := self.fill(value)).values())) != 1:
            raise DraftingError(
                Problem(
                    path,
                    f"{value} is `{text[:40]}`, which is not clearly a number.",
                    "Write one such as 2.5.",
                )
            )
        return found.pop()

    def _worded(self, text: str) -> str:
        filled = self.typesetter.fill(text, self.words)
        if "![" in filled:
            self.files.update(dict.fromkeys(markup.pictures_in(filled), "picture"))
        return filled

    def line(self, text: str) -> Typeset:
        """A title or a label."""
        return self.typesetter.line(self._worded(text))

    def html(self, text: str) -> str:
        return self.typesetter.html(self._worded(text))

    @cached_property
    def scene_words(self) -> dict[str, Typeset]:
        return {name: self.typesetter.line(text) for name, text in self.stage.scene_words.items()}

    def scene(self, name: str | None) -> Json | None:
        return self.stage.task.scene(name, self.shown) if name else None
