"""What the explorer and the design search need of a paradigm. A module here offers one family as sliders."""

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from causelab.paradigms.explorers.base import Explorer


@cache
def explorers() -> dict[str, "Explorer"]:
    """Every module's `EXPLORER`, by the name of its family."""
    names = [found.name for found in pkgutil.iter_modules(__path__) if found.name != "base"]
    each = (importlib.import_module(f"{__name__}.{name}").EXPLORER for name in names)
    return {explorer.family.name: explorer for explorer in each}
