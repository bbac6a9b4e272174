"""Columns that an exported table of ratings can have, and that scoring then heeds."""

from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from causelab.analysis.models.checks import Floats

Values = TypeVar("Values", float, "Floats")

WITHIN_CONDITION = "within_condition"
"""The within-participant part of a condition."""
ENDS = ("prediction_at_0", "prediction_at_1")
"""The predictions that stand for the scores 0 and 1, where those are not 0 and 1."""


def as_score(prediction: Values, at_0: Values | float, at_1: Values | float) -> Values:
    """A prediction on the scale of scores, given those that stand for the scores 0 and 1."""
    return (prediction - at_0) / (at_1 - at_0)
