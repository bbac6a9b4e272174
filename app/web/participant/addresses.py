"""Links as they arrive, after mail programs, chats and recruiters have had their way with them."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, quote

from flask import abort, redirect, request, url_for
from werkzeug import Response

_UNSEEN = " \t\r\n\xa0\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u202f\u2060\u2066\u2069\ufeff"
_HEAD = f"{_UNSEEN}\"'`“”„‘’«»"
# What a sentence, a bracket or a chat's formatting leaves at the end of a link.
_TAIL = f"{_HEAD}.,;:!)]>*~|/\\…。，、）،"
_PATH = re.compile(rf"(?P<name>[\w-]+)[{re.escape(_TAIL)}]*(?:[?&](?P<query>.*))?", re.DOTALL)
_SEPARATOR = re.compile(r"(?:[?&;#]|\\u0026)(?:amp;)*\s*(?=[\w-]+=)")


def mended(last_part: str) -> Response | None:
    """A redirect, if the request's path goes on after the name or token that its last part starts with."""
    found = _PATH.fullmatch(last_part) or abort(404)
    if found["name"] == last_part:
        return None
    values: dict[str, Any] = dict.fromkeys(request.view_args or {}, found["name"])
    own = url_for(request.endpoint or "", **values)
    queries = (found["query"] or "", request.query_string)
    query = "&".join(quote(each, safe="%&=+") for each in queries if each)
    return redirect(f"{own}?{query}" if query else own)


def parameters(query: str, names: Iterable[str]) -> dict[str, list[str]]:
    """Every value that the query has for each of these names.

    Another letter case, or a parameter that has ended up within another, counts only if nothing else does.
    """
    own: list[tuple[str, str]] = []
    within: list[tuple[str, str]] = []
    for key, value in parse_qsl(query, keep_blank_values=True):
        first, *rest = (piece.partition("=")[::2] for piece in _SEPARATOR.split(f"{key}={value}".rstrip("=")))
        own.append(first)
        # Another link's parameters are not this one's.
        within += rest if "/" not in first[1] else []

    def values(name: str) -> list[str]:
        exact = [value for key, value in own if key == name]
        folded = (
            [value for key, value in pairs if key.strip().lower() == name.lower()] for pairs in (own, within)
        )
        return [_cleaned(value) for value in exact or next(filter(None, folded), [])]

    return {name: found for name in names if (found := values(name))}


def _cleaned(value: str) -> str:
    text = value.lstrip(_HEAD).rstrip(f"{_TAIL}?#&")
    # The plus in an email address is read as a space unless it was encoded.
    return text.replace(" ", "+") if "@" in text else text
