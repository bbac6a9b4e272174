"""Checks of the steps, their questions and their order."""

from collections.abc import Iterator

from causelab.spec import Path, Problem, suggest, unknown
from causelab.study.design import Design
from causelab.study.levels import When, levels_of
from causelab.study.names import RESERVED
from causelab.study.order import groups, walk


def problems(design: Design) -> Iterator[Problem]:
    study = design.study
    yield from (problem.under("order") for problem in _order_problems(design))
    placed = {name for name, _ in walk(study.order)}
    outside_rounds = {name for name, place in walk(study.order) if not place.repeated}
    taken = {*RESERVED, *design.factors}
    for name, step in study.steps.items():
        yield from (problem.under("steps", name) for problem in step.problems(design.paradigm, study.steps))
        if name not in placed:
            yield Problem(("steps", name), "This step is never shown.", "Add it to `order`, or remove it.")
        in_rounds = name not in outside_rounds
        for place, when in step.conditions():
            yield from _when_problems(design, when, ("steps", name, *place), in_rounds)
        columns = {column for model in step.trial_columns(design.paradigm) for column in model.model_fields}
        for factor in sorted(columns & design.study.within.keys()):
            message = f"The name `{factor}` is already a column of the trials."
            yield Problem(("within", factor), message, "Rename the factor.")
        for question_name, question in step.asked.items():
            path = ("steps", name, "questions", question_name)
            if question_name in taken:
                yield Problem(path, f"The name `{question_name}` is already in use.", "Rename the question.")
            taken.add(question_name)
            yield from _when_problems(design, question.when, (*path, "when"), in_rounds)
            yield from (each.under(*path) for each in question.problems_in(design.scope, in_rounds=in_rounds))


def _order_problems(design: Design) -> Iterator[Problem]:
    study = design.study
    for group, place in groups(study.order):
        if group.repeat and (place.repeated or not study.within):
            cause = "This group is already repeated." if place.repeated else "There are no `within` factors."
            yield Problem((*place.path, "repeat"), cause, "Remove `repeat`.")
        yield from _when_problems(design, group.when, (*place.path, "when"), place.repeated or group.repeat)
    for name, place in walk(study.order):
        yield from unknown([name], study.steps, "step", place.path)


def _when_problems(design: Design, when: When, path: Path, repeated: bool) -> Iterator[Problem]:
    factors = design.factors if repeated else design.between
    for factor, wanted in when.items():
        if factor not in factors:
            yield Problem((*path, factor), f"There is no factor `{factor}` here.", suggest(factor, factors))
            continue
        for level in levels_of(wanted):
            if level not in factors[factor]:
                message = f"`{factor}` has no level `{level}`."
                yield Problem((*path, factor), message, suggest(level, factors[factor]))
