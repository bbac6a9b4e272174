"""The pool of processes, and the jobs that requests are waiting for. One thread of one process runs it."""

import os
import pickle
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from multiprocessing import connection
from multiprocessing.connection import Connection

from causelab.errors import UserError
from causelab.jobs import Status
from causelab.jobs.client import BusyError, Order
from causelab.jobs.slot import Slot
from causelab.jobs.turns import Claim, Turns
from causelab.scratch import scratch_folder

MOST_WAITING, MOST_WAITING_A_USER = 48, 16
"""Each waiting request holds one of its worker's threads."""
GRACE_SECONDS = 1
"""How long a job runs on with nobody waiting. It may be nearly done, or its page may be being reloaded."""
IDLE_SECONDS = 600
STOPPED = "The process that was doing this has stopped, perhaps for lack of memory. Try again."


@dataclass(eq=False)
class _Task:
    order: Order
    waiters: dict[Connection, str] = field(default_factory=dict)
    """Each one's user."""
    claim: Claim | None = None
    slot: Slot | None = None
    future: Future[bytes] | None = None
    stopped: bool = False
    answered: bool = False
    wanted_at: float = 0
    files: ExitStack = field(default_factory=ExitStack)


class Office:
    def __init__(self, door: socket.socket, processes: int, new_slot: Callable[[], Slot]) -> None:
        self._door, self._new_slot, self._turns = door, new_slot, Turns(processes)
        self._tasks: list[_Task] = []
        self._callers: list[Connection] = []
        self._idle: list[Slot] = []
        self._woken, self._bell = socket.socketpair()

    @property
    def is_awaited(self) -> bool:
        return bool(self._callers) or any(task.waiters for task in self._tasks)

    def attend(self, seconds: float) -> None:
        """Wait at most this long for something to happen, and deal with it."""
        waiting = {waiter: task for task in self._tasks for waiter in task.waiters}
        for ready in connection.wait([self._door, self._woken, *self._callers, *waiting], seconds):
            if ready is self._door:
                self._admit()
            elif not isinstance(ready, Connection):
                self._woken.recv(4096)
            elif ready in waiting:
                # A waiter sends nothing more, so it has hung up.
                del waiting[ready].waiters[ready]
                ready.close()
            else:
                self._take_order(ready)
        for task in list(self._tasks):
            self._follow(task)
        self._start_next()
        while self._idle and time.monotonic() - self._idle[0].used_at > IDLE_SECONDS:
            self._idle.pop(0).stop()

    def close(self) -> None:
        for slot in [*self._idle, *(task.slot for task in self._tasks if task.slot)]:
            slot.stop()
        for task in self._tasks:
            task.files.close()

    def _admit(self) -> None:
        for descriptor in socket.recv_fds(self._door, 1, 1)[1]:
            os.set_inheritable(descriptor, False)
            self._callers.append(Connection(descriptor))
            with suppress(OSError):
                os.write(descriptor, b".")

    def _take_order(self, caller: Connection) -> None:
        self._callers.remove(caller)
        with suppress(EOFError, OSError):
            order: Order = caller.recv()
            users = [user for task in self._tasks for user in task.waiters.values()]
            if not order.job:
                caller.send(self._statuses(order.user))
            elif len(users) >= MOST_WAITING or users.count(order.user) >= MOST_WAITING_A_USER:
                caller.send(
                    BusyError("Too many exports, reports and simulations are waiting. Try again later.")
                )
            else:
                self._task_for(order).waiters[caller] = order.user
                return
        caller.close()

    def _task_for(self, order: Order) -> _Task:
        for task in self._tasks:
            if task.order.job == order.job and not (task.stopped or task.answered):
                return task
        self._tasks.append(_Task(order))
        return self._tasks[-1]

    def _statuses(self, user: str) -> list[Status]:
        return [
            Status(task.order.label, bool(task.slot), *(task.slot.progress if task.slot else (None, "")))
            for task in self._tasks
            if user in task.waiters.values() and not task.answered
        ]

    def _follow(self, task: _Task) -> None:
        now = time.monotonic()
        if task.waiters:
            task.wanted_at = now
        if task.slot and task.future and task.future.done():
            died = task.stopped or task.future.exception()
            if died:
                task.slot.stop()
            else:
                task.slot.used_at = now
                self._idle.append(task.slot)
            self._answer(task, pickle.dumps(BusyError(STOPPED)) if died else task.future.result())
        elif task.slot and not task.stopped and now - task.wanted_at > GRACE_SECONDS:
            task.stopped = True
            task.slot.stop()
        if not (task.waiters or task.slot):
            task.files.close()
            self._tasks.remove(task)

    def _answer(self, task: _Task, outcome: bytes) -> None:
        task.slot, task.answered = None, True
        for waiter in task.waiters:
            with suppress(OSError):
                waiter.send_bytes(outcome)

    def _start_next(self) -> None:
        while True:
            unstarted = [task for task in self._tasks if not (task.slot or task.answered)]
            claims = [
                (task, Claim(user, task.order.quick)) for task in unstarted for user in task.waiters.values()
            ]
            running = [task.claim for task in self._tasks if task.slot and task.claim]
            if (place := self._turns.next([claim for _, claim in claims], running)) is None:
                return
            task, claim = claims[place]
            task.claim = claim
            try:
                self._start(task)
            except OSError as error:
                self._answer(
                    task, pickle.dumps(UserError(f"The server cannot start this: {error.strerror}."))
                )

    def _start(self, task: _Task) -> None:
        parent = task.order.writes_in
        folder = task.files.enter_context(scratch_folder(parent)) if parent else None
        while not task.future:
            slot = self._idle.pop() if self._idle else self._new_slot()
            try:
                task.future, task.slot = slot.start(task.order.job, folder), slot
            except BrokenProcessPool:
                slot.stop()
        task.future.add_done_callback(lambda _: self._bell.send(b"."))
