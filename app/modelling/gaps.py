"""What an empty cell means, and what the user is told of it."""

from collections.abc import Collection, Mapping

import numpy as np

from causelab.analysis.models.checks import Floats
from causelab.analysis.models.family import Family
from causelab.analysis.models.inputs import Alternatives, Number
from causelab.modelling.request import Say
from causelab.modelling.settings import Group
from causelab.tabular import Sheet


def say_assumed(family: Family, given: Collection[str], say: Say) -> None:
    """Say what is assumed where none of a set of alternative inputs is given."""
    for alternatives, names in _alternatives(family).items():
        if not set(names) & set(given):
            say(alternatives.if_none)


def filled(family: Family, table: Sheet, read: Mapping[str, Floats], say: Say) -> dict[str, Floats]:
    """The inputs read, with an empty cell at its default if it takes that. Otherwise it stays missing."""
    values = dict(read)
    empty = {name: np.isnan(read[name]).reshape(len(table.rows), -1).any(axis=1) for name in read}
    # Rows may use different alternatives, so only a row with none of them lacks anything.
    for alternatives, names in _alternatives(family).items():
        if present := [name for name in names if name in empty]:
            none = np.all([empty.pop(name) for name in present], axis=0)
            empty[present[0] if len(present) == 1 else alternatives.name] = none
    for name, gaps in empty.items():
        if not gaps.any():
            continue
        one, rows = family.inputs.get(name), f"{table.name}, {table.name_rows(np.flatnonzero(gaps))}"
        if isinstance(one, Number) and one.default_if_empty and not one.required and one.default is not None:
            values[name] = np.where(gaps, one.default, read[name])
            say(f"{rows}: {name} is empty, and is taken as {one.default}.")
        else:
            say(f"{rows}: {name} is missing, so the models that need it predict nothing.")
    return values


def runnable(
    family: Family, table: Sheet, read: Collection[str], groups: list[Group], say: Say
) -> list[Group]:
    """The groups of rows that have every required setting. `read` names the settings in the table."""
    for name in read:
        if places := sorted(place for given, own in groups if name not in given for place in own):
            result = "so nothing is predicted" if family.inputs[name].required else "and keeps its default"
            say(f"{table.name}, {table.name_rows(places)}: {name} is empty, {result}.")
    required = {name for name in read if family.inputs[name].required}
    return [(given, places) for given, places in groups if required <= given.keys()]


def _alternatives(family: Family) -> dict[Alternatives, list[str]]:
    found: dict[Alternatives, list[str]] = {}
    for name, one in family.inputs.items():
        if isinstance(one, Number) and one.among:
            found.setdefault(one.among, []).append(name)
    return found
