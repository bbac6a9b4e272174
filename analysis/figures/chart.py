"""The house style, and rendering that is safe in the threads of a web server."""

import io
import math
import textwrap
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from causelab.analysis import palette

WIDTH = 6.5  # inches: the text of an APA manuscript
FONT_SIZE = 8.5
MARK_HEIGHT = 0.22

STYLE: dict[Any, Any] = {
    "font.family": "sans-serif",
    "font.sans-serif": ["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"],
    "font.size": FONT_SIZE,
    "text.color": palette.INK,
    "text.parse_math": False,
    "text.usetex": False,
    "axes.edgecolor": palette.MUTED,
    "axes.labelcolor": palette.INK,
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "axes.titley": 1.0,
    "axes.axisbelow": True,
    "grid.color": "#ebe9e3",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.4,
    "xtick.color": palette.MUTED,
    "xtick.labelcolor": palette.INK,
    "xtick.major.width": 0.6,
    "ytick.color": palette.MUTED,
    "ytick.labelcolor": palette.INK,
    "ytick.major.width": 0.6,
    # Text stays text, which journals ask for and a drawing program can edit.
    "svg.fonttype": "none",
    "pdf.fonttype": 42,
    "svg.hashsalt": "causelab",
}

# Without dates, the same data gives the same bytes.
METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None},
    "png": {},
}

# Matplotlib keeps its settings in one dictionary per process.
_drawing = threading.Lock()


@dataclass
class Chart:
    """A figure that is drawn when it is first rendered.

    `mark`, such as "Simulated data", is printed inside the figure, so that it survives a download.
    """

    draw: Callable[[Figure], None]
    height: float
    width: float = WIDTH
    mark: str = ""
    _figure: Figure | None = field(default=None, init=False, repr=False)

    def render(self, format: str) -> bytes:
        """The figure as a file of `format`: svg, pdf or png (300 dots per inch)."""
        if format not in METADATA:
            raise ValueError(f"format must be one of {', '.join(METADATA)}, not {format!r}")
        file = io.BytesIO()
        with _drawing, matplotlib.rc_context(STYLE), warnings.catch_warnings():
            if format == "svg":  # The viewer's fonts draw the text.
                warnings.filterwarnings("ignore", "Glyph .* missing from font")
            self._figure = self._figure or self._draw()
            self._figure.savefig(file, format=format, dpi=300, metadata=METADATA[format])
        return file.getvalue()

    def _draw(self) -> Figure:
        height = self.height + (MARK_HEIGHT if self.mark else 0)
        layout = ConstrainedLayoutEngine(rect=(0, 0, 1, self.height / height), w_pad=0.07, h_pad=0.06)
        figure = Figure(figsize=(self.width, height), layout=layout)
        self.draw(figure)
        top = 1 - 0.06 / height
        figure.text(0.99, top, self.mark, ha="right", va="top", color=palette.VERMILION, weight="bold")
        # Lay out once, and not again for each format.
        layout.execute(figure)
        figure.set_layout_engine(None)
        return figure


def panels(figure: Figure, count: int, columns: int) -> list[Axes]:
    """Add `count` panels, row by row."""
    grid = figure.add_gridspec(math.ceil(count / columns), columns)
    return [figure.add_subplot(grid[i]) for i in range(count)]


def legend(figure: Figure, panel: Axes) -> None:
    """Name the labelled lines of `panel` below the figure."""
    lines = [line for line in panel.lines if not str(line.get_label()).startswith("_child")]
    labels = [str(line.get_label()) for line in lines]
    figure.legend(lines, labels, loc="outside lower center", ncols=len(lines) if len(lines) <= 5 else 3)


def wrap(text: str, inches: float, *, split_words: bool = False, most_lines: int = 5) -> str:
    """Break each line of `text` to about this width."""
    letters = max(int(inches * 72 / (0.55 * FONT_SIZE)), 2)
    wrapper = textwrap.TextWrapper(
        letters, break_long_words=split_words, max_lines=most_lines, placeholder="…"
    )
    return "\n".join(wrapper.fill(line) for line in text.splitlines())
