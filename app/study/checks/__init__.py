"""Faults that lie between the parts of a study file, which its schema alone cannot see."""

from collections.abc import Iterator

from causelab.paradigms import paradigms
from causelab.spec import Problem, suggest
from causelab.study.checks import analyses, factors, plans, recruitment, steps, words
from causelab.study.design import Design
from causelab.study.schema import Study


def problems_in(study: Study) -> Iterator[Problem]:
    if study.paradigm not in paradigms():
        fix = suggest(study.paradigm, paradigms())
        yield Problem(("paradigm",), f"There is no paradigm `{study.paradigm}`.", fix)
        return
    design = Design(study)
    if too_large := list(factors.size_problems(design)):
        yield from too_large
        return
    found = [
        *factors.problems(design),
        *steps.problems(design),
        *words.problems(design),
        *analyses.problems(design),
        *recruitment.problems(study.recruitment),
    ]
    # Plans can be built only from a study that is otherwise sound.
    yield from found or plans.problems(design)
