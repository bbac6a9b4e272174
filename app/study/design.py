"""A study's factors, multiplied out: conditions, cells and rounds."""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from causelab.errors import UserError
from causelab.paradigms import paradigms
from causelab.paradigms.base import Paradigm
from causelab.paradigms.none import NoParadigm
from causelab.spec import Json, Path
from causelab.study import markup
from causelab.study.items.of_study import Items
from causelab.study.levels import combinations, label, latin_square
from causelab.study.merging import merge
from causelab.study.names import RESERVED
from causelab.study.occasion import Occasion
from causelab.study.order import walk
from causelab.study.outline import outline
from causelab.study.schema import LabDetails, Study
from causelab.study.scope import Scope
from causelab.study.stage import Stage

SEQUENCE = "sequence"
PLACEHOLDERS = {
    "lab": "The lab's name.",
    "contact": "The lab's email address.",
    "ethics": "The lab's statement on ethical approval.",
    "minutes": "The study's duration.",
    "round": "Inside a repeated group: the number of this round.",
    "rounds": "The number of rounds.",
}
NO_LAB = LabDetails.model_construct(
    name="(your lab)", contact="(your email address)", ethics="(your ethics approval)"
)


@dataclass(frozen=True)
class Cell:
    """One combination of between-participant and counterbalancing levels."""

    number: int
    condition: str
    levels: Mapping[str, str]


