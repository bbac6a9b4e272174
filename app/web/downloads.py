"""Sending an export to a browser or a script."""

from base64 import b64encode

from flask import Response, request
from werkzeug.wsgi import FileWrapper

from causelab.results.export import export
from causelab.results.selection import Filters
from causelab.store.studies import StoredStudy
from causelab.web.context import lab

PIECE_BYTES = 256 * 1024


def requested_filters() -> Filters:
    """From the query's `mode`, `version` and `status`. Raises UserError."""
    query = request.args
    return Filters.parse(query.get("mode"), query.getlist("version"), query.getlist("status"))


def download(study: StoredStudy, table: str, form: str, actor: str, *, editor: bool = False) -> Response:
    """The caller has checked that `actor` may read the study. Raises UserError."""
    made = export(lab(), study, table, form, requested_filters(), actor, editor=editor)
    response = Response(FileWrapper(made.file, PIECE_BYTES), mimetype=made.media_type)
    response.headers.set("Content-Disposition", "attachment", filename=made.name)
    # By these two a client can tell a cut download from a whole one.
    response.content_length = made.size
    response.headers["Repr-Digest"] = f"sha-256=:{b64encode(made.sha256).decode()}:"
    if made.notes:
        response.headers["Causelab-Note"] = " ".join(made.notes)
    return response
