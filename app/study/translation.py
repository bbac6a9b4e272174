"""The English that is left in a study in another language."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from causelab.spec import Path, Problem
from causelab.study import catalog, document, markup
from causelab.study.checks.words import shown_texts, strings_in
from causelab.study.interface import default_texts
from causelab.study.items.source import with_row
from causelab.study.schema import Study

_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])\s+|\n\s*\n|\n\s*- ")
_NAME = re.compile("[a-z0-9_]+")


def leftovers(study: Study, source: str) -> list[Problem]:
    """The texts with a sentence that is word for word a built-in study's, in the file's order.

    They do not stop a study from opening, since a name or a word can be the same in two languages.
    """
    if study.language.partition("-")[0] == "en":
        return []
    file = document.read(source)
    found = [*_in_texts(study), *_in_interface(study)]
    return sorted(
        (file.locate(with_row(each, study.item_tables)) for each in found),
        key=lambda problem: problem.line or 0,
    )


def _in_texts(study: Study) -> Iterator[Problem]:
    for path, text in shown_texts(study):
        if _is_wording(path, text) and (left := next(filter(_english().__contains__, _sentences(text)), "")):
            start = left if len(left) <= 60 else f"{left[:60]}…"
            yield Problem(path, f"“{start}”", "", quote=" ".join(left.split()[:3]))


def _in_interface(study: Study) -> Iterator[Problem]:
    english = default_texts()
    if default_texts(study.language) == english and (
        keys := [key for key, text in english.items() if study.texts.get(key, text) == text]
    ):
        message = f"Buttons and notices do not come in `{study.language}`."
        yield Problem(("language",), message, f"Translate these under `texts`: {', '.join(keys)}.")


def _is_wording(path: Path, text: str) -> bool:
    """Whether people read it. Names of steps, levels and models, and a task's parameters, are not read."""
    if "words" in path[:4] or path[-2:-1] == ("options",):
        return True
    is_level = any(
        key in ("when", "if") and above not in ("steps", "questions") for above, key in pairwise(path)
    )
    is_setting = (
        is_level
        or path[-1] in ("clip", "correct")
        or path[0] in ("texts", "factors", "within", "counterbalance")
    )
    return not (is_setting or _NAME.fullmatch(text))


def _sentences(text: str) -> Iterator[str]:
    for sentence in _BETWEEN_SENTENCES.split(text):
        if re.search("[A-Za-z]{2}", markup.PLACEHOLDER.sub("", sentence)):
            yield " ".join(sentence.split()).removeprefix("- ")


@cache
def _english() -> frozenset[str]:
    files = (catalog.data(path.stem) for path in catalog.FOLDER.glob("*.yaml"))
    return frozenset(each for file in files for _, text in strings_in(file) for each in _sentences(text))
