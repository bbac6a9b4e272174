"""A study file's YAML as plain data, with the line of every key."""

import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import PlainScalarString

from causelab.errors import UserError
from causelab.spec import Json, Path, Problem
from causelab.study import pasting
from causelab.study.pasting import AS_A_BLOCK, IN_QUOTES
from causelab.study.scalars import DEEPEST, Written, yaml

T = TypeVar("T")
MOST_BYTES = 200_000
MOST_VALUES = 50_000
NO_TAGS = (
    "Study files hold only text, numbers, lists and mappings.",
    f"Remove the `!tag`, or {IN_QUOTES.lower()}.",
)
CUT_SHORT = ("This text would end at its `#`.", f"{IN_QUOTES}. For a comment, put a space after the `#`.")
SLIPS = {
    "mapping values are not": (
        "this line has a colon where none can be",
        f"{IN_QUOTES}, or mend the indent.",
    ),
    "found character '\\t'": ("this line has a tab", "Use spaces, to indent and within a text."),
    "found unknown escape": ("a backslash between double quotes has a meaning of its own", AS_A_BLOCK),
    "found undefined alias": ("a text starts with `*`", f"{IN_QUOTES}."),
    "could not find expected ':'": (
        "this line is neither `key: value` nor part of a text",
        "Indent it as far as the rest of its text, or add the colon and a space.",
    ),
    "expected <block end>": (
        "this line does not fit with those above",
        f"Check its indent. {IN_QUOTES} if it starts with a brace or holds an apostrophe.",
    ),
}
"""The common slips in plain words, each with its fix, by the start of the parser's own message."""


class StudyError(UserError):
    """A study file has problems."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems
        count = "1 problem" if len(problems) == 1 else f"{len(problems)} problems"
        super().__init__("\n".join([f"The study file has {count}:", *(f"  {each}" for each in problems)]))


@dataclass(frozen=True)
class Document:
    data: Json
    lines: Mapping[Path, int]
    source: str
    spellings: Mapping[Path, str]
    """How each number, `true` and `false` was typed."""

    def locate(self, problem: Problem) -> Problem:
        """Add the line of the problem's key, or of the nearest key above it that the file has."""
        paths = (problem.path[:length] for length in range(len(problem.path), 0, -1))
        line = next((self.lines[path] for path in paths if path in self.lines), 1)
        if problem.quote and problem.path in self.lines:
            end = min((start for start in self.lines.values() if start > line), default=None)
            text = self.source.split("\n")[line - 1 : end and end - 1]
            line += next((offset for offset, words in enumerate(text) if problem.quote in words), 0)
        return replace(problem, line=line)


def _refuse(message: str, fix: str, line: int = 1) -> StudyError:
    return StudyError([Problem((), message, fix, line)])


def explaining(reader: Callable[[str], T], source: str) -> T:
    """What `reader` makes of the source. If pasted text is the cause of its StudyError, that says so."""

    def problems_of(mended: str) -> list[Problem]:
        try:
            reader(mended)
        except StudyError as error:
            return error.problems
        return []

    try:
        return reader(source)
    except StudyError as error:
        raise StudyError(pasting.explained(source, error.problems, problems_of)) from None


def _parse(source: str) -> CommentedMap:
    """The file with its comments and layout, ready to be changed and written again."""
    if len(source.encode(errors="replace")) > MOST_BYTES:
        raise _refuse(f"The file is larger than {MOST_BYTES // 1000} kB.", "Shorten its texts.")
    try:
        tree = yaml().load(source.translate(pasting.FROM_WORD))
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        fix = "Indent with spaces, and put quotes around text that has a colon or starts with a brace."
        cause, fix = next((slip for start, slip in SLIPS.items() if cause.startswith(start)), (cause, fix))
        if isinstance(error, DuplicateKeyError):
            cause, fix = cause.partition(" with value")[0], "Keep one of the two."
        line = (mark.line if mark else source.count("\n", 0, getattr(error, "position", 0))) + 1
        raise _refuse(f"This is not valid YAML: {cause}.", fix, line) from None
    if not isinstance(tree, CommentedMap):
        raise _refuse("A study file is a list of `key: value` lines.", "Start with `causelab new`.")
    return tree


def dump(tree: object) -> str:
    buffer = io.StringIO()
    yaml().dump(tree, buffer)
    return buffer.getvalue()


def with_values(source: str, **values: object) -> str:
    """The same file with some top-level keys set. New keys go last, so comments keep their place."""
    tree = explaining(_parse, source)
    tree.update(values)
    return dump(tree)


def read(source: str) -> Document:
    """Raises StudyError if the text is not YAML, or is too large once its aliases are expanded."""
    return explaining(read_as_it_is, source)


def read_as_it_is(source: str) -> Document:
    """The same, with no search for the cause of a problem."""
    lines: dict[Path, int] = {}
    spellings: dict[Path, str] = {}
    hashes = {n: text for n, text in enumerate(source.split("\n"), 1) if re.search(r" #[^\s#]", text)}
    characters = 0

    def plain(node: Any, path: Path, line: int) -> Any:
        nonlocal characters
        lines[path] = line
        characters += len(node) if isinstance(node, str) else 0
        if len(lines) > MOST_VALUES or len(path) > DEEPEST or characters > 10 * MOST_BYTES:
            raise _refuse("The file's aliases expand too far.", "Use fewer `*aliases`.", line)
        if isinstance(node, CommentedMap | CommentedSeq) and node.tag.value:
            raise _refuse(*NO_TAGS, line)
        places = getattr(getattr(node, "lc", None), "data", None) or {}

        def line_of(key: object) -> int:
            return int(places[key][0]) + 1 if key in places else line

        if isinstance(node, CommentedMap):
            return {str(k): plain(v, (*path, str(k)), line_of(k)) for k, v in node.items()}
        if isinstance(node, CommentedSeq):
            return [plain(value, (*path, place), line_of(place)) for place, value in enumerate(node)]
        if isinstance(node, Written):
            spellings[path] = node.text
        # Quoted texts and blocks are of a subclass.
        before_hash = ":" if node is None else node if type(node) is str else None
        if before_hash and line in hashes and f"{before_hash} #" in hashes[line]:
            raise _refuse(*CUT_SHORT, line)
        if isinstance(node, PlainScalarString) and f"*{node.anchor.value}" not in source:
            raise _refuse("A text that starts with `&` would lose its first word.", f"{IN_QUOTES}.", line)
        return _scalar(node, line)

    return Document(plain(_parse(source), (), 1), lines, source, spellings)


def _scalar(node: object, line: int) -> object:
    if isinstance(node, Written):
        return node.value
    if node is None:
        return None
    if not isinstance(node, str):
        raise _refuse(*NO_TAGS, line)
    if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in node):
        raise _refuse("This text holds an escape that is not a character.", "Remove it.", line)
    return str(node)
