"""Checks of the steps, their questions and their order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from causelab.spec import Path, Problem, suggest, unknown
from causelab.study.design import Design
from causelab.study.levels import When, levels_of
from causelab.study.occasion import BLOCK
from causelab.study.order import Place, groups, walk


def problems(design: Design) -> Iterator[Problem]:
    study = design.study
    yield from (problem.under("order") for problem in _order_problems(design))
    places = defaultdict(list)
    for name, place in walk(study.order):
        places[name].append(place)
    taken = {*design.reserved, *design.factors}
    for name, step in study.steps.items():
        yield from (problem.under("steps", name) for problem in step.problems(design.paradigm, study.steps))
        if not places[name]:
            yield Problem(("steps", name), "This step is never shown.", "Add it to `order`, or remove it.")
        in_rounds = all(place.repeated for place in places[name] if not place.practice)
        for where, when in step.conditions():
            yield from _when_problems(design, when, ("steps", name, *where), places[name])
        columns = {column for model in step.trial_columns(design.paradigm) for column in model.model_fields}
        for factor in sorted(columns & design.study.within.keys()):
            message = f"The name `{factor}` is already a column of the trials."
            yield Problem(("within", factor), message, "Rename the factor.")
        for shown, question in step.shown.items() if step.asked else ():
            path = ("steps", name, "questions", shown)
            yield from _when_problems(design, question.when, (*path, "when"), places[name])
            for own, part in question.parts(shown).items():
                if own in taken:
                    yield Problem(path, f"The name `{own}` is already in use.", "Rename the question.")
                taken.add(own)
                yield from (each.under(*path) for each in part.problems_in(design.scope, in_rounds=in_rounds))


def _order_problems(design: Design) -> Iterator[Problem]:
    study = design.study
    for group, place in groups(study.order):
        if group.repeat and (place.repeated or not study.within):
            cause = "This group is already repeated." if place.repeated else "There are no `within` factors."
            yield Problem((*place.path, "repeat"), cause, "Remove `repeat`.")
        yield from _when_problems(design, group.when, (*place.path, "when"), [place.within(group)])
    for name, place in walk(study.order):
        yield from unknown([name], study.steps, "step", place.path)


def _factors_at(design: Design, place: Place) -> dict[str, list[str]]:
    names = [*(design.factors if place.repeated else design.between), *[BLOCK] * place.in_blocks]
    if place.loop in design.items.loops and place.loop:
        names += (design.items.exported[column] for column in design.items.of(place.loop).factors)
    every = design.scope.analysable
    return {name: every[name] for name in names}


def _when_problems(design: Design, when: When, path: Path, places: Sequence[Place]) -> Iterator[Problem]:
    for factors in (_factors_at(design, place) for place in places if when):
        for factor, wanted in when.items():
            if factor not in factors:
                fix = (
                    "For an answer, use `if`."
                    if factor in design.study.questions
                    else suggest(factor, factors)
                )
                yield Problem((*path, factor), f"There is no factor `{factor}` here.", fix)
                continue
            for level in levels_of(wanted):
                if level not in factors[factor]:
                    message = f"`{factor}` has no level `{level}`."
                    yield Problem((*path, factor), message, suggest(level, factors[factor]))
