"""What Prolific should do with each ending's code."""

from collections.abc import Collection
from typing import NamedTuple

from causelab.spec import Json


class Handling(NamedTuple):
    code_type: str
    return_reason: str = ""
    """What the person is told. Without one, the submission waits for review."""

    @property
    def action(self) -> str:
        """As Prolific's form words it."""
        return "Request a return" if self.return_reason else "Manually review"


HANDLING = {
    "completed": Handling("COMPLETED"),
    "no_consent": Handling("NO_CONSENT", "You chose not to take part."),
    "wrong_device": Handling("INCOMPATIBLE_DEVICE", "Your device cannot show this study."),
    "failed_comprehension": Handling("FAILED_COMPREHENSION", "You did not pass the comprehension check."),
    "failed_attention": Handling("FAILED_ATTENTION_CHECK"),
    "screened_out": Handling("SCREENED_OUT"),
    "withdrawn": Handling("WITHDRAWN", "You withdrew from the study."),
    "unavailable": Handling("UNAVAILABLE", "The study could not take you."),
}


def completion_codes(codes: dict[str, str], endings: Collection[str]) -> list[Json]:
    """As Prolific's API takes them."""
    return [
        {"code": codes[ending], "code_type": handling.code_type, "actions": [_action(handling)]}
        for ending, handling in HANDLING.items()
        if ending in endings
    ]


def _action(handling: Handling) -> Json:
    if handling.return_reason:
        return {"action": "REQUEST_RETURN", "return_reason": handling.return_reason}
    return {"action": "MANUALLY_REVIEW"}


def ending_of(codes: dict[str, str], code: str) -> str | None:
    return next((ending for ending, own in codes.items() if own == code), None)
