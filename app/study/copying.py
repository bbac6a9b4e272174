"""A built-in study as one file that holds everything, for a lab to change."""

import re
import textwrap
import unicodedata
from functools import cache

from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from causelab.spec import Json
from causelab.study import catalog, document
from causelab.study.checks.words import strings_in
from causelab.study.loading import extended
from causelab.study.schema import Study

ONE_LINE = 88
LONGEST_STEM = 54
EXAMPLES = {
    "texts": {"next": "Continue"},
    "exclude": {"failed_attention": 2},
    "recruitment": {"source": "anonymous"},
}
"""Sections that the built-in studies do without. A copy shows them as comments."""


def slug(text: str) -> str:
    """A study's name from what someone typed, with room for a random ending. Letters lose their accents."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall("[a-z0-9]+", bare))[:LONGEST_STEM].rstrip("-")


@cache
def standalone(built_in: str, name: str) -> str:
    """The study with what it extends written out, under a new name. The blank one keeps its own comments."""
    if built_in == catalog.BLANK:
        return re.sub("(?m)^name: .*$", f"name: {name}", catalog.source(built_in), count=1)
    return written_out(extended(catalog.data(built_in)), name)


def written_out(study: Json, name: str) -> str:
    """A study's data as a file, with each section explained."""
    data = {"language": "en"} | study | {"format": 1, "name": name}
    parts = []
    for key, field in Study.model_fields.items():
        comment = textwrap.fill(field.description or "", 100, initial_indent="# ", subsequent_indent="# ")
        if key in data:
            parts.append(f"{comment}\n{document.dump({key: _laid_out(data[key], depth=0)})}")
        elif key in EXAMPLES:
            parts.append(f"{comment}\n{textwrap.indent(document.dump({key: EXAMPLES[key]}), '# ')}")
    return "\n".join(parts)


def _laid_out(value: object, depth: int) -> object:
    """Long texts become blocks, and short mappings and lists take one line unless they hold wording.

    Between braces, a comma that someone adds to a text would end it.
    """
    if isinstance(value, str):
        return LiteralScalarString(value) if "\n" in value else value
    node: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        node = CommentedMap((key, _laid_out(inner, depth + 1)) for key, inner in value.items())
    elif isinstance(value, list):
        node = CommentedSeq(_laid_out(inner, depth + 1) for inner in value)
    else:
        return value
    worded = any(re.search(r"\s|^[A-Z][a-z]", text) for _, text in strings_in(value))
    if depth and len(repr(value)) <= ONE_LINE and not worded:
        node.fa.set_flow_style()
    return node
