"""Ties a plan's steps to the earlier answers that they depend on or quote.

A step's key, or a question's, lists under `if` what must hold. The step that gives the answer lists under
`affects` the places of those that wait for it. The browser learns only what to wait for, under `after`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping

import orjson

from causelab.spec import Json, Problem
from causelab.study import branching
from causelab.study.branching import Wanted
from causelab.study.occasion import Occasion
from causelab.study.stage import DraftingError
from causelab.study.steps.base import Planned, Step

_QUOTE = re.compile("\ue000(\\w+)\ue001")
_QUOTE_IN_AN_ADDRESS = "%EE%80%80"


def quote_mark(question: str) -> str:
    """Stands in a planned text for the answer, until the browser fills that in."""
    return f"\ue000{question}\ue001"


def awaited(key: Json) -> set[int]:
    """The places of the steps whose answers decide about this one, or about its questions."""
    return {test["step"] for own in (key, *key.get("questions", {}).values()) for test in own.get("if", ())}


def _labels(step: Step, show: Json, name: str) -> dict[str, str]:
    """The `shown_labels` of the question, or of the one that it is a part of, as plain text."""
    shown = next(each for each in show["questions"] if name in step.shown[each["id"]].parts(each["id"]))
    labels = step.shown[shown["id"]].shown_labels(shown)
    return {value: text if isinstance(text, str) else text["plain text"] for value, text in labels.items()}


class Linker:
    def __init__(self) -> None:
        self.steps: list[Planned] = []
        self._kinds: list[Step] = []
        self._asked: dict[tuple[str, str | None], list[tuple[int, Occasion]]] = defaultdict(list)
        """Where each question has been asked: under its item, and under None."""

    def _source(self, question: str, at: Occasion) -> int | None:
        """The latest step that asks it, and is not about another item of this list or another round."""
        for item in dict.fromkeys((at.item, None)):
            for place, then in reversed(self._asked.get((question, item), ())):
                if item is None and at.item and then.list == at.list:
                    break
                if None in (then.round, at.round) or then.round == at.round:
                    return place
        return None

    def tests(self, conditions: Mapping[str, Wanted], at: Occasion) -> list[Json] | None:
        """For a key's `if`. None if they cannot hold, because this person is not asked a question."""
        tests = []
        for question, demand in conditions.items():
            if (source := self._source(question, at)) is not None:
                tests.append({"step": source, "question": question, "wanted": demand})
            elif not branching.holds(demand, None):
                return None
        return tests

    def add(self, step: Step, planned: Planned, at: Occasion, *, quotes: bool) -> None:
        place, key, show = len(self.steps), planned.key, planned.show
        sources = awaited(key) | ({place - 1} if "feedback" in key else set())
        if quotes and (quoted := self._quoted(show, at)):
            show = show | {"quotes": quoted}
            sources.update(quoted.values())
        for source in sources:
            self.steps[source].key.setdefault("affects", []).append(place)
        self.steps.append(
            Planned(show | {"after": sorted(sources)} if sources else show, key, planned.seconds)
        )
        self._kinds.append(step)
        for question in step.asked_in(key):
            for item in {at.item, None}:
                self._asked[question, item].append((place, at))

    def _quoted(self, show: Json, at: Occasion) -> dict[str, int]:
        """The step that each quoted answer comes from. That step's key gets the labels of its options."""
        sources, text = {}, orjson.dumps(show).decode()
        if _QUOTE_IN_AN_ADDRESS in text:
            raise DraftingError(Problem((), "A link's address cannot hold an answer.", "Remove it."))
        for question in dict.fromkeys(_QUOTE.findall(text)):
            if (source := self._source(question, at)) is None:
                message = f"A text quotes `{question}`, which has not been asked by then."
                raise DraftingError(Problem((), message, "Give both the same `when`."))
            sources[question], asking = source, self.steps[source]
            asking.key.setdefault("quoted", {})[question] = _labels(
                self._kinds[source], asking.show, question
            )
        return sources
