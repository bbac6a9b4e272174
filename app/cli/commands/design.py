import click

from causelab.cli.options import study_argument
from causelab.cli.output import print_table


@click.command("design")
@study_argument
def command(study: str) -> None:
    """Print the counterbalancing table: a row per cell."""
    from causelab.cli.studies import design_of
    from causelab.results.tables.cells import cells

    table = cells(design_of(study))
    print_table(table.names, table.rows)
