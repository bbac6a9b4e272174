"""A row per run, whatever became of it."""

from collections.abc import Iterator, Sequence

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.results.tables.demographics import Demographics
from causelab.results.tables.questions import (
    by_slot,
    skipped_column,
    skipped_slots,
    slots,
    unscored,
    value_of,
)
from causelab.runs.answers import Answers
from causelab.store.runs import Run
from causelab.study.names import FLAGS
from causelab.study.occasion import Occasion

OUTCOME = [
    Column("excluded", "string", "The reason, if the run is excluded or Prolific has not confirmed it."),
    Column("surplus", "boolean", "Whether it finished after its cell was full."),
    Column("returned", "boolean", "Whether the person returned their submission to the recruiter."),
    Column("erased", "boolean", "Whether its answers have been erased."),
    Column("last_step", "string", "For a run that is not complete: the step that it stopped at."),
]
CONDUCT = [
    Column("started_at", "time", "When the person consented."),
    Column("finished_at", "time", "When the run ended."),
    Column("duration_s", "number", "Seconds from consent to the end."),
    *(Column(flag, "integer", meaning) for flag, meaning in FLAGS.items()),
]
BONUS = Column("bonus", "number", "What a completed run earned by right answers, in pounds or dollars.")
ACCURACY = Column("right_answers", "integer", "How many were right, apart from checks and practice.")


def accuracy(answers: Answers) -> int:
    graded = answers.design.study.graded
    return sum(bool(answer.right) for _, answer in answers.questions() if answer.question in graded)


def conduct(run: Run) -> tuple[object, ...]:
    return (
        c.timestamp(run.started_at),
        c.timestamp(run.finished_at),
        run.finished_at and round(run.finished_at - run.started_at, 1),
        *(None if run.erased else run.flags.get(flag, 0) for flag in FLAGS),
    )


def participants(selection: Selection) -> Table:
    # Runs of earlier designs are listed too, so their factors and questions need columns.
    designs = [selection.design, *(version.design for version in reversed(selection.listed_versions))]
    factors: dict[str, list[str]] = {}
    for design in designs:
        for name, levels in design.between.items():
            factors[name] = list(dict.fromkeys([*factors.get(name, []), *levels]))
    plain, known = unscored(designs), Demographics(selection)
    questions = {
        slot: plain[slot.question]
        for design in designs
        for slot in slots(design)
        if slot.at == Occasion() and slot.question not in design.study.ratings
    }
    skippable = [slot for slot in questions if any(slot.question in design.skippable for design in designs)]
    graded = [ACCURACY] if any(design.study.graded for design in designs) else []
    bonus = [BONUS] if any(design.study.bonus for design in designs) else []

    def rows() -> Iterator[Sequence[object]]:
        for run, answers in selection.answers(everyone=True):
            said, skipped = by_slot(answers), skipped_slots(answers)
            yield (
                *c.run_values(selection, run, everyone=True),
                *map(answers.design.shown_levels(run.cell).get, factors),
                *(run.exclusion, run.id in selection.surplus, run.returned, run.erased, run.last_step),
                *conduct(run),
                *(value_of(said.get(slot), column) for slot, column in questions.items()),
                *(slot in skipped for slot in skippable),
                *(None if run.erased else accuracy(answers) for _ in graded),
                *(run.bonus / 100 if run.status == "completed" else None for _ in bonus),
                *known.values(run),
            )

    start = [*c.run_columns(selection, everyone=True), *c.factor_columns(factors)]
    more = [*(skipped_column(slot.question) for slot in skippable), *graded, *bonus]
    return Table([*start, *OUTCOME, *CONDUCT, *questions.values(), *more, *known.columns], rows())
