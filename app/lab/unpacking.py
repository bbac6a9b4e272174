"""From what someone has uploaded, loose or in ZIP archives, to examined files."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from causelab.errors import UserError
from causelab.lab.files import MOST_FILES, Upload
from causelab.study.attachments import examine
from causelab.study.attachments.facts import check_name_and_size

MOST_UNPACKED_BYTES = 120_000_000
_LITTER = ("thumbs.db", "desktop.ini")
"""What a system adds to a folder, besides names that start with a dot."""

Found = tuple[str, bytes | UserError]


def unpack(given: Sequence[tuple[str, bytes]]) -> tuple[list[Upload], list[str]]:
    """The files that can be used, and a sentence about each that cannot."""
    uploads: dict[str, Upload] = {}
    clashing, refusals = set(), []
    for name, content in _files(given):
        try:
            if isinstance(content, UserError):
                raise content
            if name in uploads and uploads[name].content != content:
                clashing.add(name)
                raise UserError(f"Two different files are called {name}. Rename one.")
            uploads[name] = Upload(name, examine(name, content), content)
        except UserError as error:
            refusals.append(str(error))
    return [upload for name, upload in uploads.items() if name not in clashing], refusals


def _files(given: Sequence[tuple[str, bytes]]) -> Iterator[Found]:
    room = MOST_UNPACKED_BYTES
    for name, content in given:
        if not name.lower().endswith(".zip"):
            yield name, content
            continue
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                members = [each for each in archive.infolist() if _is_meant(each)]
                room -= sum(each.file_size for each in members)
                if len(members) > MOST_FILES or room < 0:
                    limits = f"{MOST_FILES:,} files or {MOST_UNPACKED_BYTES // 10**6} MB"
                    yield (
                        name,
                        UserError(f"{name} holds more than {limits}. Unpack it, and choose its files."),
                    )
                else:
                    yield from (_member(archive, each) for each in members)
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            yield name, UserError(f"{name} is damaged, has a password, or is not a ZIP archive.")


def _is_meant(member: zipfile.ZipInfo) -> bool:
    name = PureWindowsPath(member.filename).name
    return not (member.is_dir() or name.startswith(".") or name.lower() in _LITTER)


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Found:
    """Its folders are dropped."""
    name = PureWindowsPath(member.filename).name
    try:
        check_name_and_size(name, member.file_size)
    except UserError as error:
        return name, error
    with archive.open(member) as file:
        return name, file.read(member.file_size)
