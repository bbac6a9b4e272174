"""Statistical tests for factorial designs, between participants, within them, or both.

A `Layout` says which row belongs to whom and to which cell. Each test takes a layout and the rows'
scores. Scores may have leading axes, such as one per simulated experiment; the results then have them too.

>>> rows = {"participant": range(6), "dose": ["low"] * 3 + ["high"] * 3}
>>> layout = Layout.of(rows, {"dose": ["low", "high"]})
>>> [test] = anova(layout, [0.2, 0.3, 0.4, 0.6, 0.7, 0.9])
>>> apa.text(apa.terms(test))
'F(1, 4) = 16.90, p = .015, ηp² = .81'
"""

from causelab.analysis.inference import apa
from causelab.analysis.inference.anova import anova
from causelab.analysis.inference.contrasts import contrast, trends
from causelab.analysis.inference.counterbalancing import counterbalancing, holm
from causelab.analysis.inference.counts import CountTest, independence
from causelab.analysis.inference.descriptives import ConditionScores, Summary, describe
from causelab.analysis.inference.layout import Columns, Layout, Level, UntestableError
from causelab.analysis.inference.outcomes import FTest, TTest

__all__ = [
    "Columns",
    "ConditionScores",
    "CountTest",
    "FTest",
    "Layout",
    "Level",
    "Summary",
    "TTest",
    "UntestableError",
    "anova",
    "apa",
    "contrast",
    "counterbalancing",
    "describe",
    "holm",
    "independence",
    "trends",
]
