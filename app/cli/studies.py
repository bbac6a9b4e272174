"""What STUDY means on the command line: a study of this lab, a built-in one, or a study file."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from causelab.cli.options import DEFAULT_HOST, DEFAULT_PORT
from causelab.cli.output import say
from causelab.errors import UserError
from causelab.lab import Lab, lifecycle
from causelab.lab.files import Upload, add_files
from causelab.store.audit import COMMAND_LINE
from causelab.store.studies import StoredStudy
from causelab.study import catalog
from causelab.study.attachments import Folder
from causelab.study.copying import slug
from causelab.study.design import Design
from causelab.study.document import StudyError
from causelab.study.files import as_path, read_file
from causelab.study.loading import load
from causelab.study.translation import leftovers
from causelab.study.used_files import files_used

BATCH_FILES, BATCH_BYTES = 500, 16_000_000


def open_lab() -> Lab:
    """The installation, closed again when the command ends."""
    lab = Lab()
    click.get_current_context().call_on_close(lab.close)
    return lab


def server_url(lab: Lab) -> str:
    """The server's address as others reach it: the public one, or where it last listened."""
    with suppress(FileNotFoundError):
        return lab.public_url or (lab.home / "address").read_text()
    return f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"


def name_for(file: Path) -> str:
    """The name of the study that a new file will hold."""
    if file.suffix not in (".yaml", ".yml"):
        raise UserError(f"A study file's name ends in .yaml, as in {file.stem}.yaml.")
    return slug(file.stem) or "my-study"


def write_new(file: Path, source: str) -> None:
    """Never over an existing file."""
    try:
        with file.open("x", encoding="utf-8") as new:
            new.write(source)
    except OSError as error:
        raise UserError(f"Cannot create {file}: {error.strerror}.") from None


def design_of(argument: str) -> Design:
    return source_and_design(argument)[1]


def source_and_design(argument: str) -> tuple[str, Design]:
    """Those of a file, or of a study's draft. Stores nothing."""
    if path := as_path(argument):
        return read_file(path)
    lab = open_lab()
    with lab.db.read() as conn:
        if study := lifecycle.find(conn, argument):
            return study.draft, lifecycle.draft_design(conn, study)
        if argument not in catalog.names():
            raise lifecycle.unknown(conn, argument)
    source = catalog.source(argument)
    return source, load(source)


def say_leftovers(source: str, design: Design) -> None:
    if english := leftovers(design.study, source):
        say("These texts are still in English. Leave any that are the same in your language.")
        say("\n".join(f"  {text}".rstrip() for text in english))


def stored(lab: Lab, argument: str) -> StoredStudy:
    """The study whose data are meant. A file only gives its name."""
    path = as_path(argument)
    return lifecycle.get_or_adopt(lab, read_file(path)[1].study.name if path else argument, COMMAND_LINE)


def drafted(lab: Lab, argument: str) -> StoredStudy:
    """The study to open, preview or simulate. A file becomes its draft, with its files."""
    path = as_path(argument)
    if not path:
        return stored(lab, argument)
    folder = Folder(path.parent)
    source, design = read_file(path, folder)
    with lab.db.read() as conn:
        study = lifecycle.find(conn, design.study.name)
    if study and study.draft != source:
        # The draft may hold edits from the dashboard, which live on as a version.
        with suppress(StudyError):
            lifecycle.freeze(lab, study)
    with lab.db.write() as conn:
        study = study or lifecycle.create(conn, design.study.name, source, COMMAND_LINE)
    for uploads in _in_batches(folder, [name for name in files_used(design.study) if name in folder.own]):
        with lab.db.write() as conn:
            add_files(conn, study, uploads, COMMAND_LINE)
    with lab.db.write() as conn:
        return lifecycle.save_draft(conn, study, source, COMMAND_LINE)


def _in_batches(folder: Folder, names: Iterable[str]) -> Iterator[list[Upload]]:
    """Small enough that no participant's save waits long for one to be written."""
    batch: list[Upload] = []
    for name in names:
        batch.append(Upload(name, folder.facts(name), folder.content(name)))
        if len(batch) >= BATCH_FILES or sum(each.facts.size for each in batch) > BATCH_BYTES:
            yield batch
            batch = []
    yield batch
