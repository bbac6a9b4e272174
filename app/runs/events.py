"""What a browser may report. The same declarations validate events and describe them in the codebook."""

import json
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from causelab.errors import UserError
from causelab.spec import Reported

MOST_BYTES = 256 * 1024
MOST_EVENTS = 200
TOO_LARGE = f"A request may have at most {MOST_BYTES // 1024} kB."


class EventError(UserError):
    """A batch is refused whole. `index` names the event at fault, if one is."""

    def __init__(self, message: str, index: int | None = None, status: int = 422) -> None:
        super().__init__(message)
        self.index, self.status = index, status


class Load(Reported):
    """The page was loaded."""

    automated: bool
    """Whether the browser says that a program drives it."""
    storage: bool
    """Whether the browser lets the page keep unsent events."""
    touch: bool
    """Whether the device has a touch screen."""


class Interrupt(Reported):
    """A trial was cut off before its outcome, or a clip failed."""

    reason: Literal["hidden", "reload", "stall", "unplayable"]
    """What cut it off."""


class Blur(Reported):
    """The window lost focus."""


class Paste(Reported):
    """Text was pasted into an answer."""

    characters: Annotated[int, Field(ge=0, le=10**9)]
    """How much."""


class Withdraw(Reported):
    """The person withdrew. This erases the run's events, so it is never among them."""


NOTES: dict[str, type[Reported]] = {
    "load": Load,
    "interrupt": Interrupt,
    "blur": Blur,
    "paste": Paste,
    "withdraw": Withdraw,
}
"""The data of every kind but `answer`, whose data its step declares."""


class Event(Reported):
    load: Annotated[int, Field(ge=1, le=2**53)]
    """A random number that names the page load."""
    seq: Annotated[int, Field(ge=0, le=10**9)]
    """The event's number within that load, from 0."""
    kind: Literal["answer", "load", "interrupt", "blur", "paste", "withdraw"]
    """What happened."""
    step: Annotated[int, Field(ge=0)] | None = None
    """The step of the plan, from 0."""
    at_ms: Annotated[float, Field(ge=0, le=1e13)]
    """When, by the browser's clock, counted from the page load."""
    data: dict[str, Any]
    """The details, as JSON."""


def parse(body: bytes) -> list[Event]:
    """A request's events, checked as far as is possible without the plan. Raises EventError."""
    if len(body) > MOST_BYTES:
        raise EventError(TOO_LARGE, status=413)
    try:
        # Unlike the faster parsers, this one reads half a surrogate pair, which a browser can send.
        batch = json.loads(body)
    except (ValueError, RecursionError):
        raise EventError("The request is not valid JSON.", status=400) from None
    if not (isinstance(batch, dict) and batch.keys() == {"events"} and isinstance(batch["events"], list)):
        raise EventError(
            'The request must be an object with one key, "events", that holds a list.', status=400
        )
    if len(batch["events"]) > MOST_EVENTS:
        raise EventError(f"A request may have at most {MOST_EVENTS} events.", status=413)
    events = []
    for index, raw in enumerate(batch["events"]):
        try:
            events.append(Event.model_validate(raw))
        except ValidationError as error:
            raise refusal(index, error) from None
    return events


def refusal(index: int, error: ValueError) -> EventError:
    cause = str(error)
    if isinstance(error, ValidationError):
        first = error.errors(include_input=False)[0]
        cause = ": ".join(filter(None, [".".join(map(str, first["loc"]))[:80], first["msg"]]))
    return EventError(f"Event {index}: {cause}.".encode(errors="replace").decode(), index)
