"""How an interface spells what its user types, so that a message can say what to type instead."""

import shlex
from collections.abc import Collection
from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Terms:
    """The spelling of the library: keyword arguments. `taken` lists the interface's own keywords."""

    taken: Collection[str] = ()

    lacking: ClassVar[str] = "Pass data, or give one case as keywords: it lacks {}."
    """What to say of the required inputs that a single case lacks."""

    def option(self, name: str, value: object = None) -> str:
        """The option that the library calls `name`: alone, or with an example of its value."""
        return f"`{name}`" if value is None else f"`{name}={value!r}`"

    def keyword(self, name: str) -> str:
        """The keyword for a family's input, which has a prefix if the interface needs the name itself."""
        return f"input_{name}" if name in self.taken else name

    def input(self, name: str) -> str:
        return self.option(self.keyword(name))


class CommandTerms(Terms):
    lacking = "Name a file, or give one case as options: it lacks {}."

    def option(self, name: str, value: object = None) -> str:
        flag = _flag("column" if name == "columns" else name)
        match value:
            case None:
                return flag
            case dict():
                return " ".join(f"{flag} {key}={shlex.quote(each)}" for key, each in value.items())
            case list():
                return " ".join(f"{flag}={each}" for each in value)
            case tuple():
                return " ".join([flag, *map(str, value)])
        return f"{flag} {shlex.quote(str(value))}"

    def input(self, name: str) -> str:
        return _flag(self.keyword(name))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


COMMAND_TERMS = CommandTerms()