def _levels(factors: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    return {name: list(levels) for name, levels in factors.items()}


class Design:
    """Everything that follows from a valid study without chance. Results are computed once."""

    def __init__(self, study: Study) -> None:
        if study.paradigm and study.paradigm not in paradigms():
            raise UserError(f"`{study.name}` needs the paradigm `{study.paradigm}`. Install its package.")
        self.study = study
        self.paradigm = paradigms()[study.paradigm] if study.paradigm else NoParadigm
        self._stages: dict[tuple[int, int | None], Stage] = {}
        self._shown_levels: dict[int, dict[str, str]] = {}
        self._predictions: dict[tuple[str, int | None], dict[str, float]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """As the argument of a job, it takes along nothing that has been computed."""
        return Design, (self.study,)

    @cached_property
    def rounds(self) -> list[dict[str, str]]:
        """The combinations of within-participant levels. A round is known by its index here."""
        return combinations(self.study.within)

    @cached_property
    def sequences(self) -> list[list[int]]:
        """The counterbalanced orders of rounds; none if the order is random."""
        latin = self.study.within and self.study.within_order == "latin"
        return latin_square(len(self.rounds)) if latin else []

    @cached_property
    def counterbalancing(self) -> dict[str, list[str]]:
        factors = _levels(self.study.counterbalance)
        if self.sequences:
            factors[SEQUENCE] = [str(number + 1) for number in range(len(self.sequences))]
        return factors

    @cached_property
    def between(self) -> dict[str, list[str]]:
        """The levels of every factor that a cell fixes."""
        return _levels(self.study.factors) | self.counterbalancing

    @cached_property
    def factors(self) -> dict[str, list[str]]:
        """The levels of every factor of any kind."""
        return self.between | _levels(self.study.within)

    @cached_property
    def items(self) -> Items:
        taken = {*RESERVED, *self.factors, *self.paradigm.models}
        return Items(self.study.item_tables, self.factors, self.study.order, taken)

    @cached_property
    def models(self) -> dict[str, str]:
        """What a rating can be scored against, each with its meaning."""
        return self.items.models | dict(self.paradigm.models)

    @cached_property
    def skippable(self) -> set[str]:
        """The questions that an `if` can skip."""
        return {
            asked
            for name, place in walk(self.study.order)
            if name in self.study.steps
            for asked, question in self.study.steps[name].asked.items()
            if place.branches or question.if_
        }

    @cached_property
    def reserved(self) -> set[str]:
        """The names of the tables' own columns."""
        study = self.study
        earned = ["bonus"] * bool(study.bonus) + ["right_answers"] * bool(study.graded)
        return {*RESERVED, *earned, *(f"{name}_skipped" for name in self.skippable)}

    @cached_property
    def scope(self) -> Scope:
        study = self.study
        choices = [name for name, question in study.questions.items() if question.summary == "counts"]
        factors = _levels(study.factors), self.counterbalancing, _levels(study.within)
        models = self.models, self.items.models, self.paradigm.signed_models
        return Scope(*factors, *models, study.ratings, choices, self.items.factors)

    @cached_property
    def cells(self) -> list[Cell]:
        """The counterbalancing table. Cells are numbered from 1."""
        return [
            Cell(number, label(levels[name] for name in self.study.factors), levels)
            for number, levels in enumerate(combinations(self.between), 1)
        ]

    @cached_property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys(cell.condition for cell in self.cells))

    @property
    def quota(self) -> int:
        """Completed runs wanted per cell."""
        return math.ceil(self.study.target / len(self.cells))

    @property
    def balancing_multiple(self) -> int:
        """With a multiple of this many people, each item is seen equally often in each condition."""
        return math.lcm(len(self.cells), len(self.conditions) * self.items.period(len(self.rounds)))

    @property
    def uneven_items(self) -> str:
        """Says so if the target is no such multiple."""
        if self.study.target % self.balancing_multiple == 0:
            return ""
        return (
            "With this target, some items are seen a little more often than others. "
            f"They come out exactly equal with a multiple of {self.balancing_multiple:,} people."
        )

    def cell(self, number: int) -> Cell:
        return self.cells[number - 1]

    def shown_levels(self, cell: int) -> Mapping[str, str]:
        """A cell's levels for the tables. A counterbalanced parameter has the value that took effect."""
        if cell not in self._shown_levels:
            listed = {name for name, levels in self.study.counterbalance.items() if isinstance(levels, list)}
            actual = {
                name: str(value)
                for name, value in self.stage(cell).task.in_effect().items()
                if name in listed
            }
            self._shown_levels[cell] = {**self.cell(cell).levels, **actual}
        return self._shown_levels[cell]

    def changes(self, levels: Mapping[str, str]) -> Iterator[tuple[Path, Json]]:
        """What each of these levels sets, and where the file says so."""
        for section, factors in self.study.sections.items():
            for name, factor in factors.items():
                if name not in levels:
                    continue
                if isinstance(factor, dict):
                    yield (section, name, levels[name]), factor[levels[name]] or {}
                elif name in self.paradigm.model_fields:
                    yield (section, name, factor.index(levels[name])), {name: levels[name]}

    def settings(self, levels: Mapping[str, str]) -> tuple[Json, Json]:
        """The task parameters and the words at these levels, not yet validated."""
        merged = self.study.task | {"words": self.study.words}
        for _, change in self.changes(levels):
            merged = merge(merged, change)
        words = merged.pop("words", {})
        return merged, words

    def stage(self, cell: int, round_index: int | None = None) -> Stage:
        """One cell in one round. Outside the rounds, scenes are drawn from the first round's task."""
        if (cell, round_index) not in self._stages:
            between = self.cell(cell).levels
            in_round = {**between, **self.rounds[round_index or 0]}
            levels = between if round_index is None else in_round
            task = self.paradigm.model_validate(self.settings(in_round)[0])
            self._stages[cell, round_index] = Stage(levels, task, self._words(task, levels))
        return self._stages[cell, round_index]

    def stage_at(self, cell: int, at: Occasion) -> Stage:
        """The same, with the levels and words of a block and an item."""
        stage = self.stage(cell, at.round)
        return self.items.stage(stage, at) if at.block or at.item else stage

    @cached_property
    def common_words(self) -> dict[str, str]:
        """The placeholders that have a value before a person has a cell."""
        lab = self.study.lab or NO_LAB
        given = {"lab": lab.name, "contact": lab.contact, "ethics": lab.ethics}
        given |= {"minutes": str(self.study.minutes or "…"), "rounds": str(len(self.rounds))}
        own = self.study.words.items()
        return {name: markup.fill(text, given, keep_unknown=True) for name, text in own} | given

    def _words(self, task: Paradigm, levels: Mapping[str, str]) -> dict[str, str]:
        own = {name: str(text) for name, text in self.settings(levels)[1].items()}
        given = self.common_words | own | task.placeholder_values(own)
        return given | {name: markup.fill(text, given, keep_unknown=True) for name, text in own.items()}

    def predictions(
        self, cell: int, round_index: int | None = None, seen: int | None = None
    ) -> dict[str, float]:
        """The paradigm's models for the task of this cell and round: after `seen` trials, or after all."""
        task = self.stage(cell, round_index).task
        key = task.model_dump_json(), seen
        if key not in self._predictions:
            self._predictions[key] = task.predictions() if seen is None else task.predictions_after(seen)
        return self._predictions[key]

    def predictions_at(self, cell: int, at: Occasion, seen: int | None = None) -> dict[str, float]:
        """The same, with the numeric columns of the item. NaN where a model is undefined."""
        of_task = self.predictions(cell, at.round, seen)
        if not self.items.models:
            return of_task
        return self.items.numbers(at, self.stage(cell, at.round).levels) | of_task

    @cached_property
    def fingerprint(self) -> str:
        """Equal for studies with the same cells, trials and scales, whatever their texts."""
        tasks = [
            self.stage(cell.number, index).task.as_shown(exclude_defaults=True)
            for cell in self.cells
            for index in range(len(self.rounds))
        ]
        parts: list[object] = [
            self.study.paradigm,
            list(self.factors.items()),
            self.conditions,
            self.rounds,
            tasks,
        ]
        text = json.dumps([*parts, *outline(self.study, self.items)], sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:16]
