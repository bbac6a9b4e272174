"""From an analysis that a study file declares to its tests. Reports and power analysis share this."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis import inference
from causelab.analysis.inference import Columns, FTest, Layout, TTest, UntestableError
from causelab.analysis.inference.layout import Floats
from causelab.study.analyses import Analysis, Anova, Contrast, Counterbalancing, Crossed, Trend
from causelab.study.conditions import conditions_asked, levels_among
from causelab.study.design import Design
from causelab.study.levels import combinations, label


@dataclass(frozen=True)
class Outcome:
    """The tests of one declared analysis. `notes` say what could not be tested, and who was left out."""

    analysis: Analysis
    tests: Sequence[FTest | TTest] = ()
    within: Sequence[str] = ()
    """The factors that vary within participants."""
    notes: Sequence[str] = ()


def run_analyses(design: Design, ratings: Columns, scores: ArrayLike | None = None) -> list[Outcome]:
    """Run the study's ANOVAs, trends, contrasts and counterbalancing checks, in the order of its file.

    `ratings` has the columns of that table: `participant`, `question`, `score` and one per factor.
    `scores`, of shape (experiments, rows), stands in for `score` to test many simulated experiments at once.
    """
    values = np.asarray(ratings["score"] if scores is None else scores, dtype=float)
    outcomes = []
    for analysis in design.study.analyses:
        if isinstance(analysis, Anova | Trend | Contrast | Counterbalancing):
            try:
                outcomes.append(_run(design, analysis, ratings, values))
            except UntestableError as error:
                outcomes.append(Outcome(analysis, notes=[str(error)]))
    return outcomes


def _run(
    design: Design, analysis: Anova | Trend | Contrast | Counterbalancing, ratings: Columns, scores: Floats
) -> Outcome:
    factors = _factors(design, analysis)
    keep = np.isin(np.asarray(ratings["question"], dtype=object), analysis.questions)
    names = ["participant", *factors, *design.counterbalancing]
    rows = {name: np.asarray(ratings[name], dtype=object)[keep] for name in names}
    scores = scores[..., keep]
    for name, levels in factors.items():
        if not set(rows[name]) <= set(levels):
            raise UntestableError(f"Some of these ratings were given outside the rounds that vary {name}.")
    if isinstance(analysis, Counterbalancing):
        return _counterbalancing(design, analysis, rows, scores, factors)

    layout = Layout.of(rows, factors)
    tests: Sequence[FTest | TTest]
    if isinstance(analysis, Anova):
        tests = inference.anova(layout, scores)
    elif isinstance(analysis, Trend):
        tests = inference.trends(layout, scores, analysis.factor, analysis.spacing)
    else:
        cells = {label(levels.values()): levels for levels in combinations(factors)}
        weights = [(cells[name], weight) for name, weight in analysis.weights.items()]
        tests = [
            inference.contrast(layout, scores, weights, name=analysis.name, alternative=analysis.alternative)
        ]
    notes = [f"Left out for a missing rating: {layout.incomplete}."] if layout.incomplete else []
    return Outcome(analysis, tests, list(layout.within), notes)


def _factors(design: Design, analysis: Analysis) -> dict[str, list[str]]:
    """The factors to cross. Levels at which the questions are never asked are no empty cells."""
    declared = design.factors | {"question": analysis.questions}
    asked = [c for question in analysis.questions for c in conditions_asked(design, question)]
    levels = declared | levels_among(design, asked)
    # Weights and positions refer to the declared levels.
    if isinstance(analysis, Contrast) or (isinstance(analysis, Trend) and analysis.spacing):
        levels |= {name: declared[name] for name in analysis.factors_used}
    pooled = [] if isinstance(analysis, Crossed) else list(design.study.factors)
    return {name: levels[name] for name in [*pooled, *analysis.factors_used]}


def _counterbalancing(
    design: Design, analysis: Analysis, rows: Columns, scores: Floats, factors: dict[str, list[str]]
) -> Outcome:
    tests, notes = [], [] if design.counterbalancing else ["This study counterbalances nothing."]
    for name in design.counterbalancing:
        try:
            tests.append(inference.counterbalancing(rows, scores, factors, name))
        except UntestableError as error:
            notes.append(str(error))
    return Outcome(analysis, tests, notes=list(dict.fromkeys(notes)))
