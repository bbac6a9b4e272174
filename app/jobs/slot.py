"""One process of the pool. It starts when it is needed, and is replaced if its job is stopped."""

import ctypes
import logging
import multiprocessing
import os
import pickle
import resource
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.sharedctypes import RawValue
from pathlib import Path
from typing import Any

from causelab import jobs
from causelab.errors import UserError

NICENESS = 10
DETAIL_BYTES = 120


class _Progress(ctypes.Structure):
    _fields_ = [("share", ctypes.c_double), ("detail", ctypes.c_char * DETAIL_BYTES)]


class Slot:
    def __init__(self, megabytes: int, prepare: Callable[[], None]) -> None:
        """`prepare` is called in the new process."""
        self._megabytes, self._progress = megabytes, RawValue(_Progress)
        # An executor cannot stop one of several processes, so each has its own. Its parent has threads.
        context = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(1, context, _begin, (megabytes, self._progress, prepare))
        self._pid = self._executor.submit(os.getpid)
        self.used_at = time.monotonic()

    def start(self, job: bytes, folder: Path | None) -> Future[bytes]:
        """A pickled job's pickled result or error. Raises BrokenProcessPool if the process has died."""
        self._progress.share, self._progress.detail = -1, b""
        return self._executor.submit(_do, job, folder, self._megabytes)

    @property
    def progress(self) -> tuple[float | None, str]:
        share = self._progress.share
        return share if share >= 0 else None, self._progress.detail.decode(errors="ignore")

    def stop(self) -> None:
        """End the process, whatever it is doing."""

        def kill(pid: Future[int]) -> None:
            if not pid.exception() and pid.result() in (
                each.pid for each in multiprocessing.active_children()
            ):
                with suppress(ProcessLookupError):
                    os.kill(pid.result(), signal.SIGKILL)

        self._pid.add_done_callback(kill)
        self._executor.shutdown(wait=False)


def too_large(megabytes: int) -> UserError:
    return UserError(
        f"This needs more than the {megabytes:,} MB of memory that the server gives one job. "
        "Use the `causelab` command for it, or have `CAUSELAB_JOB_MB` raised."
    )


def _begin(megabytes: int, progress: _Progress, prepare: Callable[[], None]) -> None:
    def report(share: float | None, detail: str) -> None:
        progress.share, progress.detail = -1 if share is None else share, detail.encode()[: DETAIL_BYTES - 1]

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os.kill(os.getpid(), signal.SIGKILL)

    # Ctrl-C reaches every process of the server, and the office decides when this one ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    os.nice(NICENESS)
    # macOS refuses the limit, and so does a system that has set a lower one.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)
    jobs.listeners.append(report)
    prepare()


def _do(pickled: bytes, folder: Path | None, megabytes: int) -> bytes:
    outcome: Any
    try:
        return pickle.dumps(pickle.loads(pickled).call(folder))
    except UserError as error:
        outcome = error
    except MemoryError:
        outcome = too_large(megabytes)
    except Exception:
        logging.getLogger(__name__).exception("A job failed.")
        outcome = RuntimeError("A job failed.")
    return pickle.dumps(outcome)
