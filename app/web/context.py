"""What every view needs from the application."""

from flask import current_app, request, url_for

from causelab.lab import Lab


def lab() -> Lab:
    opened: Lab = current_app.extensions["causelab"]
    return opened


def public_url(endpoint: str, **values: str | int) -> str:
    """An address to hand to someone else: under CAUSELAB_PUBLIC_URL, or else as this request came."""
    path = url_for(endpoint, **values).removeprefix(request.script_root)  # type: ignore[arg-type]
    return (lab().public_url or request.url_root.rstrip("/")) + path
