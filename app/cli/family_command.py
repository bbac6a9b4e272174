"""A command that takes a family of models. Light enough for `causelab --help`."""

from pathlib import Path
from typing import Any

import click

FILE = click.Path(dir_okay=False, path_type=Path)


class FamilyCommand(click.Command):
    """Gains the argument FAMILY and that family's options when it is run.

    Its function gets a `Request`, which holds them and the argument FILE, and then its own options.
    """

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        from causelab.cli import model_options

        return model_options.context(self, info_name, args, parent=parent, **extra)
