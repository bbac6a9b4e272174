"""What a batch of events does to a run, worked out in memory."""

import time
from collections.abc import Container, Mapping, Sequence
from copy import copy

import orjson

from causelab.runs import allocation, review
from causelab.runs.events import NOTES, Event, EventError, refusal
from causelab.spec import Json
from causelab.store.events import Name, StoredEvent
from causelab.store.runs import Run, Status
from causelab.study.course import DONE, OPEN, Course
from causelab.study.design import Design
from causelab.study.steps.base import Marked

LONG_GAP_SECONDS = 300
TOO_FAST_SHARE = 1 / 3
SPARE_EVENTS = 1000
"""Events that a run may have beyond five a step. First answers are always taken."""
MOST_BYTES_A_RUN = 1_000_000
NOTE_FLAGS = {"load": "loads", "interrupt": "interruptions", "blur": "focus_losses", "paste": "pastes"}


class Recording:
    """Moves on a copy of the run, so that a batch that is refused half-way changes nothing."""

    def __init__(self, run: Run, design: Design, keys: Sequence[Json]) -> None:
        self.run, self.design, self.keys = copy(run), design, keys
        self.run.tries, self.run.flags = dict(run.tries), dict(run.flags)
        self.now = time.time()
        self.late = False
        """Whether the batch answered questions that had been answered before."""

    def add(self, events: Sequence[Event], taken: Container[Name]) -> dict[Name, StoredEvent]:
        """The events to store: those whose names are not `taken`. Raises EventError."""
        run, added = self.run, {}
        for index, event in enumerate(events):
            marked, name = self._mark(index, event), (run.id, event.load, event.seq)
            if name not in taken and name not in added:
                added[name] = self._append(index, event, marked)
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
            key = self._course().key(event.step)
            return self.design.study.steps[key["step"]].mark(key, event.data, self.design.paradigm)
        except ValueError as error:
            raise refusal(index, error) from None

    def _course(self) -> Course:
        return Course(self.design.study.steps, self.keys, self.run.answered, self.run.decided)

    def _is_early(self, step: int) -> bool:
        """Whether its branch is undecided. Only a preview may jump ahead."""
        return bool(self.design.skippable) and self.run.mode != "preview" and self._course().waits(step)

    def _append(self, index: int, event: Event, marked: Marked) -> StoredEvent:
        run, step, data = self.run, event.step or 0, orjson.dumps(marked.data).decode()
        active = run.status == "active"
        due = active and event.kind == "answer" and run.answered[step] == OPEN and not self._is_early(step)
        self.late |= event.kind == "answer" and run.answered[step] == DONE and "questions" in self.keys[step]
        stands = due and not marked.wrong
        stored = StoredEvent(
            *(run.id, event.load, event.seq, run.event_count, event.kind, event.step),
            *(stands, event.at_ms, self.now, data),
        )
        run.event_count += 1
        run.event_bytes += len(data)
        too_many = run.event_count > 5 * len(self.keys) + SPARE_EVENTS
        if not due and (too_many or run.event_bytes > MOST_BYTES_A_RUN):
            raise EventError(f"Event {index}: this run has reached its limit of stored events.", index)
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
        course = self._course()
        course.take(step, marked.data)
        course.forget_feedback()
        run.answered, run.decided = course.answered, course.decided
        if study.bonus:
            earned = round(100 * study.bonus.each) * len(study.rewarded.intersection(marked.right))
            run.bonus = min(run.bonus + earned, round(100 * study.bonus.most))
        first_open = run.answered.find(OPEN)
        following = self.keys[first_open] if first_open >= 0 else {}
        run.last_step = following.get("step")
        limit = study.end_after_failed_attention
        if first_open < 0:
            self._flag(
                {"too_fast": int(self.now - run.started_at < (study.minutes or 0) * 60 * TOO_FAST_SHARE)}
            )
            run.excluded = run.excluded or review.broken_rule(study.exclude, run.flags)
            self._end("completed")
        elif limit and run.flags.get("failed_attention", 0) >= limit:
            self._end("failed_attention")
        elif "ends" in following:
            self._end("screened_out")

    def _count_try(self, step: int) -> int:
        self.run.tries[str(step)] = self.run.tries.get(str(step), 0) + 1
        return self.run.tries[str(step)]

    def _flag(self, counts: Mapping[str, int]) -> None:
        for name, count in counts.items():
            if count:
                self.run.flags[name] = self.run.flags.get(name, 0) + count

    def _end(self, status: Status) -> None:
        self.run.status, self.run.finished_at = status, self.now
