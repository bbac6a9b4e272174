"""Faults that lie between the parts of a study file, which its schema alone cannot see."""

from causelab.paradigms import paradigms
from causelab.spec import Problem, suggest
from causelab.study.checks import analyses, branches, factors, items, loops, plans, recruitment, steps, words
from causelab.study.design import Design
from causelab.study.schema import Study
from causelab.study.used_files import Uses


def survey(study: Study) -> tuple[list[Problem], Uses]:
    """The study's problems, and the files that its plans name as far as they can be built."""
    if study.paradigm and study.paradigm not in paradigms():
        fix = suggest(study.paradigm, paradigms())
        return [Problem(("paradigm",), f"There is no paradigm `{study.paradigm}`.", fix)], {}
    design = Design(study)
    if too_large := list(factors.size_problems(design)):
        return too_large, {}
    of_items = list(items.problems(design))
    explained = {problem.path for problem in of_items}
    found = [
        *factors.problems(design),
        *loops.problems(design),
        *of_items,
        *(problem for problem in steps.problems(design) if problem.path[:-1] not in explained),
        *branches.problems(study),
        *words.problems(design),
        *recruitment.problems(study.recruitment),
    ]
    found += analyses.problems(design, sound=not found)
    # Plans can be built only from a study that is otherwise sound.
    if found:
        return found, {}
    found, uses = items.of_rows(design)
    return found or list(plans.problems(design, uses)), uses
