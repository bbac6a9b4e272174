"""Choices by condition."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from causelab.analysis import palette
from causelab.analysis.figures.chart import WIDTH, Chart, panels, wrap


def choices(shares: Mapping[str, Sequence[float]], options: Sequence[str]) -> Chart:
    """A panel for each option, with a bar for each condition. `shares` has each condition's, from 0 to 1."""
    columns = len(options) if len(options) <= 5 else 4
    rows, y = -(-len(options) // columns), np.arange(len(shares))

    def draw(figure: Figure) -> None:
        for place, (option, panel) in enumerate(
            zip(options, panels(figure, len(options), columns), strict=True)
        ):
            values = [own[place] for own in shares.values()]
            bars = panel.barh(y, values, 0.66, color=palette.BLUE, linewidth=0)
            panel.bar_label(bars, [f"{value:.0%}" if value == value else "" for value in values], padding=3)
            panel.set(xlim=(0, 1.3), xticks=(0, 0.5, 1), ylim=(len(shares) - 0.4, -0.6))
            panel.spines["bottom"].set_bounds(0, 1)
            panel.xaxis.set_major_formatter(PercentFormatter(1))
            panel.set_yticks(
                y, [wrap(name, 1.6, most_lines=1) if place % columns == 0 else "" for name in shares]
            )
            panel.tick_params(axis="y", length=0)
            panel.set_title(wrap(option, (WIDTH - 1.6) / columns, split_words=True, most_lines=2))

    return Chart(draw, height=rows * (0.85 + 0.26 * len(shares)))
