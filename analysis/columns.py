"""Columns that an exported table of ratings can have, and that scoring then heeds."""

WITHIN_CONDITION = "within_condition"
"""The within-participant part of a condition."""
ENDS = ("prediction_at_0", "prediction_at_1")
"""The predictions that stand for the scores 0 and 1, where those are not 0 and 1."""
