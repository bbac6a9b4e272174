"""Checks of the steps, their questions and their order."""

from collections.abc import Iterator, Sequence

from causelab.spec import Path, Problem, suggest
from causelab.study.design import Design
from causelab.study.names import RESERVED
from causelab.study.questions import Question, Rating
from causelab.study.schema import Group
from causelab.study.stage import When, levels_of


def problems(design: Design) -> Iterator[Problem]:
    study = design.study
    placed: dict[str, bool] = {}
    yield from _order_problems(design, study.order, ("order",), False, placed)
    taken = {*RESERVED, *design.factors}
    for name, step in study.steps.items():
        yield from (problem.under("steps", name) for problem in step.problems(design.paradigm, study.steps))
        if name not in placed:
            yield Problem(("steps", name), "This step is never shown.", "Add it to `order`, or remove it.")
        for place, when in step.conditions():
            yield from _when_problems(design, when, ("steps", name, *place), placed.get(name, True))
        columns = {column for model in step.trial_columns(design.paradigm) for column in model.model_fields}
        for factor in sorted(columns & design.study.within.keys()):
            message = f"The name `{factor}` is already a column of the trials."
            yield Problem(("within", factor), message, "Rename the factor.")
        for question_name, question in step.asked.items():
            path = ("steps", name, "questions", question_name)
            if question_name in taken:
                yield Problem(path, f"The name `{question_name}` is already in use.", "Rename the question.")
            taken.add(question_name)
            yield from _question_problems(design, question, path, placed.get(name, True))


def _order_problems(
    design: Design, order: Sequence[str | Group], path: Path, repeated: bool, placed: dict[str, bool]
) -> Iterator[Problem]:
    """Walk the order, noting in `placed` whether each step lies in a repeated group."""
    for place, entry in enumerate(order):
        here = (*path, place)
        if isinstance(entry, str):
            placed[entry] = repeated and placed.get(entry, True)
            if entry not in design.study.steps:
                yield Problem(here, f"There is no step `{entry}`.", suggest(entry, design.study.steps))
            continue
        if entry.repeat and (repeated or not design.study.within):
            cause = "This group is already repeated." if repeated else "There are no `within` factors."
            yield Problem((*here, "repeat"), cause, "Remove `repeat`.")
        inside = repeated or entry.repeat
        yield from _when_problems(design, entry.when, (*here, "when"), inside)
        yield from _order_problems(design, entry.steps, (*here, "steps"), inside, placed)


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
