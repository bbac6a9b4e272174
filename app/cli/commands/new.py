from pathlib import Path

import click

from causelab.cli.output import say


@click.command("new")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--from", "built_in", required=True, metavar="NAME", help="A study from `causelab catalog`.")
def command(file: Path, built_in: str) -> None:
    """Start a study file from a built-in study. The study is named after FILE."""
    from causelab.cli.studies import name_for, write_new
    from causelab.study.copying import standalone

    write_new(file, standalone(built_in, name_for(file)))
    say(f"Wrote {file}. Edit it, then run: causelab check {file}")
