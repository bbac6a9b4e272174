"""Checks of the steps, their questions and their order."""

from collections.abc import Iterator

from causelab.spec import Path, Problem, suggest
from causelab.study.design import Design
from causelab.study.levels import When, levels_of
from causelab.study.names import RESERVED
from causelab.study.order import groups, walk
from causelab.study.questions import Question, Rating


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
        for place, when in step.conditions():
            yield from _when_problems(design, when, ("steps", name, *place), name not in outside_rounds)
        columns = {column for model in step.trial_columns(design.paradigm) for column in model.model_fields}
        for factor in sorted(columns & design.study.within.keys()):
            message = f"The name `{factor}` is already a column of the trials."
            yield Problem(("within", factor), message, "Rename the factor.")
        for question_name, question in step.asked.items():
            path = ("steps", name, "questions", question_name)
            if question_name in taken:
                yield Problem(path, f"The name `{question_name}` is already in use.", "Rename the question.")
            taken.add(question_name)
            yield from _question_problems(design, question, path, name not in outside_rounds)


def _order_problems(design: Design) -> Iterator[Problem]:
    study = design.study
    for group, place in groups(study.order):
        if group.repeat and (place.repeated or not study.within):
            cause = "This group is already repeated." if place.repeated else "There are no `within` factors."
            yield Problem((*place.path, "repeat"), cause, "Remove `repeat`.")
        yield from _when_problems(design, group.when, (*place.path, "when"), place.repeated or group.repeat)
    for name, place in walk(study.order):
        if name not in study.steps:
            yield Problem(place.path, f"There is no step `{name}`.", suggest(name, study.steps))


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


def _question_problems(design: Design, question: Question, path: Path, repeated: bool) -> Iterator[Problem]:
    yield from _when_problems(design, question.when, (*path, "when"), repeated)
    if not isinstance(question, Rating):
        return
    for place, model in enumerate(question.models):
        if model not in design.paradigm.models:
            fix = suggest(model, design.paradigm.models)
            yield Problem((*path, "models", place), f"This paradigm has no model `{model}`.", fix)
    if question.models and design.study.within and not repeated:
        message = "Predictions differ by round, but this question is asked outside the rounds."
        yield Problem(
            (*path, "models"), message, "Move its step into the repeated group, or remove `models`."
        )
    orientations = set(design.between.get("orientation", []))
    if question.orientation == "counterbalanced" and orientations != {"ascending", "descending"}:
        fix = "Add `orientation: [ascending, descending]` under `counterbalance`."
        yield Problem((*path, "orientation"), "No factor counterbalances the orientation.", fix)
