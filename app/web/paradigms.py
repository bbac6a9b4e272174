"""Paradigms' scripts and art. A plug-in's have the same addresses as the built-in ones."""

from flask import Blueprint, Response, send_from_directory

from causelab.paradigms import browser_folder

blueprint = Blueprint("paradigms", __name__)


@blueprint.get("/static/paradigms/<path:filename>")
def file(filename: str) -> Response:
    paradigm = filename.partition("/")[0].removesuffix(".js")
    media_type = "text/javascript" if filename.endswith(".js") else None
    return send_from_directory(browser_folder(paradigm), filename, mimetype=media_type)
