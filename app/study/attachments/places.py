"""Where a study's files are looked for."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from pathlib import Path

from causelab.errors import UserError
from causelab.study import catalog
from causelab.study.attachments.facts import FileFacts, check_name_and_size, examine


class MissingFileError(UserError):
    """The message is advice on where to put the file."""


class Files(ABC):
    """A study's own files, and behind them those of the built-in studies."""

    @property
    @abstractmethod
    def own(self) -> Collection[str]:
        """The names."""

    @abstractmethod
    def own_facts(self, name: str) -> FileFacts: ...

    @abstractmethod
    def own_content(self, name: str) -> bytes: ...

    def facts(self, name: str) -> FileFacts:
        """Raises MissingFileError, or UserError for a file that cannot be used."""
        return self._holder(name).own_facts(name)

    def content(self, name: str) -> bytes:
        return self._holder(name).own_content(name)

    def _holder(self, name: str) -> "Files":
        for files in (self, BUILT_IN):
            if name in files.own:
                return files
        if alike := self._by_loose_name.get(_loose(name)):
            raise MissingFileError(f"Did you mean `{alike}`?")
        raise MissingFileError(
            "Put it beside the study file, or upload it in the dashboard; other sites cannot be used."
        )

    @cached_property
    def _by_loose_name(self) -> dict[str, str]:
        return {_loose(name): name for name in self.own}


def _loose(name: str) -> str:
    """What is left of a name without its folder, ending and letter case."""
    return Path(name.replace("\\", "/")).stem.casefold()


class Folder(Files):
    """The files in a folder, and in the folders directly within it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._facts: dict[str, FileFacts] = {}

    @cached_property
    def own(self) -> dict[str, list[Path]]:
        below = defaultdict(list)
        for path in self._path.glob("[!.]*/*"):
            below[path.name].append(path)
        return below | {path.name: [path] for path in self._path.glob("*") if not path.is_dir()}

    def own_facts(self, name: str) -> FileFacts:
        if name not in self._facts:
            self._facts[name] = examine(name, self.own_content(name))
        return self._facts[name]

    def own_content(self, name: str) -> bytes:
        path, *others = sorted(self.own[name])
        if others:
            raise UserError(f"{name} is in both {path.parent.name} and {others[0].parent.name}. Rename one.")
        try:
            check_name_and_size(name, path.stat().st_size)
            return path.read_bytes()
        except OSError as error:
            raise UserError(f"Cannot read {name}: {error.strerror}.") from None


BUILT_IN = Folder(catalog.FOLDER / "files")
