"""A study's texts as participants get them: rendered, with their pictures, in their language's direction."""

from collections.abc import Mapping
from dataclasses import dataclass

from causelab.study import direction, markup

Typeset = str | dict[str, str]
"""A title or a label: plain text or, if it has formatting, its `html` and its `plain text`."""


@dataclass(frozen=True)
class Typesetter:
    pictures: str = ""
    """The address of the pictures' folder."""
    right_to_left: bool = False

    @classmethod
    def of(cls, language: str, pictures: str = "") -> "Typesetter":
        return cls(pictures, direction.is_right_to_left(language))

    def fill(self, text: str, values: Mapping[str, str], *, keep_unknown: bool = False) -> str:
        return markup.fill(text, values, keep_unknown=keep_unknown, isolate=self.right_to_left)

    def html(self, text: str) -> str:
        return markup.render(text, self.pictures, isolate=self.right_to_left)

    def line(self, text: str) -> Typeset:
        plain = markup.plain_line(text)
        plain = direction.isolated(plain) if self.right_to_left else plain
        html = markup.render_line(text, self.pictures, isolate=self.right_to_left)
        return plain if html is None else {"html": html, "plain text": plain}
