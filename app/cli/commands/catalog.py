import click

from causelab.cli.output import print_table


@click.command("catalog")
def command() -> None:
    """List the built-in studies."""
    from causelab.study import catalog

    entries = {name: catalog.data(name) for name in catalog.names()}
    rows = [(name, entry["title"], entry["summary"]) for name, entry in entries.items()]
    print_table(["name", "title", "summary"], rows)
