"""Store a batch of events, and move the run on."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson
from sqlalchemy import Connection

from causelab.errors import NotFoundError, UserError
from causelab.lab import Lab
from causelab.runs import allocation, review
from causelab.runs.events import NOTES, Event, EventError, refusal
from causelab.spec import Json
from causelab.store import events as event_log
from causelab.store import runs
from causelab.store.database import UnavailableError
from causelab.store.events import StoredEvent
from causelab.store.runs import Run, Status
from causelab.study.design import Design
from causelab.study.steps.base import Marked

LONG_GAP_SECONDS = 300
TOO_FAST_SHARE = 1 / 3
SPARE_EVENTS = 1000
"""Events that a run may have beyond five a step. First answers are always taken."""
MOST_BYTES_A_RUN = 1_000_000
NOTE_FLAGS = {"load": "loads", "interrupt": "interruptions", "blur": "focus_losses", "paste": "pastes"}


Save = tuple[str, Sequence[Event]]
"""A run's token, and a batch of its events."""


class Saved(NamedTuple):
    run: Run
    late: bool = False
    """Whether the batch answered questions that had been answered before."""


class _OverLimitError(EventError):
    """Unlike other refusals, this one comes after the run was changed."""


class _RepeatError(Exception):
    """An event that was taken for new is already stored."""


def record(lab: Lab, token: str, events: Sequence[Event]) -> Run:
    """Commit all the events or none. Sending an event again changes nothing. Raises EventError."""
    (outcome,) = record_together(lab, [(token, events)])
    if isinstance(outcome, Exception):
        raise outcome
    return outcome.run


def record_together(lab: Lab, saves: Sequence[Save]) -> list[Saved | Exception]:
    """`record` for several saves, which share one commit. Each has its own outcome: a run or an error."""
    # Repeats are rare, so the first attempt does not look for them, and is undone if it meets one.
    for expect_repeats in (False, True):
        try:
            with lab.db.write() as conn:
                return _record(lab, conn, saves, expect_repeats)
        except Exception as error:
            if isinstance(error, UnavailableError) or (expect_repeats and len(saves) == 1):
                return [error] * len(saves)
    # One of them undoes the transaction. It must not take the others with it.
    return [record_together(lab, [save])[0] for save in saves]


def _record(
    lab: Lab, conn: Connection, saves: Sequence[Save], expect_repeats: bool
) -> list[Saved | Exception]:
    found = runs.lock_with_keys(conn, (token for token, _ in saves))
    taken = event_log.names(conn, [run.id for run, _ in found.values()]) if expect_repeats else set()
    under_way = {token for token, (run, _) in found.items() if run.status == "active"}
    outcomes: list[Saved | Exception] = []
    new: dict[str, list[StoredEvent]] = {}
    for token, events in saves:
        try:
            if token not in found:
                raise NotFoundError("There is no run at this address.")
            run, keys = found[token]
            late = False
            if run.erased:
                pass
            elif any(event.kind == "withdraw" for event in events):
                review.withdraw(conn, run)
                new.pop(token, None)
            elif added := _Recording(run, lab.version(conn, run.version_id).design, keys, taken).add(events):
                new.setdefault(token, []).extend(added)
                late = any(_is_late(run, keys, event) for event in added)
            outcomes.append(Saved(run, late))
        except _OverLimitError:
            raise
        except UserError as refused:
            outcomes.append(refused)
    appended = [event for added in new.values() for event in added]
    if event_log.append(conn, *appended) < len(appended):
        raise _RepeatError
    for token in new:
        run, keys = found[token]
        if token in under_way and run.status == "completed" and not run.excluded:
            review.exclude_if_nothing_seen(conn, run, lab.version(conn, run.version_id).design, keys)
    runs.save(conn, *(found[token][0] for token in new))
    return outcomes


def _is_late(run: Run, keys: list[Json], event: StoredEvent) -> bool:
    step = event.step or 0
    return (
        event.kind == "answer"
        and not event.stands
        and run.answered[step] == "1"
        and "questions" in keys[step]
    )


def progress(run: Run) -> Json:
    """What the browser needs to know where it is."""
    return {"answered": run.answered, "tries": run.tries, "wrong": run.wrong}


