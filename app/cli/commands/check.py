import click

from causelab.cli.options import study_argument


@click.command("check")
@study_argument
def command(study: str) -> None:
    """Report every problem of a study, with its line and a fix."""
    from causelab.cli.studies import say_leftovers, source_and_design

    source, design = source_and_design(study)
    click.echo(
        f"{design.study.name} has no problems. Conditions: {len(design.conditions)}. "
        f"Cells: {len(design.cells)}, for {design.quota} each and {design.study.target} people in all. "
        f"Duration: about {design.study.minutes} minutes."
    )
    if design.uneven_items:
        click.echo(design.uneven_items)
    if not design.study.lab:
        click.echo("Before it opens, add `lab` with your `name`, `contact` and `ethics`.")
    say_leftovers(source, design)
