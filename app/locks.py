"""Locks on files and folders, which end with their process."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform != "win32":
    import fcntl


@contextmanager
def locked(
    path: str | Path, *, wait: bool = True, shared: bool = False, folder: bool = False
) -> Iterator[None]:
    """Lock out other threads and processes. Without `wait`, raises BlockingIOError if it is taken."""
    if sys.platform == "win32":
        yield
        return
    descriptor = os.open(path, os.O_RDONLY | (os.O_DIRECTORY if folder else os.O_CREAT), 0o600)
    try:
        kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        fcntl.flock(descriptor, kind if wait else kind | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
