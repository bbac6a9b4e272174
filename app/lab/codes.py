"""Completion codes. They belong to the study, so they outlast every edit and never reach an export."""

import secrets

ENDINGS = {
    "completed": "Completed",
    "no_consent": "Did not consent",
    "wrong_device": "Unsuitable device",
    "failed_comprehension": "Failed the comprehension check",
    "failed_attention": "Failed attention checks",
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


def code_for(codes: dict[str, str], ending: str) -> str | None:
    return codes.get(_CODE_OF.get(ending, ending))
