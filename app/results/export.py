"""The one way in which data leave: for the command line, the API and the dashboard."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from causelab.errors import NotFoundError, UserError
from causelab.lab import Lab
from causelab.results.formats import FORMATS, Contents, Format
from causelab.results.selection import Filters, Selection, select
from causelab.results.tables import ALL, DESCRIPTIONS, RECRUITER_IDS, TABLES, table
from causelab.results.tables.recruiter_ids import recruiter_ids
from causelab.spec import suggest
from causelab.store import audit
from causelab.store.studies import StoredStudy

ABANDONED_SECONDS = 6 * 3600


class ForbiddenError(UserError):
    status = 403


@dataclass(frozen=True)
class Export:
    """A finished file. It has no name on disk, and is gone once `file` is closed."""

    file: BinaryIO
    name: str
    media_type: str
    size: int
    sha256: bytes
    notes: Sequence[str]
    """Which runs of the study it leaves out, where that could surprise."""


def formats_of(name: str) -> list[Format]:
    """The formats that can hold this table."""
    return [known for known in FORMATS.values() if (known.holds_all if name == ALL else known.holds_one)]


def export(
    lab: Lab, study: StoredStudy, name: str, form: str, filters: Filters, actor: str, *, editor: bool = False
) -> Export:
    """Write a table to a file, from one snapshot, and log it. Only an `editor` gets the recruiter's ids.

    The file is complete before anyone reads it. So its size and checksum are known ahead, a failure
    cannot pass for the end of the data, and a slow reader holds no database connection.
    """
    chosen = _format(name, form)
    if name == RECRUITER_IDS and not editor:
        raise ForbiddenError("Recruiter ids are for a study's editors, in the dashboard or by command.")
    _remove_abandoned(lab)
    try:
        # The system's temporary folder may be in memory, or open to others.
        with tempfile.TemporaryDirectory(prefix=".export-", dir=lab.home) as folder:
            path = Path(folder, "file")
            with select(lab, study.id, *filters) as selection:
                _check_size(selection, name, chosen)
                chosen.write(_contents(selection, name), path)
                notes = selection.left_out(everyone=name in ("participants", "events", RECRUITER_IDS))
            with lab.db.write() as conn:
                audit.log(conn, actor, study.id, "exported", f"{name} as {chosen.name}; {filters}")
            file = path.open("rb")
    except OSError as error:
        raise UserError(f"Cannot write the export in the server's home folder: {error.strerror}.") from error
    digest, size = hashlib.file_digest(file, "sha256").digest(), file.tell()
    file.seek(0)
    stem = "_".join([study.name, name] if filters.mode == "live" else [study.name, filters.mode, name])
    return Export(file, f"{stem}.{chosen.ending}", chosen.media_type, size, digest, notes)


def _remove_abandoned(lab: Lab) -> None:
    """A process that was killed during an export leaves a folder with people's data."""
    for folder in lab.home.glob(".export-*"):
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                shutil.rmtree(folder)


def _format(name: str, form: str) -> Format:
    if name not in DESCRIPTIONS:
        raise NotFoundError(f"There is no table `{name}`. {suggest(name, DESCRIPTIONS)}")
    chosen = next((known for known in FORMATS.values() if form.lower() in (known.name, known.ending)), None)
    if not chosen:
        raise NotFoundError(f"There is no format `{form}`. {suggest(form, FORMATS)}")
    if chosen not in formats_of(name):
        able = " or ".join(known.name for known in formats_of(name))
        other = "name one table" if name == ALL else f"ask for the table `{ALL}`"
        raise UserError(f"The format {chosen.name} cannot hold `{name}`. Use {able}, or {other}.")
    return chosen


def _contents(selection: Selection, name: str) -> Contents:
    if name == RECRUITER_IDS:
        return Contents(selection, {name: recruiter_ids(selection)})
    return Contents(selection, {one: table(selection, one) for one in (TABLES if name == ALL else [name])})


def _check_size(selection: Selection, name: str, chosen: Format) -> None:
    """Counting is much quicker than writing these formats, so a table that is too long is refused first."""
    if chosen.most_rows:
        for one, found in _contents(selection, name).tables.items():
            if next(islice(found.rows, chosen.most_rows, None), None):
                raise UserError(
                    f"`{one}` has over {chosen.most_rows:,} rows, too many for {chosen.label}. Use csv."
                )
