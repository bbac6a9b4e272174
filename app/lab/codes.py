"""Completion codes. They belong to the study, so they outlast every edit and never reach an export."""

import secrets

from causelab.study.schema import Study
from causelab.study.steps.screen_out import ScreenOut

ENDINGS = {
    "completed": "Completed",
    "no_consent": "Did not consent",
    "wrong_device": "Unsuitable device",
    "failed_comprehension": "Failed the comprehension check",
    "failed_attention": "Failed attention checks",
    "screened_out": "Screened out",
    "withdrawn": "Withdrew",
    "unavailable": "Study full, paused, closed or already taken",
}
_CODE_OF = dict.fromkeys(
    ("full", "paused", "closed", "already_took_part", "other_browser", "related_study"), "unavailable"
)
# No letter that reads like a digit, and a letter first, so that spreadsheets leave codes alone.
_CHARACTERS = "ABCDFGHJKLMNPQRTUVWXY346789"


def new_codes() -> dict[str, str]:
    return {ending: "C" + "".join(secrets.choice(_CHARACTERS) for _ in range(7)) for ending in ENDINGS}


def endings_of(study: Study) -> dict[str, str]:
    """Those that the study can have."""
    screens = any(isinstance(step, ScreenOut) for step in study.steps.values())
    return {ending: label for ending, label in ENDINGS.items() if screens or ending != "screened_out"}


def code_for(codes: dict[str, str], ending: str) -> str | None:
    return codes.get(_CODE_OF.get(ending, ending))
