from itertools import product
from pathlib import Path

import click

from causelab.cli.garbage import collect_garbage_rarely
from causelab.cli.options import mode_option, study_argument
from causelab.cli.output import say, whole_file
from causelab.errors import UserError


@click.command("report")
@study_argument
@mode_option
@click.option("--version", "versions", metavar="N", multiple=True, help="Only this version. Repeatable.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="The HTML file to write.",
)
@click.option(
    "--figures",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also write each figure into this folder as SVG, PDF and PNG.",
)
def command(study: str, mode: str, versions: tuple[str, ...], output: Path, folder: Path | None) -> None:
    """Write a study's method, results, figures and tests as one HTML file."""
    if output.suffix.lower() not in (".html", ".htm", ""):
        raise UserError(f"A report is HTML, so name it {output.with_suffix('.html')}.")

    collect_garbage_rarely()
    from causelab.cli.studies import open_lab, stored
    from causelab.results.report import MEDIA_TYPES, build_report, standalone_html
    from causelab.results.selection import Filters, select

    lab = open_lab()
    with select(lab, stored(lab, study).id, *Filters.parse(mode, versions, ())) as selection:
        report, notes = build_report(selection), selection.left_out()
    with whole_file(output) as file:
        file.write(standalone_html(report).encode())
    if folder:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Cannot make the folder {folder}: {error.strerror}.") from error
        for name, format in product(report.figures, MEDIA_TYPES):
            with whole_file(folder / report.file_name(name, format)) as file:
                file.write(report.figure(name, format))
    runs = report.flow.totals
    say(f"Wrote {output}. Of {runs.total()} {mode} runs, it analyses {runs['analysed']}.")
    for note in notes:
        say(note)
