"""The built-in studies. A file whose name starts with `_` holds what several of them share."""

from functools import cache
from pathlib import Path

from causelab.errors import NotFoundError
from causelab.spec import Json, suggest
from causelab.study import document

FOLDER = Path(__file__).parent.parent / "catalog"
BLANK = "blank"
"""A short start for a lab's own study."""


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("[!_]*.yaml") if path.stem != BLANK)


def source(name: str) -> str:
    """The text of a built-in study or shared part."""
    if name not in {path.stem for path in FOLDER.glob("*.yaml")}:
        raise NotFoundError(f"There is no built-in study `{name}`. {suggest(name, [BLANK, *names()])}")
    return (FOLDER / f"{name}.yaml").read_text(encoding="utf-8")


@cache
def data(name: str) -> Json:
    """The file's own keys, without those of what it extends."""
    return document.read(source(name)).data
