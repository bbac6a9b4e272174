import shlex

import pytest
from click.testing import CliRunner

from causelab.cli import main


@pytest.fixture
def run(tmp_path):
    """Run a command in which FILE stands for a file with this text."""

    def run(command, text=""):
        (path := tmp_path / "data.csv").write_text(text, encoding="utf-8")
        arguments = [str(path) if word == "FILE" else word for word in shlex.split(command)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run
