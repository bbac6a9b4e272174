"""The kinds of task: each module here or in `towers` that defines `PARADIGM`, and those of plug-ins."""

import importlib
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType

from causelab.discovery import modules_in
from causelab.errors import UserError
from causelab.locations import STATIC
from causelab.paradigms.base import Paradigm

ENTRY_POINTS = "causelab.paradigms"


@cache
def _built_in() -> dict[str, ModuleType]:
    modules = modules_in(__name__) | modules_in(f"{__name__}.towers")
    return {name: module for name, module in sorted(modules.items()) if hasattr(module, "PARADIGM")}


@cache
def _plug_ins() -> dict[str, ModuleType]:
    modules = {}
    for entry in entry_points(group=ENTRY_POINTS):
        if entry.name in _built_in() or entry.name in modules:
            raise UserError(f"Two paradigms are called `{entry.name}`. Rename the one in {entry.module}.")
        modules[entry.name] = importlib.import_module(entry.module)
    return modules


@cache
def paradigms() -> dict[str, type[Paradigm]]:
    """Every paradigm, by the name that study files use."""
    return {name: module.PARADIGM for name, module in (_built_in() | _plug_ins()).items()}


def browser_folder(name: str) -> Path:
    """The folder with a paradigm's `NAME.js` and its art. A plug-in's is `static`, beside its module."""
    if name in _plug_ins():
        return Path(str(_plug_ins()[name].__file__)).parent / "static"
    return STATIC / "paradigms"
