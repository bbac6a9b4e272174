"""What a file is, and whether every participant's browser can use it."""

import io
import re
from pathlib import PurePath
from typing import Annotated

from pydantic import Field

from causelab.errors import UserError
from causelab.spec import Spec
from causelab.study.attachments import clips

FILE_NAME = r"^[A-Za-z0-9][A-Za-z0-9._-]{0,79}$"
FileName = Annotated[str, Field(pattern=FILE_NAME)]

MOST_BYTES = {"picture": 5_000_000, "table": 5_000_000, "clip": 50_000_000}
TABLES = {
    ".csv": "text/csv",
    ".tsv": "text/tab-separated-values",
    ".txt": "text/plain",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class FileFacts(Spec):
    media_type: str
    """For a clip, with its codecs."""
    size: int
    seconds: float | None = None
    """How long a clip lasts."""

    @property
    def kind(self) -> str:
        return "clip" if self.seconds else "picture" if self.media_type.startswith("image/") else "table"


def is_table(name: str) -> bool:
    return PurePath(name).suffix.lower() in TABLES


def check_name_and_size(name: str, size: int) -> None:
    """Raises UserError. It needs none of the content, so a file that fails need not be read."""
    if not re.fullmatch(FILE_NAME, name):
        raise UserError(
            f"Rename {name[:100]!r}: use up to 80 letters, digits, dots, hyphens and underscores."
        )
    kind = "table" if is_table(name) else "clip" if clips.is_clip(name) else "picture"
    if size > MOST_BYTES[kind]:
        raise UserError(f"{name} is too large: a {kind} may have {MOST_BYTES[kind] // 10**6} MB.")


def examine(name: str, content: bytes) -> FileFacts:
    """Raises UserError for a file that cannot be used. A table is read only when a study names it."""
    check_name_and_size(name, len(content))
    if is_table(name):
        return FileFacts(media_type=TABLES[PurePath(name).suffix.lower()], size=len(content))
    if clips.is_clip(name):
        media_type, seconds = clips.probe(name, content)
        return FileFacts(media_type=media_type, size=len(content), seconds=seconds)
    return FileFacts(media_type=_picture_type(name, content), size=len(content))


def _picture_type(name: str, content: bytes) -> str:
    from PIL import Image

    if name.lower().endswith(".svg") and b"<svg" in content:
        return "image/svg+xml"
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            image.verify()
            return "image/jpeg" if image.format == "MPO" else Image.MIME[str(image.format)]
    except Image.DecompressionBombError:
        raise UserError(f"{name} has too many pixels. Scale it down.") from None
    except (OSError, SyntaxError):
        raise UserError(
            f"{name} is not a PNG, JPEG, GIF, WebP or SVG picture. A clip's name ends in "
            f"{', '.join(clips.CONTAINERS)}, and a table's in {', '.join(TABLES)}."
        ) from None
