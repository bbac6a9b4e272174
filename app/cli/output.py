"""What commands print: tables to standard output, messages to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from causelab.errors import UserError
from causelab.results.csv_format import csv_chunks
from causelab.scratch import scratch_folder

# On a terminal, only a column wider than this is wrapped.
_UNBROKEN = 24


def say(message: str) -> None:
    """Tell the user something without mixing it into a piped result."""
    click.echo(message, err=True)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[..., None]]:
    """A progress bar on a terminal. Yields the function that advances it, by 1 or by its argument."""
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done=1: bar.advance(task, done)


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears, or replaces the old one, only once the block has ended well."""
    try:
        if path.exists() and not path.is_file():
            # A pipe or device cannot be replaced.
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        with scratch_folder(target.parent) as folder:
            with (new := folder / "new").open("wb") as file:
                yield file
            if target.exists():
                new.chmod(target.stat().st_mode)
            new.replace(target)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a readable table on a terminal, and CSV at full precision into a pipe."""
    if not sys.stdout.isatty():
        sys.stdout.buffer.writelines(csv_chunks(columns, rows))
        return

    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console()
    lines = [list(columns), *([_readable(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    if len(lines) == 2 and len(_blocks(widths, console.width)) > 1:
        lines = [["name", "value"], *map(list, zip(*lines, strict=True))]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for block in _blocks(widths, console.width):
        table = Table(box=box.SIMPLE_HEAD)
        for place in block:
            table.add_column(Text(lines[0][place]), overflow="fold", no_wrap=widths[place] <= _UNBROKEN)
        for line in lines[1:]:
            table.add_row(*(Text(line[place]) for place in block))
        console.print(table)


def _blocks(widths: Sequence[int], room: int) -> list[list[int]]:
    """Runs of columns that fit side by side without breaking a number. Each repeats the first column."""
    blocks = [[0]]
    for place in range(1, len(widths)):
        needed = 1 + sum(min(widths[other], _UNBROKEN) + 3 for other in (*blocks[-1], place))
        if needed > room and len(blocks[-1]) > 1:
            blocks.append([0])
        blocks[-1].append(place)
    return blocks


def _readable(value: object) -> str:
    if value is None or value != value:
        return ""
    return f"{value:.4g}" if isinstance(value, float) and abs(value) < 1000 else str(value)
