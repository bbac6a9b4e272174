"""The report's figures and their captions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from causelab.analysis import figures
from causelab.analysis.inference import apa
from causelab.analysis.models import latency
from causelab.paradigms.base import LatencyCurve
from causelab.results.report.choices import ChoiceResults
from causelab.results.report.questions import QuestionResults
from causelab.spec import spoken
from causelab.study.conditions import every_condition
from causelab.study.design import Design

MOST_LATENCY_PANELS = 24
MOST_ITEMS = 40
"""More than this get no bar each."""


@dataclass(frozen=True)
class Figure:
    name: str
    title: str
    note: str
    chart: figures.Chart


def of_study(
    design: Design, questions: Sequence[QuestionResults], mark: str, choices: Sequence[ChoiceResults] = ()
) -> Iterator[Figure]:
    """The figures that have something to show, in the order of the report."""
    for figure in [
        *_latencies(design),
        *(each for question in questions for each in _ratings(question)),
        *_choices(choices),
    ]:
        figure.chart.mark = mark
        yield figure


def _latencies(design: Design) -> Iterator[Figure]:
    in_rounds, between = (
        [
            (c, design.stage(c.cell, c.round).task.latency_curves())
            for c in every_condition(design, rounds=rounds)
        ]
        for rounds in (True, False)
    )
    of_cell = {condition.cell: own for condition, own in between}
    rounds_differ = any(own != of_cell[condition.cell] for condition, own in in_rounds)
    curves = [(condition.label, own) for condition, own in (in_rounds if rounds_differ else between) if own]
    if not curves:
        return
    shown = curves[:MOST_LATENCY_PANELS]
    note = "Each tick is a delay that participants were shown, from a cause's onset to its effect."
    if any(curve.shape for _, own in shown for curve in own):
        note += " The curves are the distributions that those delays stand for."
    if len(shown) < len(curves):
        note += f" These are the first {len(shown)} of {len(curves)} conditions."
    chart = figures.latencies({label: [_latency(curve) for curve in own] for label, own in shown})
    yield Figure("latencies", "Causal latencies in each condition", note, chart)


def _latency(curve: LatencyCurve) -> figures.Latency:
    if curve.shape is None:
        return figures.Latency(curve.label, curve.shown_ms)
    quantiles = latency.quantiles(curve.shape, curve.scale_ms, 500)
    times = np.linspace(quantiles[0], quantiles[-1], 100)
    # Below a shape of 1 the density has no peak, and would flatten everything else.
    ceiling = 4 * latency.density(np.median(quantiles), curve.shape, curve.scale_ms)
    density = np.minimum(latency.density(times, curve.shape, curve.scale_ms), ceiling)
    return figures.Latency(curve.label, curve.shown_ms, times, density)


def _ratings(question: QuestionResults) -> Iterator[Figure]:
    name, rated = spoken(question.name), question.rated
    by_item = not question.factors and 1 < len(question.item_conditions) <= MOST_ITEMS
    x_label = "Item" if by_item else ", ".join(map(spoken, question.factors)).capitalize()
    if rated or question.models:
        yield Figure(
            f"means-{question.name}",
            f"{question.contents} for the {name} question",
            "Bars are means, with 95% confidence intervals. Each small point is a participant."
            if rated
            else "The scores will appear beside them.",
            figures.means(
                question.by_item if by_item else question.results,
                x_label=x_label,
                connect=len(question.factors) == 1,
            ),
        )
    if any(row["n"] for row in question.fits):
        notes = {row["model"]: _fit_note(row["r"], row["rmse"]) for row in question.fits}
        yield Figure(
            f"fits-{question.name}",
            f"Mean scores for the {name} question against each model's predictions",
            f"Each point is {_point(question)}, with its 95% confidence interval. "
            "A perfect model would put them all on the dashed line.",
            figures.fits(question.fitted, notes),
        )
    if rated and question.has_published:
        yield Figure(
            f"published-{question.name}",
            f"Published means for the {name} question beside those of this study",
            "Lines are 95% confidence intervals. The published ones assume equally large conditions.",
            figures.published(question.predicted, x_label=x_label),
        )


def _point(question: QuestionResults) -> str:
    return (
        ("an item in a condition" if question.factors else "an item")
        if question.is_by_item
        else "a condition"
    )


def _choices(choices: Sequence[ChoiceResults]) -> Iterator[Figure]:
    for choice in choices:
        few_items = not choice.factors and 0 < len(choice.by_item) <= MOST_ITEMS
        tallies = choice.by_item if few_items else choice.by_condition
        if 0 < len(tallies) <= 2 * MOST_ITEMS:
            yield Figure(
                f"choices-{choice.name}",
                f"Choices for the {spoken(choice.name)} question",
                "Each bar is the share of answers with that option.",
                figures.choices(
                    {name: tally.shares for name, tally in tallies.items()}, [*map(spoken, choice.options)]
                ),
            )


def _fit_note(r: float, rmse: float) -> str:
    parts = {"r": r, "RMSE": rmse}
    return ", ".join(
        f"{name} = {apa.number(value, 3, bounded=True)}"
        for name, value in parts.items()
        if not math.isnan(value)
    )
