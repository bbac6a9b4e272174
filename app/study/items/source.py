"""A list of items as an author gives it, and as a version keeps it."""

import math
import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from causelab.errors import UserError
from causelab.spec import Problem, Spec, Wording
from causelab.study.attachments import FileName, Files, MissingFileError
from causelab.tabular import Sheet, cells, read_table
from causelab.tabular.number_formats import Shown
from causelab.terms import Terms

ITEM = "item"
MOST_ITEMS, MOST_COLUMNS, LONGEST_NAME, LONGEST_CELL = 10_000, 200, 100, 20_000
_HEADING = re.compile(r"([^\[\]]*)(?:\[([^\[\]]+)\])?")


class ItemFile(Spec):
    """A table of items that needs more than its name to be read."""

    file: FileName
    """A CSV or XLSX file beside the study file."""
    sheet: str | None = None
    """Which of a workbook's sheets."""
    encoding: str = "utf-8"
    """Of a CSV file. Excel on Windows writes `cp1252`, unless you choose CSV UTF-8."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, where `1,200` could be read in two ways."""


Rows = Annotated[list[dict[str, Wording | None]], Field(min_length=1, max_length=MOST_ITEMS)]
ItemSource = FileName | ItemFile | Rows


class ItemTable(Spec):
    """Columns by their headings. One that holds only at some levels has them in brackets: `story[slow]`."""

    file: str
    """Empty if the rows stand in the study file."""
    row_numbers: list[int]
    texts: dict[str, list[str]]
    """As typed."""
    numbers: dict[str, list[float | None]]
    """The same again, for the columns that hold only numbers."""
    not_numbers: dict[str, str]
    """For each other column, why it is not one of these."""


class _Terms(Terms):
    def option(self, name: str, value: object = None) -> str:
        return f"write `{{file: NAME, {name}: …}}` under `items`"


def split_heading(heading: str) -> tuple[str, list[str]]:
    """A column's name in placeholders, and the levels at which it holds. No name if it is unusable."""
    found = _HEADING.fullmatch(heading.strip())
    if not found:
        return "", []
    name = "_".join(re.findall(r"[^\W_]+", found[1].lower()))
    return name, [level.strip() for level in found[2].split(",")] if found[2] else []


def read_items(source: ItemSource, files: Files) -> tuple[ItemTable | None, list[Problem]]:
    """Paths start at the list."""
    try:
        sheet = _of_rows(source) if isinstance(source, list) else _of_file(source, files)
        sheet.position(ITEM, "It gives each row a name of its own.")
        if not 0 < len(sheet.rows) <= MOST_ITEMS or len(sheet.columns) > MOST_COLUMNS:
            raise UserError(
                f"{sheet.name} must have 1 to {MOST_ITEMS:,} rows, and at most {MOST_COLUMNS} columns."
            )
        headings = _headings(sheet)
    except UserError as error:
        return None, [Problem((), str(error), "")]
    file = "" if isinstance(source, list) else sheet.name
    texts = {own: [_as_typed(row[place]) for row in sheet.rows] for own, place in headings.items()}
    texts[ITEM] = sheet.texts(ITEM)
    numbers, not_numbers = {}, {}
    for heading in texts.keys() - {ITEM}:
        try:
            numbers[heading] = _numbers(sheet, sheet.columns[headings[heading]])
        except UserError as error:
            not_numbers[heading] = str(error)
    table = ItemTable(
        file=file,
        row_numbers=sheet.row_numbers,
        texts=texts,
        numbers=dict(sorted(numbers.items())),
        not_numbers=dict(sorted(not_numbers.items())),
    )
    return table, list(_row_problems(table))


def _of_rows(rows: list[dict[str, str | None]]) -> Sheet:
    columns = list(dict.fromkeys(key for row in rows for key in row))[: MOST_COLUMNS + 1]
    body: list[list[cells.Cell]] = [[row.get(key) or "" for key in columns] for row in rows]
    return Sheet("This list", columns, body, list(range(1, len(rows) + 1)), decimal=".")


def _of_file(source: str | ItemFile, files: Files) -> Sheet:
    options = dict(source) if isinstance(source, ItemFile) else {"file": source}
    name = options.pop("file")
    try:
        if files.facts(name).kind != "table":
            raise UserError(f"{name} is not a table. Save the items as CSV or XLSX.")
    except MissingFileError as error:
        raise UserError(f"There is no table `{name}`. {error}") from None
    return read_table(files.content(name), name=name, expect=[ITEM], terms=_Terms(), as_shown=True, **options)


def _headings(sheet: Sheet) -> dict[str, int]:
    """Each column's place, by its heading in one spelling. An empty column without a heading is left out."""
    places: dict[str, int] = {}
    for place, given in enumerate(sheet.columns):
        name, levels = split_heading(given)
        if not given.strip() and not any(_as_typed(row[place]) for row in sheet.rows):
            continue
        if not name or len(name) > 40 or (name == ITEM and levels):
            raise UserError(
                f"{sheet.name}: column {place + 1} needs a name of up to 40 letters, such as `story`, "
                "or `story[slow]` if it holds only at that level."
            )
        heading = f"{name}[{', '.join(levels)}]" if levels else name
        if places.setdefault(heading, place) != place:
            raise UserError(
                f"{sheet.name}: columns {places[heading] + 1} and {place + 1} are both `{heading}`."
            )
    return places


def _as_typed(cell: cells.Cell) -> str:
    if isinstance(cell, Shown):
        return cell.text
    return (
        re.sub("\r\n?", "\n", cell).replace("\0", "").strip() if isinstance(cell, str) else cells.text(cell)
    )


def _numbers(sheet: Sheet, column: str) -> list[float | None]:
    """Raises UserError, which names the first cell that is not a number."""
    numbers = [None if math.isnan(value) else value for value in sheet.numbers(column)]
    for place, text in enumerate(sheet.texts(column)):
        if re.match(r"0\d", text):
            raise UserError(
                f"{sheet.where(place, column)}: `{text}` starts with a zero, so it is taken as a code."
            )
    if not any(value is not None for value in numbers):
        raise UserError(f"{sheet.name}: the column `{column}` has no number.")
    return numbers


def _row_problems(table: ItemTable) -> Iterator[Problem]:
    first: dict[str, int] = {}
    for row, name in enumerate(table.texts[ITEM]):
        if not 0 < len(name) <= LONGEST_NAME:
            yield Problem(
                (row,), f"This needs a name of up to {LONGEST_NAME} characters.", "Write it under `item`."
            )
        elif first.setdefault(name, row) != row:
            yield Problem((row,), f"Row {table.row_numbers[first[name]]} has this name too.", "Rename one.")
    for heading, texts in table.texts.items():
        for row, text in enumerate(texts):
            if len(text) > LONGEST_CELL:
                yield Problem(
                    (row,), f"`{heading}` has more than {LONGEST_CELL:,} characters.", "Shorten it."
                )


def with_row(problem: Problem, tables: dict[str, ItemTable]) -> Problem:
    """If the problem's path is `items`, a list and a row: the same, with a message that names that row."""
    match problem.path:
        case ("items", str(name), int(row), *_) if name in tables:
            table = tables[name]
            item = table.texts[ITEM][row][:LONGEST_NAME]
            where = f"{table.file}, row {table.row_numbers[row]}" if table.file else f"Row {row + 1}"
            message = f"{where}{f' (`{item}`)' if item else ''}: {problem.message}"
            return Problem(
                problem.path[:2] if table.file else problem.path, message, problem.fix, quote=problem.quote
            )
    return problem
