"""The manual's examples, used as a reader would."""

import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def install_example(page, folder):
    """Write the files that a page shows, and install them. Returns their folder, and that for PYTHONPATH."""
    package, installed = folder / "package", folder / "installed"
    text = (DOCS / page).read_text(encoding="utf-8")
    for name, content in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", text, re.DOTALL | re.MULTILINE):
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(content, encoding="utf-8")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--target", installed, package], check=True)
    return package, installed
