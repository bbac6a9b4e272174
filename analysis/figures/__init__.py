"""Figures for a paper, from plain data. Each function returns a `Chart`, which renders as SVG, PDF or PNG.

>>> from causelab.analysis.inference import ConditionScores
>>> chart = means([ConditionScores("weak", [0.2, 0.4]), ConditionScores("strong", [0.7, 0.9])])
>>> chart.render("pdf")[:4]
b'%PDF'
"""

from causelab.analysis.figures.chart import Chart
from causelab.analysis.figures.choices import choices
from causelab.analysis.figures.latencies import Latency, latencies
from causelab.analysis.figures.ratings import fits, means, published

__all__ = ["Chart", "Latency", "choices", "fits", "latencies", "means", "published"]
