"""Where each question can come up in a run, and columns for those that are not scored."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from causelab.results.tables.columns import Column
from causelab.runs.answers import Answers
from causelab.study import markup
from causelab.study.conditions import asked_on, telling_cells
from causelab.study.design import Design
from causelab.study.occasion import Occasion
from causelab.study.questions import Answer, Question
from causelab.study.route import Route

MOST_VALUES = 4


class Slot(NamedTuple):
    """A question on one occasion."""

    question: str
    at: Occasion


def slots(design: Design) -> list[Slot]:
    """Every slot that any cell has, in the order of the study file."""
    found = {
        Slot(name, at.slot): None
        for cell in telling_cells(design)
        for name, own in asked_on(Route(design, cell.levels)).items()
        for at, _ in own
    }
    places = {name: place for place, name in enumerate(design.study.questions)}
    return sorted(
        found, key=lambda slot: (places[slot.question], -1 if slot.at.round is None else slot.at.round)
    )


def by_slot(answers: Answers) -> dict[Slot, tuple[Occasion, Answer]]:
    return {Slot(answer.question, at.slot): (at, answer) for at, answer in answers.questions()}


def skipped_slots(answers: Answers) -> set[Slot]:
    return {Slot(name, at.slot) for at, name in answers.skipped()}


def skipped_column(name: str) -> Column:
    return Column(
        f"{name}_skipped", "boolean", f"Whether an earlier answer skipped {name}, so that it was not asked."
    )


def wording(design: Design, question: Question) -> str:
    """The question as the codebook describes it."""
    return question.wording(partial(_filled, design))


def _filled(design: Design, text: str) -> str:
    """A placeholder that differs between cells or rounds shows its values, as in `[North / South]`.

    One for an item's column or an answer shows that name.
    """
    values = {}
    for name in markup.placeholders_in(text):
        every = (
            design.stage(c.number, index).words for c in design.cells for index in range(len(design.rounds))
        )
        found = list(dict.fromkeys(words[name] for words in every if name in words))
        if "." in name:
            values[name] = f"[{name.partition('.')[2].removesuffix('?')}]"
        elif found:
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


def value_of(said: tuple[Occasion, Answer] | None, column: Column) -> str | float | None:
    if said is None or (answer := said[1]).score is not None:
        return None
    return answer.value if column.kind == "number" else str(answer.value)
