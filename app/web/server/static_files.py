"""The static files, compressed once and served from memory."""

import gzip
import hashlib
from mimetypes import MimeTypes
from pathlib import Path

from werkzeug.http import parse_accept_header
from werkzeug.utils import get_content_type

from causelab.web.headers import POLICY
from causelab.web.server.messages import Scope, Send, encoded, header, respond

# Not the machine's own table, which differs between systems: browsers refuse a module of the wrong type.
_TYPES = MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("font/woff2", ".woff2")


class _File:
    def __init__(self, path: Path) -> None:
        self.plain = path.read_bytes()
        self.packed = gzip.compress(self.plain, mtime=0)
        self.digest = hashlib.sha256(self.plain).hexdigest()[:20].encode()
        media_type = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
        headers = {
            "Content-Type": get_content_type(media_type, "utf-8"),
            # Browsers ask again on every load, so that an upgrade never mixes old and new modules.
            "Cache-Control": "no-cache",
            "ETag": f'W/"{self.digest.decode()}"',
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
            "Content-Security-Policy": POLICY,
        }
        self.headers = encoded(headers.items())


class StaticFiles:
    def __init__(self, folder: Path, prefix: str) -> None:
        paths = (path for path in folder.rglob("*") if path.is_file())
        self._files = {prefix + path.relative_to(folder).as_posix(): _File(path) for path in paths}

    def __contains__(self, address: str) -> bool:
        return address in self._files

    async def serve(self, address: str, scope: Scope, send: Send) -> None:
        file = self._files[address]
        if file.digest in header(scope, b"if-none-match"):
            await respond(send, 304, file.headers, b"")
        elif parse_accept_header(header(scope, b"accept-encoding").decode("latin-1"))["gzip"]:
            await respond(send, 200, [*file.headers, (b"content-encoding", b"gzip")], file.packed)
        else:
            await respond(send, 200, file.headers, file.plain)
