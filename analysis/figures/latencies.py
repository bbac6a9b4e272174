"""The causes' latency distributions, with the delays that participants were shown."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from causelab.analysis import palette
from causelab.analysis.figures.chart import WIDTH, Chart, legend, panels, wrap


@dataclass(frozen=True)
class Latency:
    """One cause's delays in milliseconds: those `shown`, and their `density` at `times` unless fixed."""

    label: str
    shown: ArrayLike
    times: ArrayLike = ()
    density: ArrayLike = ()


def latencies(conditions: Mapping[str, Sequence[Latency]], *, x_label: str = "Latency (ms)") -> Chart:
    """A panel per condition: each cause's density, and below it a tick for each delay shown."""
    if not conditions:
        raise ValueError("conditions must not be empty")
    columns = 2 if len(conditions) == 4 else min(len(conditions), 4 if len(conditions) > 6 else 3)
    width = min(WIDTH, 3.6 * columns)
    every = [cause for causes in conditions.values() for cause in causes]
    peak = max(np.max(cause.density, initial=0) for cause in every)
    end = max(np.max(np.append(cause.times, np.multiply(cause.shown, 1.05)), initial=1) for cause in every)
    lanes = max(len(causes) for causes in conditions.values())
    lane = 0.14 * peak or 1.0

    def draw(figure: Figure) -> None:
        axes = panels(figure, len(conditions), columns)
        for n, (panel, (title, causes)) in enumerate(zip(axes, conditions.items(), strict=True)):
            for i, cause in enumerate(causes):
                colour = palette.ACCENTS[i % len(palette.ACCENTS)]
                style = ("-", "--", ":", "-.")[i % 4]
                panel.fill_between(cause.times, cause.density, color=colour, alpha=0.13, linewidth=0)
                panel.plot(cause.times, cause.density, style, color=colour, linewidth=1.2, label=cause.label)
                top = -lane * (i + 0.3)
                panel.vlines(cause.shown, top - 0.7 * lane, top, color=colour, linewidth=0.7 if peak else 2)
            panel.set(xlim=(0, 1.04 * end), ylim=(-lane * (lanes + 0.35), 1.05 * peak), yticks=[])
            panel.set_xlabel(x_label if n + columns >= len(axes) else "")
            panel.set_ylabel("Density" if peak and n % columns == 0 else "")
            panel.locator_params(axis="x", nbins=3 if columns > 2 else 5)
            panel.spines["left"].set_visible(False)
            panel.set_title(wrap(title, width / columns - 0.3))
        legend(figure, axes[0])

    rows = math.ceil(len(conditions) / columns)
    return Chart(draw, height=rows * (1.45 if peak else 1.0) + 0.5, width=width)
