"""One choice question's results: how often each option was chosen, and the planned tests."""

import math
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from causelab.results.tables.questions import wording
from causelab.spec import spoken
from causelab.study import markup
from causelab.study.analyses import Analysis, Outcome
from causelab.study.conditions import conditions_asked, levels_among
from causelab.study.design import Design
from causelab.study.items.lists import as_level
from causelab.study.items.source import ITEM
from causelab.study.levels import label
from causelab.study.questions.checkboxes import SEPARATOR, Checkboxes
from causelab.study.questions.options import Options


class Tally(NamedTuple):
    n: int
    """Answers."""
    counts: list[int]
    """By option."""
    right: int

    @property
    def shares(self) -> list[float]:
        return [count / self.n if self.n else math.nan for count in self.counts]


class ChoiceResults:
    def __init__(self, design: Design, name: str, answers: pd.DataFrame, seen: Design) -> None:
        question = design.study.questions[name]
        assert isinstance(question, Options)
        self.name, self.question = name, question
        self.text = wording(seen, seen.study.questions.get(name, question))
        self.labels = {
            option: label
            for option, text in question.written_labels.items()
            if not markup.placeholders_in(text)
            and (label := markup.plain_line(text)).lower() != spoken(option).lower()
        }
        """Of the options whose name does not say it all, and that read the same for everyone."""
        self._analyses = [each for each in design.study.analyses if each.question == name]
        self._levels = levels_among(design, conditions_asked(design, name, by_item=True))
        asked_by = list(dict.fromkeys(factor for each in self._analyses for factor in each.named_factors))
        varied = levels_among(design, conditions_asked(design, name))
        self.factors = asked_by or [factor for factor, some in varied.items() if len(some) > 1]
        rows = answers[(answers["question"] == name) & answers["answer"].notna()]
        self._rows = {
            key: list(map(as_level, rows[key]))
            for key in {"participant", *self.factors, *self._levels.keys() & {ITEM}}
        }
        self.is_multiple = isinstance(question, Checkboxes)
        self._chosen = [text.split(SEPARATOR) if self.is_multiple else [text] for text in rows["answer"]]
        self._right = list(rows["right"])
        # An earlier version of the same design may have had other options.
        self.options = list(
            dict.fromkeys([*question.options, *(each for own in self._chosen for each in own)])
        )
        self._order = design.scope.analysable

    @property
    def answered(self) -> bool:
        return bool(self._chosen)

    @cached_property
    def by_condition(self) -> dict[str, Tally]:
        return self._tallies(self.factors)

    @cached_property
    def by_item(self) -> dict[str, Tally]:
        return self._tallies([ITEM]) if ITEM in self._levels and ITEM not in self.factors else {}

    def _tallies(self, factors: list[str]) -> dict[str, Tally]:
        groups = defaultdict(list)
        for place in range(len(self._chosen)):
            groups[tuple(self._rows[factor][place] for factor in factors)].append(place)
        ranks = [{level: rank for rank, level in enumerate(self._order[factor])} for factor in factors]
        tallies = {}
        for levels in sorted(
            groups, key=lambda own: [rank.get(x, -1) for rank, x in zip(ranks, own, strict=True)]
        ):
            places = groups[levels]
            counts = Counter(option for place in places for option in self._chosen[place])
            right = sum(bool(self._right[place]) for place in places)
            tallies[label(filter(None, levels))] = Tally(
                len(places), [counts[option] for option in self.options], right
            )
        return tallies

    def tests(self) -> list[tuple[Analysis, Outcome]]:
        compared: dict[str, list[object]] = {"": [own[0] for own in self._chosen]}
        if self.is_multiple:
            compared = {option: [option in own for own in self._chosen] for option in self.options}
        found = ((each, each.test_choices(self._rows, compared)) for each in self._analyses)
        return [(analysis, outcome) for analysis, outcome in found if outcome]
