"""What the explorer and the design search need of a paradigm. A module here adds one model family."""

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from causelab.paradigms.explorers.base import Explorer


@cache
def explorers() -> dict[str, "Explorer"]:
    """Every module's `EXPLORER`, named as its file."""
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name != "base"]
    return {name: importlib.import_module(f"{__name__}.{name}").EXPLORER for name in names}
