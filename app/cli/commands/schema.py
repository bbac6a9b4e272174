import json

import click


@click.command("schema")
def command() -> None:
    """Print the study file's JSON Schema, for an editor's hints."""
    from causelab.study.json_schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
