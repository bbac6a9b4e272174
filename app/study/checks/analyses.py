"""Checks that planned analyses and published results name things that the study has."""

from collections.abc import Iterator

from causelab.spec import Problem, unknown
from causelab.study.analyses import Analysis
from causelab.study.conditions import conditions_asked
from causelab.study.design import Design
from causelab.study.levels import by_label


def problems(design: Design, *, sound: bool) -> Iterator[Problem]:
    """Only the order of a study that is otherwise `sound` can be walked, to find its blocks and items."""
    study = design.study
    for place, analysis in enumerate(study.analyses):
        if not analysis.optional:
            yield from (problem.under("analyses", place) for problem in analysis.problems(design.scope))
    if study.published:
        conditions = [*by_label(study.factors | study.within), *by_label(study.factors)]
        for question, means in study.published.means.items():
            path = ("published", "means", question)
            yield from unknown([question], study.ratings, "rating", path)
            asked = (
                conditions_asked(design, question) if sound and (study.items or design.items.blocks) else []
            )
            yield from unknown(means, [*conditions, *(each.label for each in asked)], "condition", path)
        if study.published.scale[0] == study.published.scale[1]:
            yield Problem(("published", "scale"), "The two ends are the same.", "Change one.")


def applicable(design: Design) -> list[Analysis]:
    """The analyses of a study that has passed its checks, less the optional ones that it cannot have."""
    return [each for each in design.study.analyses if not any(each.problems(design.scope))]
