"""What a piece of code imports."""

import subprocess
import sys


def modules_after(code):
    """The modules that a new process has loaded once it has run `code`."""
    script = f"{code}\nimport sys; print(); print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    return set(output.splitlines()[-1].split())
