"""A lab's own pictures."""

import hashlib
import io
import re

from sqlalchemy import Connection

from causelab.errors import UserError
from causelab.store import audit, studies
from causelab.store.studies import StoredStudy
from causelab.study.schema import PICTURE_NAME

MOST_BYTES = 5_000_000
MOST_PICTURES = 200


def add_picture(conn: Connection, study: StoredStudy, name: str, content: bytes, actor: str) -> None:
    """Add a picture to the draft, or replace the one of that name."""
    if not re.fullmatch(PICTURE_NAME, name):
        raise UserError(f"Rename {name!r}: use letters, digits, dots, hyphens and underscores only.")
    if len(content) > MOST_BYTES:
        raise UserError(f"{name} is larger than {MOST_BYTES // 10**6} MB. Make it smaller.")
    digest, present = hashlib.sha256(content).hexdigest(), studies.pictures_of_draft(conn, study.id)
    if name not in present and len(present) >= MOST_PICTURES:
        raise UserError(f"A study has at most {MOST_PICTURES} pictures. Remove one first.")
    if present.get(name) != digest:
        studies.put_picture(conn, study.id, name, digest, _media_type(name, content), content)
        audit.log(conn, actor, study.id, "uploaded a picture", name)


def _media_type(name: str, content: bytes) -> str:
    from PIL import Image

    if name.lower().endswith(".svg") and b"<svg" in content:
        return "image/svg+xml"
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            image.verify()
            return "image/jpeg" if image.format == "MPO" else Image.MIME[str(image.format)]
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise UserError(f"{name} is not a PNG, JPEG, GIF, WebP or SVG picture.") from None
