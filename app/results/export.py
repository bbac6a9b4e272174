"""The one way in which data leave: for the command line, the API and the dashboard."""

import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from causelab import jobs
from causelab.errors import NotFoundError, UserError
from causelab.lab import Lab
from causelab.results.formats import FORMATS, Contents, Format
from causelab.results.selection import Filters, Selection, select
from causelab.results.tables import ALL, DESCRIPTIONS, RECRUITER_IDS, TABLES, table
from causelab.results.tables.recruiter_ids import recruiter_ids
from causelab.results.watch import ErasedMeanwhileError, Watch
from causelab.spec import suggest
from causelab.store import audit, reading
from causelab.store.studies import StoredStudy

TRIES = 3


class ForbiddenError(UserError):
    status = 403


class _Written(NamedTuple):
    path: Path
    sha256: bytes
    notes: Sequence[str]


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
    with lab.db.read() as conn:
        state = reading.state(conn, study.id)
    label, asked = f"Exporting {name} of {study.name}", (lab, study.id, name, chosen, filters)
    try:
        # The system's temporary folder may be in memory, or open to others.
        with jobs.result(jobs.Job(label, _write, asked, state, writes_in=lab.home)) as written:
            with lab.db.write() as conn:
                audit.log(conn, actor, study.id, audit.EXPORTED, f"{name} as {chosen.name}; {filters}")
            file, size = written.path.open("rb"), written.path.stat().st_size
    except OSError as error:
        raise _unwritable(error) from error
    stem = "_".join([study.name, name] if filters.mode == "live" else [study.name, filters.mode, name])
    return Export(file, f"{stem}.{chosen.ending}", chosen.media_type, size, written.sha256, written.notes)


def _write(
    folder: Path, lab: Lab, study_id: int, name: str, chosen: Format, filters: Filters, tries: int = TRIES
) -> _Written:
    """If a run is erased meanwhile, what was written is deleted, and it begins again."""
    path = folder / "try" / "file"
    path.parent.mkdir()
    try:
        with select(lab, study_id, *filters) as selection:
            watch = Watch(selection)
            _check_size(selection, name, chosen)
            chosen.write(watch.over(_contents(selection, name)), path)
            notes = selection.left_out(everyone=name in ("participants", "events", RECRUITER_IDS))
        watch.check()
    except ErasedMeanwhileError:
        shutil.rmtree(path.parent)
        if tries == 1:
            raise
        return _write(folder, lab, study_id, name, chosen, filters, tries - 1)
    except OSError as error:
        raise _unwritable(error) from error
    with path.open("rb") as file:
        return _Written(path, hashlib.file_digest(file, "sha256").digest(), notes)


def _unwritable(error: OSError) -> UserError:
    return UserError(f"Cannot write the export in the server's home folder: {error.strerror}.")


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
