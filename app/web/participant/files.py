"""A frozen version's pictures and clips."""

import io

from flask import Response, abort, request
from werkzeug.wsgi import FileWrapper

from causelab.lab import Lab
from causelab.store import files, studies
from causelab.store.files import PART_BYTES, StoredFile
from causelab.study.attachments import is_table
from causelab.web.context import lab


def version_file(digest: str, name: str) -> Response:
    # A table of items holds the conditions and the right answers.
    if is_table(name) or not digest.isalnum():
        abort(404)
    with lab().db.read() as conn:
        version = lab().version(conn, studies.version_with_digest(conn, digest) or abort(404))
        response = file_response(files.get(conn, version.files.get(name) or abort(404)))
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


def file_response(file: StoredFile) -> Response:
    """All of it, or the range that the request asks for."""
    # An uploaded SVG may hold script, which must not run even if its address is opened directly.
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
    response = Response(
        FileWrapper(_Reader(lab(), file), PART_BYTES),  # type: ignore[arg-type]
        content_type=file.media_type.partition(";")[0],
        headers={
            "Content-Security-Policy": policy,
            "Content-Length": str(file.size),
            "Accept-Ranges": "bytes",
        },
        direct_passthrough=True,
    )
    response.set_etag(file.digest)
    response.make_conditional(request, accept_ranges=True, complete_length=file.size)
    return response


class _Reader(io.RawIOBase):
    """Reads a part at a time, each in its own transaction, so that a slow client holds no connection."""

    def __init__(self, own: Lab, file: StoredFile) -> None:
        self._db, self._file, self._place = own.db, file, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, _whence: int = io.SEEK_SET, /) -> int:
        self._place = offset
        return offset

    def tell(self) -> int:
        return self._place

    def read(self, size: int = PART_BYTES, /) -> bytes:
        if self._place >= self._file.size:
            return b""
        number, start = divmod(self._place, PART_BYTES)
        with self._db.read() as conn:
            piece = files.part(conn, self._file.digest, number)[start : start + size]
        self._place += len(piece)
        return piece
