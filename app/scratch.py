"""Temporary folders. They may hold people's answers, so none outlasts its process, however that ends."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from causelab.locks import locked

PREFIX = ".causelab-"
LEFTOVERS = (f"{PREFIX}*", ".export-*")
"""Release 0.1.0 could leave the second kind."""
# Its input ends when the folder's process does. A process that writes there may take a moment longer to end.
_JANITOR = """
import os, shutil, sys, time
sys.stdin.read()
for _ in range(100):
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if not os.path.exists(sys.argv[1]):
        break
    time.sleep(0.05)
"""


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder that only its owner can read, and that goes when the block ends or the process is killed."""
    with ExitStack() as stack:
        with ExitStack() as making:
            _hold(making, parent, shared=True)
            folder = Path(tempfile.mkdtemp(prefix=PREFIX, dir=parent)).resolve()
            _hold(stack, folder)
        # In a session of its own, so that a signal to this process's group does not reach it.
        command = [sys.executable, "-I", "-S", "-c", _JANITOR, str(folder)]
        janitor = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
        )
        stack.callback(janitor.kill)
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield folder


def _hold(stack: ExitStack, folder: Path, *, shared: bool = False) -> None:
    """Keep `sweep` away. Where a folder cannot be locked, as on some network disks, it stays away anyhow."""
    with suppress(OSError):
        stack.enter_context(locked(folder, shared=shared, folder=True))


def sweep(parent: Path) -> None:
    """Remove the folders that no process holds, as after a power cut."""
    for folder in (found for pattern in LEFTOVERS for found in parent.glob(pattern) if found.is_dir()):
        with suppress(OSError), locked(parent, folder=True), locked(folder, wait=False, folder=True):
            shutil.rmtree(folder)
