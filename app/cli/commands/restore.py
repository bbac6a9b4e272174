from pathlib import Path

import click

from causelab.cli.output import say


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="If the lab has data, back that up and then replace it.")
def command(file: Path, replace: bool) -> None:
    """Load a backup into SQLite or PostgreSQL."""
    from causelab.cli.studies import open_lab
    from causelab.runs.backups import restore
    from causelab.store.audit import COMMAND_LINE

    kept, erased = restore(open_lab(), file, COMMAND_LINE, replace=replace)
    say(f"Restored {file}.")
    if erased:
        say(f"Runs that were erased after this backup was made, and stay erased: {erased}.")
    if kept:
        say(f"What the lab held before is in {kept}.")
