"""Finding a package's modules, so that adding one needs no entry in a list."""

import importlib
import pkgutil
from types import ModuleType


def modules_in(package: str) -> dict[str, ModuleType]:
    """Import the package's own modules, and return them by name in alphabetical order."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__)
    names = sorted(each.name for each in found if not each.ispkg)
    return {name: importlib.import_module(f"{package}.{name}") for name in names}
