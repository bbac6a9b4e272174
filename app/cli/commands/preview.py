import click

from causelab.cli.options import study_argument


@click.command("preview")
@study_argument
@click.option("--cell", type=int, help="A cell from `causelab design`.  [default: the least previewed]")
def command(study: str, cell: int | None) -> None:
    """Print a link that shows a study as a participant sees it. Previews never count."""
    from causelab.cli.studies import drafted, open_lab, server_url
    from causelab.lab import lifecycle, passes

    lab = open_lab()
    stored = drafted(lab, study)
    signed = passes.sign(stored, passes.for_preview(lifecycle.freeze(lab, stored), cell))
    click.echo(f"{server_url(lab)}/s/{stored.name}?pass={signed}")
