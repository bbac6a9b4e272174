from pathlib import Path

import click

from causelab.cli.output import say


@click.command("new")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--from", "built_in", required=True, metavar="NAME", help="`blank`, or a study from `causelab catalog`."
)
def command(file: Path, built_in: str) -> None:
    """Start a study file, blank or from a built-in study. The study is named after FILE."""
    from causelab.cli.studies import name_for, write_new
    from causelab.study.attachments import BUILT_IN
    from causelab.study.copying import standalone
    from causelab.study.loading import load

    source = standalone(built_in, name_for(file))
    write_new(file, source)
    tables = (file.with_name(table.file) for table in load(source).study.item_tables.values() if table.file)
    for table in (path for path in tables if not path.exists()):
        write_new(table, BUILT_IN.content(table.name).decode())
        say(f"Wrote {table}, which holds its items.")
    say(f"Wrote {file}. Edit it, then run: causelab check {file}")
