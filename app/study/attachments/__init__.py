"""The files that go with a study file: pictures, clips and tables of items."""

from causelab.study.attachments.facts import FILE_NAME, FileFacts, FileName, examine, is_table
from causelab.study.attachments.places import BUILT_IN, Files, Folder, MissingFileError

__all__ = [
    "BUILT_IN",
    "FILE_NAME",
    "FileFacts",
    "FileName",
    "Files",
    "Folder",
    "MissingFileError",
    "examine",
    "is_table",
]
