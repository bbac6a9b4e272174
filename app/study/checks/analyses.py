"""Checks that planned analyses and published results name things that the study has."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from causelab.spec import Path, Problem, suggest
from causelab.study.analyses import Analysis, Contrast, Fits, Trend
from causelab.study.design import Design
from causelab.study.levels import combinations, label


def problems(design: Design) -> Iterator[Problem]:
    study = design.study
    for place, analysis in enumerate(study.analyses):
        if not analysis.optional:
            yield from (problem.under("analyses", place) for problem in _analysis_problems(design, analysis))
    if study.published:
        conditions = _labels(study.factors | study.within) + _labels(study.factors)
        for question, means in study.published.means.items():
            path = ("published", "means", question)
            yield from _unknown([question], study.ratings, "rating", path)
            yield from _unknown(means, conditions, "condition", path)
        if study.published.scale[0] == study.published.scale[1]:
            yield Problem(("published", "scale"), "The two ends are the same.", "Change one.")


def applicable(design: Design) -> list[Analysis]:
    """The analyses of a study that has passed its checks, less the optional ones that it cannot have."""
    return [each for each in design.study.analyses if not any(_analysis_problems(design, each))]


def _analysis_problems(design: Design, analysis: Analysis) -> Iterator[Problem]:
    yield from _unknown(analysis.questions, design.study.ratings, "rating", ("question",))
    factors = design.factors | ({"question": analysis.questions} if len(analysis.questions) > 1 else {})
    key = "factor" if isinstance(analysis, Trend) else "factors"
    unknown = list(_unknown(analysis.factors_used, factors, "factor", (key,)))
    yield from unknown
    for names, kind, place in (
        (analysis.factors_used, "factor", key),
        (analysis.questions, "rating", "also"),
    ):
        if len(set(names)) < len(names):
            yield Problem((place,), f"A {kind} is listed twice.", "Keep one.")
    if isinstance(analysis, Fits):
        known = [*design.factors, *design.paradigm.models]
        yield from _unknown([analysis.within], known, "factor or model", ("within",))
    if isinstance(analysis, Trend) and analysis.spacing is not None and not unknown:
        levels = factors[analysis.factor]
        if not len(levels) == len(analysis.spacing) == len(set(analysis.spacing)):
            fix = f"Give a different number for each of: {', '.join(levels)}."
            yield Problem(("spacing",), f"This does not place the {len(levels)} levels.", fix)
    if isinstance(analysis, Contrast) and not unknown:
        conditions = _labels({name: factors[name] for name in analysis.factors})
        yield from _unknown(analysis.weights, conditions, "condition", ("weights",))
        weights = analysis.weights.values()
        if abs(sum(weights)) >= 1e-9 * sum(map(abs, weights)):
            message = f"The weights sum to {sum(weights):g}."
            yield Problem(("weights",), message, "Use positive and negative weights that sum to 0.")


def _labels(factors: Mapping[str, Iterable[str]]) -> list[str]:
    return [label(each.values()) for each in combinations(factors)]


def _unknown(names: Iterable[str], known: Collection[str], kind: str, path: Path) -> Iterator[Problem]:
    for name in names:
        if name not in known:
            yield Problem(path, f"There is no {kind} `{name}`.", suggest(name, known))
