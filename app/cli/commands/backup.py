from pathlib import Path

import click

from causelab.cli.output import say


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Save the whole lab to one file, even during collection."""
    from causelab.cli.studies import open_lab
    from causelab.runs.backups import back_up
    from causelab.store.audit import COMMAND_LINE

    back_up(open_lab(), file, COMMAND_LINE)
    say(f"Saved {file} ({file.stat().st_size / 1e6:.1f} MB). It holds recruiter ids, so keep it private.")
