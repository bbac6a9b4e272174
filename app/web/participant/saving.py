"""From the bodies of saves to their replies. It needs no request, so the server can call it without Flask."""

import logging
import re
from collections.abc import Sequence

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.runs import events
from causelab.runs.record import Save, progress, record_together
from causelab.spec import Json
from causelab.store.runs import Run
from causelab.web.participant import notices

TOKEN = re.compile(r"[\w-]{32}", re.ASCII)
ADDRESS = re.compile(rf"/r/(?P<token>{TOKEN.pattern})/events", re.ASCII)

Reply = tuple[int, Json]
"""A status and its JSON."""

log = logging.getLogger(__name__)


def save_all(lab: Lab, requests: Sequence[tuple[str, bytes]]) -> list[Reply]:
    """A reply to each token and body. A 200 means that all its events are on disk. Never raises."""
    replies: dict[int, Reply] = {}
    saves: dict[int, Save] = {}
    for place, (token, body) in enumerate(requests):
        try:
            saves[place] = token, events.parse(body)
        except Exception as error:
            replies[place] = _refusal(error)
    outcomes = record_together(lab, list(saves.values())) if saves else []
    for place, outcome in zip(saves, outcomes, strict=True):
        replies[place] = _refusal(outcome) if isinstance(outcome, Exception) else _state(lab, *outcome)
    return [replies[place] for place in range(len(requests))]


def _state(lab: Lab, run: Run, late: bool) -> Reply:
    state = progress(run) | ({"late": True} if late else {})
    if run.status == "active" and not run.erased:
        return 200, state | {"ending": None}
    try:
        with lab.db.read() as conn:
            return 200, state | {"ending": notices.run_ending(lab, conn, run)}
    except Exception as error:
        return _refusal(error)


def _refusal(error: Exception) -> Reply:
    if isinstance(error, UserError):
        return error.status, {"error": str(error), "index": getattr(error, "index", None)}
    log.error("A save failed.", exc_info=error)
    return 500, {"error": "The server could not save this. Try again in a moment.", "index": None}
