"""Heavy work. Under `causelab serve` it runs in a pool of processes; anywhere else, in the caller's own.

`office` holds the pool, `turns` says whose job is next, `slot` runs one, and `client` waits for it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from causelab.scratch import scratch_folder

T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[T]):
    """A call. Equal jobs that are wanted at the same time are done once. One may be stopped at any moment."""

    label: str
    """What it is doing, for the person who waits."""
    function: Callable[..., T]
    """It must be importable. Its arguments and its result must be picklable."""
    arguments: tuple[Any, ...]
    state: object = None
    """Whatever else the result depends on."""
    quick: bool = False
    """Whether it usually takes under a second, and so must not wait behind long jobs."""
    writes_in: Path | None = None
    """If given, the function's first argument is a new folder there, kept while its result is in use."""

    def call(self, folder: Path | None) -> T:
        return self.function(*([folder] if folder else []), *self.arguments)


class Status(NamedTuple):
    label: str
    running: bool
    share: float | None
    """How much is done, from 0 to 1, if the job says."""
    detail: str


class Runner(Protocol):
    def result(self, job: Job[T]) -> AbstractContextManager[T]: ...

    def statuses(self) -> list[Status]: ...


class _Here:
    @contextmanager
    def result(self, job: Job[T]) -> Iterator[T]:
        with scratch_folder(job.writes_in) if job.writes_in else nullcontext() as folder:
            yield job.call(folder)

    def statuses(self) -> list[Status]:
        return []


_HERE = _Here()
runner: ContextVar[Runner] = ContextVar("runner", default=_HERE)
"""Who does the jobs of the current request."""
listeners: list[Callable[[float | None, str], None]] = []
"""In a process that does jobs: who is told of their progress."""


def result(job: Job[T]) -> AbstractContextManager[T]:
    """Wait for the job. Raises what it raises."""
    return runner.get().result(job)


def run(job: Job[T]) -> T:
    """The same, for a job that writes no files."""
    with result(job) as value:
        return value


def statuses() -> list[Status]:
    """The jobs that the current request's user is waiting for."""
    return runner.get().statuses()


def progress(share: float | None, detail: str = "") -> None:
    """Within a job: say how far it has come."""
    for listener in listeners:
        listener(share, detail)


def counting(parts: Sequence[T], noun: str) -> Iterator[T]:
    """Each of a job's parts, saying how many are done."""
    for done, part in enumerate(parts):
        progress(done / len(parts), f"{done:,} of {len(parts):,} {noun}")
        yield part
