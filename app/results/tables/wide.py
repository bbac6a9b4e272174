"""A row per analysed person, with a column per question, round and item, as SPSS and JASP want it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.results.tables.demographics import Demographics
from causelab.results.tables.participants import ACCURACY, CONDUCT, accuracy, conduct
from causelab.results.tables.questions import (
    by_slot,
    skipped_column,
    skipped_slots,
    slots,
    unscored,
    value_of,
    wording,
)
from causelab.results.tables.ratings import MISSED, RATED, defined, model_column, models_by_question
from causelab.study.design import Design
from causelab.study.levels import label
from causelab.study.occasion import Occasion


def wide(selection: Selection) -> Table:
    design, designs = selection.design, selection.designs
    suffixes, models = _suffixes(design), models_by_question(design)
    listed: dict[str, dict[str, int]] = {}
    for name, own in (each for one in designs for each in one.items.lists.items()):
        listed.setdefault(name, {}).update(own.rows)
    items = {name: _in_names("item", own) for name, own in listed.items()}
    rounds, known = list(suffixes), Demographics(selection)

    def on(column: Column, at: Occasion) -> Column:
        """The column of one occasion."""
        parts = [
            (suffixes[at.round], f"Round {label(design.rounds[at.round].values())}.")
            if at.round is not None
            else None,
            (f"block{at.block}", f"Block {at.block}.") if at.block else None,
            (items[at.list or ""][at.item], f"Item {at.item}.") if at.item else None,
            (f"again{at.repetition - 1}", f"Repetition {at.repetition}.") if at.repetition > 1 else None,
        ]
        names, words = ([part[side] for part in parts if part] for side in (0, 1))
        return replace(
            column, name="_".join([column.name, *names]), description=" ".join([*words, column.description])
        )

    plain, every = unscored(designs), dict.fromkeys(slot for one in designs for slot in slots(one))
    rated = [slot for slot in every if slot.question in models]
    others = {slot: on(plain[slot.question], slot.at) for slot in every if slot.question in plain}
    skippable = [slot for slot in every if any(slot.question in one.skippable for one in designs)]
    graded = [ACCURACY] if any(one.study.graded for one in designs) else []

    def rows() -> Iterator[Sequence[object]]:
        for run, answers in selection.answers():
            said, skipped = by_slot(answers), skipped_slots(answers)
            row = [*c.run_values(selection, run), *design.shown_levels(run.cell).values(), *conduct(run)]
            row += map(answers.round_numbers().get, rounds)
            for slot in rated:
                own = models[slot.question]
                if slot in said:
                    at, answer = said[slot]
                    predicted = defined(answers.predictions(at, own))
                    row += [
                        answer.value,
                        answer.reversed,
                        answer.usable_score,
                        *map(predicted.get, own),
                        answer.missed,
                    ]
                else:
                    row += [None] * (len(RATED) + len(own) + 1)
            row += (value_of(said.get(slot), column) for slot, column in others.items())
            row += (slot in skipped for slot in skippable)
            yield [*row, *(accuracy(answers) for _ in graded), *known.values(run)]

    of_ratings = {name: list(_rated(design, selection.seen, name, own)) for name, own in models.items()}
    order = Column("round", "integer", "When this person met it: 1 for the first.")
    columns = [
        *c.run_columns(selection),
        *c.factor_columns(design.between),
        *CONDUCT,
        *(on(order, Occasion(index)) for index in rounds),
        *(on(column, slot.at) for slot in rated for column in of_ratings[slot.question]),
        *others.values(),
        *(on(skipped_column(slot.question), slot.at) for slot in skippable),
        *graded,
        *known.columns,
    ]
    return Table(columns, rows())


def _rated(design: Design, seen: Design, name: str, models: Sequence[str]) -> Iterator[Column]:
    asked = wording(seen, seen.study.ratings[name])
    for column in RATED:
        yield replace(column, name=f"{name}_{column.name}", description=f"{column.description} {asked}")
    for model in models:
        yield replace(model_column(design, model, [name]), name=f"{name}_{model}")
    yield replace(MISSED, name=f"{name}_{MISSED.name}")


def _in_names(factor: str, levels: Collection[str]) -> dict[str, str]:
    """Each level as part of a name. Levels that would not stay apart are numbered instead."""
    plain = ["_".join(re.findall("[a-z0-9]+", level.lower())) for level in levels]
    if not all(plain) or len(set(plain)) < len(plain):
        plain = [f"{factor}{number}" for number in range(1, len(plain) + 1)]
    return dict(zip(levels, plain, strict=True))


def _suffixes(design: Design) -> Mapping[int, str]:
    parts = {factor: _in_names(factor, levels) for factor, levels in design.study.within.items()}
    return {
        index: "_".join(parts[factor][level] for factor, level in levels.items())
        for index, levels in enumerate(design.rounds if parts else [])
    }