class _Recording:
    """Moves a run on, in memory. `taken` holds the names of stored events, and gains those of new ones."""

    def __init__(self, run: Run, design: Design, keys: list[Json], taken: set[event_log.Name]) -> None:
        self.run, self.design, self.keys, self.taken = run, design, keys, taken
        self.now = time.time()

    def add(self, events: Sequence[Event]) -> list[StoredEvent]:
        """The events to store. If there are none, the run has not changed."""
        marks = [self._mark(index, event) for index, event in enumerate(events)]
        run, added = self.run, []
        for index, (event, marked) in enumerate(zip(events, marks, strict=True)):
            if (name := (run.id, event.load, event.seq)) not in self.taken:
                self.taken.add(name)
                added.append(self._append(index, event, marked))
        if added:
            if run.status == "active":
                allocation.renew_lease(run, self.design.study, self.now)
            run.seen_at = self.now
        return added

    def _mark(self, index: int, event: Event) -> Marked:
        try:
            if event.step is None and event.kind in ("answer", "interrupt"):
                raise ValueError(f"an {event.kind} needs its step")
            if event.step is not None and event.step >= len(self.keys):
                raise ValueError(f"step must be below {len(self.keys)}, the length of this run's plan")
            if event.step is None or event.kind != "answer":
                return Marked(NOTES[event.kind].model_validate(event.data).model_dump())
            key = self.keys[event.step]
            return self.design.study.steps[key["step"]].mark(key, event.data, self.design.paradigm)
        except ValueError as error:
            raise refusal(index, error) from None

    def _append(self, index: int, event: Event, marked: Marked) -> StoredEvent:
        run, step, data = self.run, event.step or 0, orjson.dumps(marked.data).decode()
        active = run.status == "active"
        due = active and event.kind == "answer" and run.answered[step] == "0"
        stands = due and not marked.wrong
        stored = StoredEvent(
            *(run.id, event.load, event.seq, run.event_count, event.kind, event.step),
            *(stands, event.at_ms, self.now, data),
        )
        run.event_count += 1
        run.event_bytes += len(data)
        too_many = run.event_count > 5 * len(self.keys) + SPARE_EVENTS
        if not due and (too_many or run.event_bytes > MOST_BYTES_A_RUN):
            raise _OverLimitError(f"Event {index}: this run has reached its limit of stored events.", index)
        if not active:
            return stored
        if self.now - run.seen_at > LONG_GAP_SECONDS:
            self._flag({"long_gaps": 1})
            run.seen_at = self.now
        if due:
            self._answer(step, marked)
        elif event.kind in NOTE_FLAGS:
            self._note(event.kind, step, marked.data)
        return stored

    def _note(self, kind: str, step: int, data: Json) -> None:
        self._flag({NOTE_FLAGS[kind]: 1})
        if data.get("automated"):
            self.run.flags["automated"] = 1
        if kind == "interrupt":
            self._count_try(step)

    def _answer(self, step: int, marked: Marked) -> None:
        run, study = self.run, self.design.study
        self._flag(marked.flags)
        run.wrong = marked.wrong or None
        if marked.wrong:
            if self._count_try(step) >= (study.steps[self.keys[step]["step"]].tries_allowed or 1):
                self._end("failed_comprehension")
            return
        run.answered = f"{run.answered[:step]}1{run.answered[step + 1 :]}"
        first_open = run.answered.find("0")
        run.last_step = self.keys[first_open]["step"] if first_open >= 0 else None
        limit = study.end_after_failed_attention
        if first_open < 0:
            self._flag(
                {"too_fast": int(self.now - run.started_at < (study.minutes or 0) * 60 * TOO_FAST_SHARE)}
            )
            run.excluded = run.excluded or review.broken_rule(study.exclude, run.flags)
            self._end("completed")
        elif limit and run.flags.get("failed_attention", 0) >= limit:
            self._end("failed_attention")

    def _count_try(self, step: int) -> int:
        self.run.tries[str(step)] = self.run.tries.get(str(step), 0) + 1
        return self.run.tries[str(step)]

    def _flag(self, counts: Mapping[str, int]) -> None:
        for name, count in counts.items():
            if count:
                self.run.flags[name] = self.run.flags.get(name, 0) + count

    def _end(self, status: Status) -> None:
        self.run.status, self.run.finished_at = status, self.now
