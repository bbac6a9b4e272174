"""Where each question can come up in a run, and columns for those that are not scored."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from causelab.results.tables.columns import Column
from causelab.runs.answers import Answers
from causelab.study import markup
from causelab.study.design import Cell, Design
from causelab.study.order import Route, walk
from causelab.study.questions import Answer, Question

MOST_VALUES = 4


class Slot(NamedTuple):
    """A question in one round, or outside the rounds."""

    question: str
    round: int | None


def slots(design: Design) -> list[Slot]:
    """Every slot that any cell has, in the order of the study file."""
    found = {slot for cell in design.cells for slot in _asked(design, cell)}
    places = {name: place for place, name in enumerate(design.study.questions)}
    return sorted(found, key=lambda slot: (places[slot.question], -1 if slot.round is None else slot.round))


def _asked(design: Design, cell: Cell) -> Iterator[Slot]:
    route = Route(cell.levels, dict(enumerate(design.rounds)))
    for step, place in walk(design.study.order, route):
        for name, question in design.study.steps[step].asked.items():
            if route.meets(question.when, place.round):
                yield Slot(name, place.round)


def by_slot(answers: Answers) -> dict[Slot, Answer]:
    return {Slot(answer.question, index): answer for index, answer in answers.questions()}


def wording(design: Design, question: Question) -> str:
    """The question as the codebook describes it."""
    return question.wording(partial(_filled, design))


def _filled(design: Design, text: str) -> str:
    """A placeholder that differs between cells or rounds shows its values, as in `[North / South]`."""
    values = {}
    for name in markup.placeholders_in(text):
        every = (
            design.stage(c.number, index).words for c in design.cells for index in range(len(design.rounds))
        )
        found = list(dict.fromkeys(words[name] for words in every if name in words))
        if found:
            listed = " / ".join(found[:MOST_VALUES] + ["…"] * (len(found) > MOST_VALUES))
            values[name] = f"[{listed}]" if found[1:] else listed
    return markup.fill(text, values, keep_unknown=True)


def unscored(designs: Iterable[Design]) -> dict[str, Column]:
    """A column per question. Versions may differ in these, so the first design's wording is used."""
    forms: dict[str, list[tuple[Design, Question]]] = {}
    for design in designs:
        for name, question in design.study.questions.items():
            if name not in design.study.ratings:
                forms.setdefault(name, []).append((design, question))
    return {name: _column(name, questions) for name, questions in forms.items()}


def _column(name: str, forms: Sequence[tuple[Design, Question]]) -> Column:
    """It must hold the answers to every version's form of the question."""
    description = wording(*forms[0])
    every = [question.values(partial(_filled, design)) for design, question in forms]
    if all(values.kind == "number" for values in every):
        bounded = all(values.bounds for values in every)
        ends = [end for values in every for end in values.bounds or () if bounded]
        return Column(
            name, "number", description, minimum=min(ends, default=None), maximum=max(ends, default=None)
        )
    labels: dict[str, str] = {}
    if all(values.labels for values in every):
        for values in every:
            labels |= {key: text for key, text in values.labels.items() if key not in labels}
    return Column(name, "string", description, list(labels), labels)


def value_of(answer: Answer | None, column: Column) -> str | float | None:
    if answer is None or answer.score is not None:
        return None
    return answer.value if column.kind == "number" else str(answer.value)
