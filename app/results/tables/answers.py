"""A row per answer to a question that is not scored: choices, numbers, texts and attention checks."""

from collections.abc import Iterator, Sequence

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.results.tables.occasions import Occasions
from causelab.results.tables.questions import unscored


def answers(selection: Selection) -> Table:
    design = selection.design
    questions = unscored(selection.designs)
    wordings = {name: column.description for name, column in questions.items()}

    occasions = Occasions(selection)
    can_skip = any(each.skippable for each in selection.designs)

    def rows() -> Iterator[Sequence[object]]:
        for run, given in selection.answers():
            start = (*c.run_values(selection, run), *design.shown_levels(run.cell).values())
            values = occasions.of(given)
            for at, name, answer in given.given_or_skipped():
                if answer and answer.score is None:
                    number = None if isinstance(answer.value, str) else answer.value
                    said = str(answer.value), number, answer.right, answer.ms
                    yield *start, *values(at), name, *said, *[False] * can_skip
                elif not answer and name not in given.design.study.ratings:
                    yield *start, *values(at), name, None, None, None, None, True

    columns = [
        *c.run_columns(selection),
        *c.factor_columns(design.between),
        *occasions.columns,
        Column("question", "string", "The question's name in the study file.", list(wordings), wordings),
        Column("answer", "string", "The option's name, or what was typed."),
        Column("number", "number", "The answer again, if the question asks for a number."),
        Column("right", "boolean", "For a question with `correct`: whether the answer was right."),
        c.RESPONSE_TIME,
        *[c.SKIPPED] * can_skip,
    ]
    return Table(columns, rows())
