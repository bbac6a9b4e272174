"""A row per answer to a question that is not scored: choices, numbers, texts and attention checks."""

from collections.abc import Iterator, Sequence

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.results.tables.questions import unscored


def answers(selection: Selection) -> Table:
    design = selection.design
    questions = unscored([design, *(version.design for version in reversed(selection.versions))])
    wordings = {name: column.description for name, column in questions.items()}

    def rows() -> Iterator[Sequence[object]]:
        for run, given in selection.answers():
            start = (*c.run_values(selection, run), *design.shown_levels(run.cell).values())
            numbers = given.round_numbers()
            for index, answer in given.questions():
                if answer.score is None:
                    number = None if isinstance(answer.value, str) else answer.value
                    in_round = c.round_values(selection, index, numbers)
                    yield *start, *in_round, answer.question, str(answer.value), number, answer.right

    columns = [
        *c.run_columns(selection),
        *c.factor_columns(design.between),
        *c.round_columns(selection),
        Column("question", "string", "The question's name in the study file.", list(wordings), wordings),
        Column("answer", "string", "The option's name, or what was typed."),
        Column("number", "number", "The answer again, if the question asks for a number."),
        Column("right", "boolean", "For an attention check: whether it was passed."),
    ]
    return Table(columns, rows())
