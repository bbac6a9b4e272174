"""Prolific's names for how a study or a submission stands. Any other name is kept, and acted on by nobody."""

import re

DRAFT, RUNNING, PAUSED = "UNPUBLISHED", "ACTIVE", "PAUSED"
FULL = "AWAITING REVIEW"
"""A study whose places are all taken. One that was stopped can have this status too."""
FINISHED = (FULL, "COMPLETED")

UNDER_WAY = ("RESERVED", "ACTIVE")
TIMED_OUT, AWAITING, RETURNED, REJECTED = "TIMED OUT", "AWAITING REVIEW", "RETURNED", "REJECTED"
APPROVED = "APPROVED"
PAID = ("SCREENED OUT", "PARTIALLY APPROVED", APPROVED)
IN_ORDER = (*UNDER_WAY, TIMED_OUT, AWAITING, RETURNED, REJECTED, *PAID)
"""A submission's statuses, each after those that it can follow."""
HOLD_A_PLACE = (*UNDER_WAY, AWAITING, "PARTIALLY APPROVED", APPROVED)


def tidy(status: str) -> str:
    """Prolific writes a space, a hyphen or an underscore between words, depending on where."""
    return " ".join(re.findall(r"[^\W_]+", status.upper()))[:40] or "UNKNOWN"
