"""A frozen version's pictures."""

from flask import Response, abort

from causelab.store import studies
from causelab.web.context import lab


def picture(digest: str, name: str) -> Response:
    with lab().db.read() as conn:
        version_id = (digest.isalnum() and studies.version_with_digest(conn, digest)) or abort(404)
        response = picture_response(
            *studies.picture(conn, lab().version(conn, version_id).pictures.get(name) or abort(404))
        )
    response.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    return response


def picture_response(media_type: str, content: bytes) -> Response:
    # An uploaded SVG may hold script, which must not run even if its address is opened directly.
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
    return Response(content, mimetype=media_type, headers={"Content-Security-Policy": policy})
