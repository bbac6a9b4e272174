"""A row per finished trial, with what was planned and what was shown."""

from collections.abc import Sequence
from itertools import chain
from operator import itemgetter

import orjson

from causelab.results.selection import Selection
from causelab.results.tables import columns as c
from causelab.results.tables.columns import Column, Table
from causelab.results.tables.occasions import Occasions
from causelab.runs.answers import Answers
from causelab.store.runs import Run
from causelab.study.occasion import Occasion

NUMBER = Column("trial", "integer", "The trial's place in the run, from 1.")
PLANNED = Column("planned_ms", "number", "The duration as planned. Empty where nothing is timed.")


def trials(selection: Selection) -> Table:
    design = selection.design
    steps = design.study.steps.values()
    declared = c.declared(model for step in steps for model in step.trial_columns(design.paradigm))
    own = sorted(declared, key=lambda column: column.name != "shown_ms")
    occasions = Occasions(selection)
    columns = [*c.run_columns(selection), *occasions.columns, NUMBER, PLANNED, *own]
    names = [column.name for column in own]
    pick = itemgetter(*names) if names else tuple
    nested = [column.name for column in own if column.kind == "json"]

    def rows(run: Run, answers: Answers) -> list[Sequence[object]]:
        start, data = c.run_values(selection, run), answers.data
        of_occasion = occasions.of(answers)
        numbers = answers.round_numbers() if design.study.within else {}
        starts = {index: start + of_occasion(Occasion(index)) for index in (None, *numbers)}
        found: list[Sequence[object]] = []
        # This loop is most of an export's time, so it does without `Answers.trials` and copies no dict.
        for step, key in enumerate(answers.keys):
            if "trial" in key and (row := data.get(step)):
                row |= key["row"]
                for name in nested:
                    row[name] = None if row.get(name) is None else orjson.dumps(row[name]).decode()
                try:
                    values = pick(row)
                except KeyError:
                    values = tuple(map(row.get, names))
                first = (
                    start + of_occasion(Occasion.of_key(key, step)) if "at" in key else starts[key["round"]]
                )
                found.append((*first, key["trial"], key["planned_ms"], *values))
        return found

    return Table(columns, chain.from_iterable(rows(run, answers) for run, answers in selection.answers()))
