"""One run, told in order."""

from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from causelab.spec import Json
from causelab.store.events import StoredEvent
from causelab.store.runs import Run
from causelab.study.design import Design

NOTES = {
    "load": "Loaded the page",
    "interrupt": "Trial interrupted",
    "blur": "Left the window",
    "paste": "Pasted text",
}


@dataclass(frozen=True)
class Moment:
    seconds: float
    """From consent until the server had it."""
    step: str
    what: str
    details: Json
    usual: bool
    """False for anything but the first page load and answers that stand."""


def timeline(design: Design, run: Run, keys: Sequence[Json], events: Sequence[StoredEvent]) -> list[Moment]:
    moments: list[Moment] = []
    answered = set()
    for event in events:
        key, details = {} if event.step is None else keys[event.step], orjson.loads(event.data)
        if event.kind == "answer":
            details = design.study.steps[key["step"]].readable(key, details)
        details |= details.pop("answers", {})
        if event.kind != "answer":
            what = NOTES.get(event.kind, event.kind)
        elif event.stands:
            what = f"Trial {key['trial']}" if "trial" in key else "Went on"
            details = {"planned_ms": key.get("planned_ms")} | details
            answered.add(event.step)
        else:
            what = "Answered again; kept aside" if event.step in answered else "Answer not accepted"
        usual = event.stands or (event.kind == "load" and not moments)
        known = {name: value for name, value in details.items() if value is not None}
        moments.append(Moment(event.received_at - run.started_at, key.get("step", ""), what, known, usual))
    return moments
