"""Scores by condition: beside the models' predictions, against them, and beside published means."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from causelab.analysis import palette
from causelab.analysis.figures.chart import WIDTH, Chart, legend, panels, wrap
from causelab.analysis.inference import ConditionScores, Summary

SHAPES = ("o", "s", "^", "D", "v", "P", "X")
# Beyond this many, individual points become one embedded bitmap and the file stays small.
MOST_VECTOR_POINTS = 1500


def means(conditions: Sequence[ConditionScores], *, x_label: str = "", connect: bool = True) -> Chart:
    """The models' predictions in one panel; means, 95% intervals and individual scores in the other.

    `connect` joins a model's predictions by a line, which suits the levels of one factor.
    """
    models = _models(conditions)
    x = np.arange(len(conditions))
    rated = any(condition.summary.n for condition in conditions)
    both, many = bool(models) and rated, len(conditions) > 5
    columns = 2 if both and not many else 1
    width = WIDTH if both or many or len(models) > 2 else WIDTH * 0.6

    def draw(figure: Figure) -> None:
        axes = panels(figure, 2 if both else 1, columns)
        for panel in axes:
            _score_axis(panel, conditions)
            _condition_axis(panel, conditions, width / columns)
            panel.set(xlabel=x_label, ylabel="Score")
            panel.label_outer()
        offsets = (np.arange(len(models)) - (len(models) - 1) / 2) * min(
            0.08 if connect else 0.16, 0.72 / max(len(models), 1)
        )
        for i, (model, offset) in enumerate(zip(models, offsets, strict=True)):
            y = _predictions(conditions, model)
            faint: dict[str, Any] = {"color": _marker(i)["color"], "linewidth": 0.9, "alpha": 0.45}
            if connect:
                axes[0].plot(x + offset, y, **faint)
            else:
                axes[0].vlines(x + offset, 0, y, **faint)
            axes[0].plot(x + offset, y, label=model, **_marker(i))
        people = axes[-1]
        people.bar(x, [c.summary.mean for c in conditions], 0.7, color="#e9e6de", linewidth=0)
        _individuals(people, conditions, x, spread=0.26)
        _intervals(people, x, [c.summary for c in conditions], **_marker(0) | {"color": palette.INK})
        if both:
            people.set_title("Participants")
        if models:
            axes[0].set_title("Predictions")
            legend(figure, axes[0])

    return Chart(draw, height=5.2 if both and many else 3.2, width=width)


def fits(conditions: Sequence[ConditionScores], notes: Mapping[str, str] | None = None) -> Chart:
    """A panel per model: the condition means, with 95% intervals, against its predictions.

    `notes` gives a line of text for a model's panel, such as its fit.
    """
    models = _models(conditions)
    if not models:
        raise ValueError("conditions must have the predictions of at least one model")
    columns = 2 if len(models) == 4 else min(len(models), 3)
    side = 2.05 if columns == 3 else 2.45

    def draw(figure: Figure) -> None:
        axes = panels(figure, len(models), columns)
        for i, (model, panel) in enumerate(zip(models, axes, strict=True)):
            limits = _score_axis(panel, conditions)
            panel.plot(limits, limits, color=palette.MUTED, linewidth=0.6, linestyle=(0, (4, 3)))
            panel.set(xlim=limits, xticks=panel.get_yticks()[::2], xlabel="Prediction")
            panel.set_ylabel("" if i % columns else "Mean score")
            panel.tick_params(labelleft=i % columns == 0)
            _intervals(panel, _predictions(conditions, model), [c.summary for c in conditions], **_marker(i))
            panel.set_title(model, pad=17 if notes else 6)
            panel.text(0, 1.03, (notes or {}).get(model, ""), transform=panel.transAxes, color=palette.MUTED)

    return Chart(draw, height=(side + 0.3) * math.ceil(len(models) / columns), width=columns * side + 0.35)


def published(conditions: Sequence[ConditionScores], *, x_label: str = "") -> Chart:
    """Each condition's published mean beside the mean of its scores, both with 95% intervals if known."""
    x = np.arange(len(conditions))
    width = min(WIDTH, 2.2 + 0.6 * len(conditions))

    def draw(figure: Figure) -> None:
        [panel] = panels(figure, 1, 1)
        _score_axis(panel, conditions)
        _condition_axis(panel, conditions, width)
        panel.set(xlabel=x_label, ylabel="Mean score")
        theirs = [c.published or Summary(0) for c in conditions]
        hollow = {"color": palette.MUTED, "markerfacecolor": "white", "markeredgecolor": palette.MUTED}
        _intervals(panel, x - 0.13, theirs, label="Published", **_marker(1) | hollow)
        _intervals(panel, x + 0.13, [c.summary for c in conditions], label="This study", **_marker(0))
        legend(figure, panel)

    return Chart(draw, height=3.1, width=width)


