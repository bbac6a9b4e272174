import shutil
import sys
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import click

from causelab.cli.options import mode_option, study_argument
from causelab.cli.output import print_table, say, whole_file
from causelab.errors import UserError

SHOWN_ROWS = 40


@click.command("export")
@study_argument
@click.argument("table")
@click.option(
    "--format", "form", metavar="F", help="csv, jsonl, xlsx, sav or psychds. By default as FILE ends."
)
@mode_option
@click.option("--version", "versions", metavar="N", multiple=True, help="Only this version. Repeatable.")
@click.option(
    "--status",
    "statuses",
    metavar="S",
    multiple=True,
    help="Runs with this status, or `all`, in place of the analysed ones. Repeatable.",
)
@click.option(
    "-o", "--output", "file", type=click.Path(dir_okay=False, path_type=Path), help="Where to write."
)
def command(
    study: str,
    table: str,
    form: str | None,
    mode: str,
    versions: tuple[str, ...],
    statuses: tuple[str, ...],
    file: Path | None,
) -> None:
    """Write one of a study's tables.

    TABLE is participants, ratings, answers, trials, wide, events, codebook or recruiter_ids.
    The table `all` is every one but the last, as a Psych-DS archive or a workbook.

    \b
      causelab export watchtower-2 ratings -o ratings.csv
      causelab export watchtower-2 all -o watchtower-2.zip
    """
    from causelab.cli.studies import open_lab, stored
    from causelab.results.export import export
    from causelab.results.selection import Filters
    from causelab.store.audit import COMMAND_LINE

    file = None if file == Path("-") else file
    on_terminal = file is None and sys.stdout.isatty()
    glance = on_terminal and form is None and table != "all"
    form = "jsonl" if glance else _format(table, form, file)
    if on_terminal and form not in ("csv", "jsonl"):
        raise UserError("A terminal shows only csv and jsonl. Name a file with -o.")
    lab, filters = open_lab(), Filters.parse(mode, versions, statuses)
    made = export(lab, stored(lab, study), table, form, filters, COMMAND_LINE, editor=True)
    with made.file:
        if file:
            with whole_file(file) as target:
                shutil.copyfileobj(made.file, target)
            say(f"Wrote {file}.")
        elif glance:
            _show(made.file)
        else:
            shutil.copyfileobj(made.file, sys.stdout.buffer)
    for note in made.notes:
        say(note)


def _format(table: str, given: str | None, file: Path | None) -> str:
    from causelab.results.formats import FORMATS

    ending = file.suffix[1:].lower() if file else ""
    implied = next((known.name for known in FORMATS.values() if ending in (known.ending, known.name)), None)
    if given and implied and given.lower() not in (implied, ending):
        raise UserError(f"{file} ends in .{ending}, but the format is {given}. Change one of them.")
    if ending and not (given or implied):
        endings = ", ".join(f".{known.ending}" for known in FORMATS.values())
        raise UserError(f"No format ends in .{ending}. Use one of {endings}, or add --format.")
    return given or implied or ("psychds" if table == "all" else "csv")


def _show(lines: BinaryIO) -> None:
    import orjson

    rows = [orjson.loads(line) for line in islice(lines, SHOWN_ROWS)]
    if not rows:
        say("The table has no rows.")
        return
    print_table(list(rows[0]), [list(row.values()) for row in rows])
    if more := sum(1 for _ in lines):
        say(f"{more:,} more rows. Write them all with -o FILE.")
