"""The families of models: each module of `analysis.models` that defines `FAMILY`, and installed plug-ins.

A family is loaded when it is asked for, so a broken plug-in stops only those who use it.
"""

import importlib
import pkgutil
import traceback
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from causelab.analysis import models
from causelab.analysis.models.checks import FamilyError
from causelab.analysis.models.family import Family
from causelab.errors import NotFoundError, UserError

ENTRY_POINTS = "causelab.families"


class BrokenFamilyError(UserError):
    """A family cannot be used until its package is put right."""

    status = 500


def families() -> dict[str, Family]:
    """Every family that can be used, by name: the built-in ones, then those of installed packages.

    One that is broken, or shares its name with another, is left out. Asking for it says why.
    """
    broken = faults()
    return {name: find(name) for name in names() if name not in broken}


@cache
def faults() -> dict[str, str]:
    """Why each family that `families` leaves out cannot be used."""
    found = {}
    for name in names():
        try:
            find(name)
        except BrokenFamilyError as error:
            found[name] = str(error)
    return found


def names() -> list[str]:
    return list(dict.fromkeys([*built_in(), *sorted(entry.name for entry in _entries())]))


def exists(name: str) -> bool:
    """Whether `names` has this one, without loading the others."""
    return any(entry.name == name for entry in _entries()) or _own(name) is not None


def built_in() -> dict[str, Family]:
    return {name: family for name in _modules() if (family := _own(name))}


@cache
def find(name: str) -> Family:
    """Raises `NotFoundError`, or `BrokenFamilyError` with the package and the cause."""
    own, entries = _own(name), [entry for entry in _entries() if entry.name == name]
    makers = ["causelab"] * (own is not None) + sorted(map(_package, entries))
    if len(makers) > 1:
        raise BrokenFamilyError(
            f"{' and '.join(makers)} each have a family `{name}`. Rename it in a plug-in, or uninstall that."
        )
    if not makers:
        # It loads pydantic, which a prediction does not otherwise need.
        from causelab.spec import suggest

        raise NotFoundError(f"There is no family `{name}`. {suggest(name, names())}")
    return own or _load(entries[0])


def cause(error: Exception) -> str:
    """An error in a family's code, and the line that raised it."""
    if isinstance(error, FamilyError):
        return str(error)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.line]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    # These name their file or module themselves.
    return f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError | ImportError) else place}"


def _load(entry: EntryPoint) -> Family:
    try:
        loaded = entry.load()
        family = getattr(loaded, "FAMILY", loaded)
        if not isinstance(family, Family):
            raise FamilyError(f"`{entry.value}` must be a module that defines `FAMILY = Family(...)`")
        if family.name != entry.name:
            raise FamilyError(f"its `Family` is called `{family.name}`, but must have the entry point's name")
    except Exception as error:
        raise BrokenFamilyError(
            f"The family `{entry.name}` of {_package(entry)} cannot be loaded: {cause(error)}. "
            "Correct the package, or uninstall it."
        ) from error
    return family


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module


def _own(name: str) -> Family | None:
    if name not in _modules():
        return None
    return getattr(importlib.import_module(f"{models.__name__}.{name}"), "FAMILY", None)


@cache
def _modules() -> list[str]:
    return [found.name for found in pkgutil.iter_modules(models.__path__)]


@cache
def _entries() -> list[EntryPoint]:
    return list(entry_points(group=ENTRY_POINTS))
