"""A row per analysed person, with a column per question and round, as SPSS and JASP want it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.results.tables.demographics import Demographics
from causelab.results.tables.participants import CONDUCT, conduct
from causelab.results.tables.questions import by_slot, slots, unscored, value_of, wording
from causelab.results.tables.ratings import MISSED, RATED, defined, model_column, models_by_question
from causelab.study.design import Design
from causelab.study.levels import label


def wide(selection: Selection) -> Table:
    design = selection.design
    designs = [design, *(version.design for version in reversed(selection.versions))]
    suffixes, models = _suffixes(design), models_by_question(design)
    rounds, known = list(suffixes), Demographics(selection)

    def in_round(column: Column, index: int | None) -> Column:
        if index is None:
            return column
        description = f"Round {label(design.rounds[index].values())}. {column.description}"
        return replace(column, name=f"{column.name}_{suffixes[index]}", description=description)

    plain, every = unscored(designs), dict.fromkeys(slot for one in designs for slot in slots(one))
    rated = [slot for slot in every if slot.question in models]
    others = {slot: in_round(plain[slot.question], slot.round) for slot in every if slot.question in plain}

    def rows() -> Iterator[Sequence[object]]:
        for run, answers in selection.answers():
            said = by_slot(answers)
            row = [*c.run_values(selection, run), *design.shown_levels(run.cell).values(), *conduct(run)]
            row += map(answers.round_numbers().get, rounds)
            for slot in rated:
                own = models[slot.question]
                if answer := said.get(slot):
                    predicted = defined(answers.predictions(slot.round, own))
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
            yield row + known.values(run)

    order = Column("round", "integer", "When this person met it: 1 for the first.")
    columns = [
        *c.run_columns(selection),
        *c.factor_columns(design.between),
        *CONDUCT,
        *(in_round(order, index) for index in rounds),
        *(
            in_round(column, slot.round)
            for slot in rated
            for column in _rated(design, selection.seen, slot.question, models[slot.question])
        ),
        *others.values(),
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


def _suffixes(design: Design) -> Mapping[int, str]:
    """Each round's levels as part of a name. Levels that would not stay apart are numbered instead."""
    parts = {}
    for factor, levels in design.study.within.items():
        plain = ["_".join(re.findall("[a-z0-9]+", level.lower())) for level in levels]
        if not all(plain) or len(set(plain)) < len(plain):
            plain = [f"{factor}{number}" for number in range(1, len(plain) + 1)]
        parts[factor] = dict(zip(levels, plain, strict=True))
    return {
        index: "_".join(parts[factor][level] for factor, level in levels.items())
        for index, levels in enumerate(design.rounds if parts else [])
    }