def _models(conditions: Sequence[ConditionScores]) -> list[str]:
    return list(dict.fromkeys(model for condition in conditions for model in condition.predictions))


def _predictions(conditions: Sequence[ConditionScores], model: str) -> list[float]:
    return [condition.predictions.get(model, math.nan) for condition in conditions]


def _marker(index: int) -> dict[str, Any]:
    """A colour and a shape, so that series stay apart in greyscale."""
    colour = palette.ACCENTS[index % len(palette.ACCENTS)]
    return {
        "color": colour,
        "marker": SHAPES[index % len(SHAPES)],
        "markersize": 4.5,
        "markeredgewidth": 0.8,
        "linestyle": "none",
        "zorder": 3,
    }


def _score_axis(panel: Axes, conditions: Sequence[ConditionScores]) -> tuple[float, float]:
    """Show 0 to 1, and any prediction beyond."""
    values = [0, 1, *(v for c in conditions for v in c.predictions.values() if math.isfinite(v))]
    low, high = math.floor(round(min(values), 6)), math.ceil(round(max(values), 6))
    limits = low - 0.04 * (high - low), high + 0.04 * (high - low)
    panel.set(yticks=np.linspace(low, high, 5), ylim=limits)
    panel.grid(axis="y")
    return limits


def _condition_axis(panel: Axes, conditions: Sequence[ConditionScores], inches: float) -> None:
    """Label the conditions upright if their words fit, and slanted if not."""
    room = (inches - 0.6) / max(len(conditions), 1)
    names = [condition.label.replace(", ", "\n") for condition in conditions]
    labels = [wrap(name, room) for name in names]
    slant: dict[str, Any] = {}
    if labels != [wrap(name, room, split_words=True) for name in names]:
        labels = [wrap(condition.label, 2.1, most_lines=1) for condition in conditions]
        slant = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
    panel.set_xticks(range(len(conditions)), labels, **slant)
    panel.set_xlim(-0.6, len(conditions) - 0.4)
    panel.tick_params(axis="x", length=0, pad=5)


def _intervals(panel: Axes, x: ArrayLike, summaries: Sequence[Summary], **marker: Any) -> None:
    low, high = np.reshape([summary.interval for summary in summaries], (-1, 2)).T
    panel.vlines(x, low, high, color=marker["color"], linewidth=1.1, zorder=2.5)
    panel.plot(x, [summary.mean for summary in summaries], **marker)


def _individuals(panel: Axes, conditions: Sequence[ConditionScores], x: ArrayLike, spread: float) -> None:
    scores = [np.asarray(condition.scores, dtype=float) for condition in conditions]
    sizes = [len(some) for some in scores]
    jitter = np.random.default_rng(0).uniform(-spread, spread, sum(sizes))
    panel.plot(
        np.repeat(x, sizes) + jitter,
        np.concatenate([[], *scores]),
        "o",
        color=palette.BLUE,
        markersize=2.8 if len(conditions) < 10 else 2.2,
        markeredgewidth=0,
        alpha=float(np.clip(2.5 / math.sqrt(max([1, *sizes])), 0.04, 0.55)),
        rasterized=sum(sizes) > MOST_VECTOR_POINTS,
    )
