"""A study's texts: placeholders and Markdown. Neither can carry code or script."""

import re
from collections.abc import Mapping
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from causelab.study import direction

PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}\n]{0,60})\}")
LONGEST_TEXT = 50_000
LONGEST_ADDRESS = 500
WORDS_PER_SECOND = 3.5

_CODE_OR_STAR = re.compile(r"(`[^`]*`)|(?<=\w)\*(?=\w)")
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


class TextError(ValueError):
    """A text cannot be filled in."""

    def __init__(self, message: str, placeholder: str = "") -> None:
        super().__init__(message)
        self.placeholder = placeholder


def placeholders_in(text: str) -> list[str]:
    return [match[1] for match in PLACEHOLDER.finditer(text) if match[1] is not None]


def fill(text: str, values: Mapping[str, str], *, keep_unknown: bool = False, isolate: bool = False) -> str:
    """Replace each `{name}` once. `{{` and `}}` stand for braces.

    With `isolate`, here and below, left-to-right text is marked to keep its order among right-to-left text.
    """
    length = len(text)

    def replace(match: re.Match[str]) -> str:
        nonlocal length
        if match[1] is None:
            return match[0][0]
        if match[1] not in values and not keep_unknown:
            raise TextError(f"The placeholder {match[0]} has no value here.", match[1])
        value = values.get(match[1], match[0])
        length += len(value)
        if length > LONGEST_TEXT:
            raise TextError(f"A text grows past {LONGEST_TEXT:,} characters when it is filled in.")
        # The marks would break an address, and Markdown that takes several lines.
        if isolate and match[1] in values and "\n" not in value and not _in_address(text, match.start()):
            return direction.isolated(value)
        return value

    return PLACEHOLDER.sub(replace, text)


def _in_address(text: str, place: int) -> bool:
    word = text[max(0, place - LONGEST_ADDRESS) : place].rpartition(" ")[2].rpartition(")")[2]
    return "](" in word or "<" in word or "://" in word


@lru_cache(maxsize=2048)
def render(text: str, pictures: str, *, isolate: bool = False) -> str:
    """Markdown as safe HTML. Pictures are looked up under the address `pictures`."""
    return _as_html(_markdown.parse(text), pictures, isolate)


@lru_cache(maxsize=8192)
def render_line(text: str, pictures: str, *, isolate: bool = False) -> str | None:
    """The same for a title or a label, in which `1.` starts no list. None if it has no formatting."""
    tokens = _parse_line(text)
    if all(token.type in ("text", "softbreak") for token in _inline(tokens)):
        return None
    return _as_html(tokens, pictures, isolate)


def _parse_line(text: str) -> list[Token]:
    """A lone star within a word is meant as it stands, as in `Schüler*in` and `2*3*4`."""
    return _markdown.parseInline(_CODE_OR_STAR.sub(lambda found: found[1] or r"\*", text))


def _as_html(tokens: list[Token], pictures: str, isolate: bool) -> str:
    for token in _inline(tokens):
        if token.type == "image":
            token.attrSet("src", f"{pictures}{token.attrGet('src')}")
        elif token.type == "link_open":
            token.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    for token in tokens:
        # Column alignment arrives as an inline style, which the Content-Security-Policy refuses.
        token.attrs.pop("style", None)
        if isolate and token.children and direction.is_foreign(token.content):
            start, end = (Token("text", "", 0, content=mark) for mark in (direction.START, direction.END))
            token.children = [start, *token.children, end]
    html: str = _markdown.renderer.render(tokens, _markdown.options, {})
    return html


def plain(text: str) -> str:
    """Markdown as one line without formatting. Commas part a table's cells, and semicolons its rows."""
    html = re.sub(r"</t[dh]>\n</tr>", ";", render(text, ""))
    return Markup(re.sub(r"</t[dh]>", ",", html)).striptags()


@lru_cache(maxsize=8192)
def plain_line(text: str) -> str:
    """A title or a label without formatting. A picture gives its description, or else its name."""

    def words(token: Token) -> str:
        if token.type == "image":
            return token.content or str(token.attrGet("src"))
        return " " if token.type.endswith("break") else token.content

    return "".join(map(words, _inline(_parse_line(text))))


@lru_cache(maxsize=2048)
def pictures_in(text: str) -> list[str]:
    if "![" not in text:
        return []
    return [str(token.attrGet("src")) for token in _inline(_markdown.parse(text)) if token.type == "image"]


def reading_seconds(text: str) -> float:
    return len(text.split()) / WORDS_PER_SECOND


def _inline(tokens: list[Token]) -> list[Token]:
    return [child for token in tokens for child in token.children or []]
