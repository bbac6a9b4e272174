"""What participants were shown, in sentences: those that hold for everyone, and each condition's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from random import Random

from markupsafe import Markup

from causelab.analysis.wording import listed
from causelab.spec import Json, spoken
from causelab.study import markup
from causelab.study.checks.words import strings_in
from causelab.study.conditions import Condition, every_condition
from causelab.study.design import Design
from causelab.study.occasion import Occasion
from causelab.study.order import walk
from causelab.study.plan import QUOTE, build_plan
from causelab.study.route import Route
from causelab.study.stage import Drafting
from causelab.study.typesetting import Typesetter


class Shown:
    """Describes each condition, in enough detail that two which differ on screen get different sentences."""

    def __init__(self, design: Design) -> None:
        self.design, self.conditions = design, every_condition(design, rounds=True)
        cells = dict.fromkeys(condition.cell for condition in self.conditions)
        self.plans = {cell: build_plan(design, cell, seed=0).keys for cell in cells}
        """The keys of one cell in each between-participant condition."""
        self._first_occasions = cache(self._find_first_occasions)

    def _find_first_occasions(self, cell: int) -> dict[tuple[str, int | None], Occasion]:
        """By step and round. Conditions are described with the same item, so that only they differ."""
        found: dict[tuple[str, int | None], Occasion] = {}
        for name, place in walk(self.design.study.order, Route(self.design, self.design.cell(cell).levels)):
            found.setdefault((name, place.at.round), place.at)
        return found

    def _steps(self, condition: Condition) -> dict[str, Json]:
        """A key of each step in the condition's round, and of those outside the rounds."""
        keys = self.plans[condition.cell]
        return {
            key["step"]: key
            for key in keys
            if key["round"] in (None, condition.round) and "feedback" not in key
        }

    def _described(self, condition: Condition) -> Iterator[tuple[str, bool]]:
        """Each sentence, and whether it is worth saying even if it holds for everyone."""
        for name, key in self._steps(condition).items():
            step, stage = self.design.study.steps[name], self.design.stage(condition.cell, key["round"])
            if sentence := step.methods(stage, self.design.study.steps):
                yield sentence, True
            if asked := step.asked_in(key):
                names = listed(f"“{spoken(question)}”" for question in step.asked if question in asked)
                yield f"Participants answered {names}.", False
            elif not sentence:
                yield f"The {spoken(name)} step was shown.", False

    @cached_property
    def _sentences(self) -> list[dict[str, bool]]:
        return [dict(self._described(condition)) for condition in self.conditions]

    @cached_property
    def _shared(self) -> set[str]:
        return set.intersection(*map(set, self._sentences))

    @property
    def by_all(self) -> list[str]:
        return [
            sentence for sentence, worth in self._sentences[0].items() if worth and sentence in self._shared
        ]

    @cached_property
    def by_condition(self) -> dict[str, str]:
        """Each condition's own sentences, by its name. Conditions with the same sentences share an entry."""
        alike: dict[str, list[Condition]] = {}
        for condition, sentences in zip(self.conditions, self._sentences, strict=True):
            task = self.design.stage(condition.cell, condition.round).task.methods()
            alike.setdefault(
                " ".join(filter(None, [task, *(s for s in sentences if s not in self._shared)])), []
            ).append(condition)
        described: dict[str, str] = {}
        for start, group in alike.items():
            details = {each.label: self._details(each) if len(group) > 1 else {} for each in group}
            described |= {
                label: " ".join([start, *more]).strip() for label, more in _telling_apart(details).items()
            }
        labels: dict[str, list[str]] = {}
        for condition in self.conditions:
            labels.setdefault(described[condition.label], []).append(condition.label)
        return {"; ".join(names): text for text, names in labels.items() if text}

    def _unshuffled_order(self, condition: Condition) -> list[str]:
        """The condition's steps in order, without the shuffled ones, whose order differs between people."""
        shuffled = {name for name, place in walk(self.design.study.order) if place.shuffled}
        return [name for name in self._steps(condition) if name not in shuffled]

    def _details(self, condition: Condition) -> dict[str, list[str]]:
        """Each step's texts and the task's parameters, by the start of a sentence that could quote them."""
        details, stage = {}, self.design.stage(condition.cell, condition.round)
        for name, key in self._steps(condition).items():
            at = self._first_occasions(condition.cell)[name, key["round"]]
            own = self.design.stage_at(condition.cell, at._replace(position=1, of=1))
            quotes = {f"{QUOTE}{each}": f"[{spoken(each)}]" for each in self.design.study.questions}
            drafting = Drafting(
                own, Random(0), Typesetter(), {**own.words, **quotes, "round": "n"}, self.design.study.steps
            )
            step = self.design.study.steps[name]
            show, worded = next((planned.show for planned in step.build(drafting)), {}), step.worded
            read = (text for path, text in strings_in(show) if path[-1] in worded)
            details[f"The {spoken(name)} step had{', in the first item,' if at.item else ''} the words"] = [
                part for text in read for part in _split(text)
            ]
        details["The steps came in the order"] = [spoken(name) for name in self._unshuffled_order(condition)]
        debriefing = markup.fill(
            self.design.study.debriefing, self.design.stage(condition.cell).words, keep_unknown=True
        )
        details["The scene had the labels"] = [f"{name}: {text}" for name, text in stage.scene_words.items()]
        details["The task had"] = [f"{name}: {value}" for name, value in stage.task.as_shown().items()]
        details["The debriefing had the words"] = _split(markup.render(debriefing, ""))
        return details


def _split(html: str) -> list[str]:
    """Into sentences, without formatting."""
    text = Markup(re.sub(r'<img src="([^"]*)"[^>]*>', r"[picture \1]", html)).striptags()
    return re.split(r"(?<=[.!?])\s+", text) if text else []


def _telling_apart(details: Mapping[str, Mapping[str, Sequence[str]]]) -> dict[str, list[str]]:
    """For each condition, sentences that quote enough details to tell it from any that differs."""
    starts = dict.fromkeys(start for own in details.values() for start in own)
    best: dict[str, list[str]] = {}
    for start in starts:
        shared = set.intersection(*(set(own.get(start, ())) for own in details.values()))
        # Try without the texts that all share, then with them: two labels may only have changed sides.
        for left_out in (shared, set()):
            groups: dict[str, list[str]] = {}
            for label, own in details.items():
                quoted = ", ".join(f"“{text}”" for text in own.get(start, ()) if text not in left_out)
                groups.setdefault(
                    quoted and f"{start} {quoted}{'' if quoted[-2] in '.!?' else '.'}", []
                ).append(label)
            if len(groups) > max(1, len(best)):
                best = groups
    told: dict[str, list[str]] = {label: [] for label in details}
    for sentence, labels in best.items():
        for label, more in _telling_apart({label: details[label] for label in labels}).items():
            told[label] = [*filter(None, [sentence]), *more]
    return told
