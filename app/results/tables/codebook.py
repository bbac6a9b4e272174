"""A row per column, from the declarations that build the tables and validate the events."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from causelab.results.selection import Selection
from causelab.results.tables.columns import Column, Kind, Table, declared
from causelab.runs.events import NOTES
from causelab.spec import Reported

COLUMNS = [
    Column("table", "string", "The table that has the column."),
    Column("column", "string", "Its name. `data.NAME` is a field inside the events' column `data`."),
    Column("event", "string", "For such a field: the kind of event that has it."),
    Column("type", "string", "The type of its values.", get_args(Kind)),
    Column("description", "string", "What it means."),
    Column("levels", "string", "Its possible values, one a line, each with its wording if it has one."),
    Column("minimum", "number", "The lowest value that it can have."),
    Column("maximum", "number", "The highest value that it can have."),
]


def codebook(selection: Selection, tables: Mapping[str, Table]) -> Table:
    def rows() -> Iterator[Sequence[object]]:
        for name, table in tables.items():
            for column in table.columns:
                yield name, column.name, None, *_facts(column)
        notes = {kind: [model] for kind, model in NOTES.items()}
        for kind, models in ({"answer": list(_answer_data(selection))} | notes).items():
            for column in declared(models):
                yield "events", f"data.{column.name}", kind, *_facts(column)

    return Table(COLUMNS, rows())


def _facts(column: Column) -> tuple[object, ...]:
    labels = column.labels
    levels = "\n".join(f"{level}: {labels[level]}" if level in labels else level for level in column.levels)
    return column.kind, column.description, levels or None, column.minimum, column.maximum


def _answer_data(selection: Selection) -> Iterator[type[Reported]]:
    for design in [selection.design, *(version.design for version in selection.listed_versions)]:
        for step in design.study.steps.values():
            yield from step.answer_data(design.paradigm)
