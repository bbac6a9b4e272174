"""A study from its file, its text or a built-in name."""

from os import PathLike
from pathlib import Path

from causelab.errors import UserError
from causelab.study import catalog, document
from causelab.study.attachments import Folder
from causelab.study.design import Design
from causelab.study.loading import load


def load_study(study: str | PathLike[str]) -> Design:
    """Read and check a study, and return its design: conditions, cells, rounds and predictions.

    `study` is a study file's path, its text, or the name of a built-in study. A string is text if it has a
    line break or `: `, and a path if it has a suffix or a folder. A file's attachments lie beside it.
    Nothing is stored, and no database is opened.

    A study with faults raises `StudyError`, whose `problems` each have a line, a message and a fix. A file
    that cannot be read, or an unknown name, raises `UserError`.
    """
    if not isinstance(study, str):
        return read_file(Path(study))[1]
    if "\n" in study or ": " in study:
        return load(study)
    path = as_path(study)
    return read_file(path)[1] if path else load(catalog.source(study))


def as_path(argument: str) -> Path | None:
    """The path, unless this is a study's name."""
    path = Path(argument)
    return path if path.suffix or path.name != argument else None


def read_file(path: Path, files: Folder | None = None) -> tuple[str, Design]:
    """A study file's text and design. Its `files` lie beside it."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            source = file.read(document.MOST_BYTES + 1)
        return source, load(source, files or Folder(path.parent))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
