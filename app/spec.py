"""Base classes for what is declared once and then validated, documented and exported."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

Json = dict[str, Any]
Path = tuple[str | int, ...]
Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Wording = Annotated[str, Field(strict=True)]
"""Text for people. Unlike a name, it is not made from a number, which would lose how it was typed."""
Line = Annotated[Wording, Field(min_length=1, max_length=300)]
Markdown = Annotated[Wording, Field(max_length=20_000)]
Placeholder = Annotated[str, Field(pattern=r"^\{[^{}]{1,60}\}$")]
"""In place of a number: the word or the item's column that holds it, as in `"{item.seconds}"`."""


class Spec(BaseModel):
    """A part of a study file. A field's docstring is its entry in the reference and the JSON Schema."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        validate_default=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        serialize_by_alias=True,
        defer_build=True,
    )


class Reported(BaseModel):
    """Something that a browser reports. A field's docstring is its entry in the codebook."""

    model_config = ConfigDict(
        extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )


@dataclass(frozen=True)
class Problem:
    """A fault in a study file: where it is, what is wrong and how to put it right."""

    path: Path
    message: str
    fix: str
    line: int | None = None
    quote: str = ""
    """The words at fault, to find the very line within a long text."""

    def under(self, *path: str | int) -> "Problem":
        """The same problem, seen from further up the file."""
        return replace(self, path=(*path, *self.path))

    @property
    def key(self) -> str:
        return ".".join(map(str, self.path))

    def __str__(self) -> str:
        place = ", ".join(filter(None, [f"line {self.line}" if self.line else "", self.key]))
        return f"{place}{': ' if place else ''}{self.message} {self.fix}".rstrip()


def suggest(wrong: str, known: Any) -> str:
    """Advice for a name that is not among the known ones."""
    names = list(known)
    if close := get_close_matches(wrong, names, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(names[:30])}." if names else "None is defined."


def unknown(names: Iterable[str], known: Collection[str], kind: str, path: Path) -> Iterator[Problem]:
    """A problem for each of the names that is not a known one. `kind` says what they should name."""
    for name in names:
        if name not in known:
            yield Problem(path, f"There is no {kind} `{name}`.", suggest(name, known))


def spoken(name: str) -> str:
    """A name as it stands in a sentence."""
    return name.replace("_", " ")
