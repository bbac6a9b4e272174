"""Store batches of events, and move their runs on."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from causelab.errors import NotFoundError
from causelab.lab import Lab
from causelab.runs import review
from causelab.runs.events import Event, EventError
from causelab.runs.recording import Recording
from causelab.spec import Json
from causelab.store import events as event_log
from causelab.store import runs
from causelab.store.database import UnavailableError
from causelab.store.runs import Run

Save = tuple[str, Sequence[Event]]
"""A run's token, and a batch of its events."""


class Saved(NamedTuple):
    run: Run
    late: bool = False
    """Whether the batch answered questions that had been answered before."""


def record(lab: Lab, token: str, events: Sequence[Event]) -> Run:
    """Commit all the events or none. Sending an event again changes nothing. Raises EventError."""
    (outcome,) = record_together(lab, [(token, events)])
    if isinstance(outcome, Exception):
        raise outcome
    return outcome.run


def record_together(lab: Lab, saves: Sequence[Save]) -> list[Saved | Exception]:
    """`record` for several saves, which share one commit. Each has its own outcome."""
    try:
        with lab.db.write() as conn:
            group = _Group(lab, conn, saves)
            outcomes = [group.take(token, events) for token, events in saves]
            group.store()
    except Exception as error:
        if isinstance(error, UnavailableError) or len(saves) == 1:
            return [error] * len(saves)
        # An unforeseen fault in one save must not fail the others.
        return [record_together(lab, [save])[0] for save in saves]
    return outcomes


def progress(run: Run) -> Json:
    """What the browser needs to know where it is."""
    return {"answered": run.answered, "tries": run.tries, "wrong": run.wrong} | (
        {"decided": run.decided} if run.decided else {}
    )


class _Group:
    """The saves of one transaction. Their runs are locked and read at once, and written at once."""

    def __init__(self, lab: Lab, conn: Connection, saves: Sequence[Save]) -> None:
        self.lab, self.conn = lab, conn
        found = runs.lock_with_keys(conn, (token for token, _ in saves))
        self.runs = {token: run for token, (run, _) in found.items()}
        self.keys = {token: keys for token, (_, keys) in found.items()}
        self.under_way = {token for token, run in self.runs.items() if run.status == "active"}
        sent = [
            (self.runs[token].id, e.load, e.seq) for token, events in saves if token in found for e in events
        ]
        self.taken = event_log.taken(conn, sent)
        self.new: dict[str, list[event_log.StoredEvent]] = {}

    def take(self, token: str, events: Sequence[Event]) -> Saved | Exception:
        if not (run := self.runs.get(token)):
            return NotFoundError("There is no run at this address.")
        if not run.erased and any(event.kind == "withdraw" for event in events):
            review.withdraw(self.conn, run)
            self.new.pop(token, None)
        if run.erased:
            return Saved(run)
        recording = Recording(run, self.lab.version(self.conn, run.version_id).design, self.keys[token])
        try:
            added = recording.add(events, self.taken)
        except EventError as refused:
            return refused
        if added:
            self.runs[token] = recording.run
            self.taken.update(added)
            self.new.setdefault(token, []).extend(added.values())
        return Saved(recording.run, recording.late)

    def store(self) -> None:
        event_log.append(self.conn, *(event for added in self.new.values() for event in added))
        for token in self.new.keys() & self.under_way:
            run = self.runs[token]
            if run.status == "completed" and not run.excluded:
                design = self.lab.version(self.conn, run.version_id).design
                review.exclude_if_nothing_seen(self.conn, run, design, self.keys[token])
        runs.save(self.conn, *(self.runs[token] for token in self.new))
