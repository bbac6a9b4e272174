"""The headers that keep pages to themselves."""

import re

from flask import Response, request

POLICY = (
    "default-src 'self'; img-src 'self' data:; media-src 'self' blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)


def protect(response: Response) -> Response:
    headers = response.headers
    headers.setdefault("Content-Security-Policy", POLICY)
    headers.setdefault("Cache-Control", "no-store")
    headers["X-Content-Type-Options"] = "nosniff"
    # A run's address is its key, so no other site may learn it.
    headers["Referrer-Policy"] = "same-origin"
    if (response.location or "").startswith("http"):
        # Behind a proxy, the host and scheme that arrive here may not be the browser's.
        response.location = re.sub(f"^{re.escape(request.host_url)}(?![/\\\\])", "/", headers["Location"])
    return response
