"""Descriptive statistics."""

from typing import Literal

from causelab.study.analyses.base import Analysis


class Descriptives(Analysis):
    """Mean, SD, median and 95% interval per condition. The report gives these for every rating."""

    type: Literal["descriptives"]
