"""A request from the arguments of the library's functions."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from causelab import family_registry
from causelab.analysis.models.family import Family
from causelab.errors import UserError
from causelab.modelling import frames
from causelab.modelling.request import Request
from causelab.tabular import Sheet, cells
from causelab.terms import Terms


def request(
    family: str | Family,
    data: object,
    inputs: Mapping[str, Any],
    terms: Terms,
    columns: Mapping[str, str] | None,
    where: Mapping[str, object] | None,
    missing: object,
) -> Request:
    """An input that is None is not given."""
    found = family if isinstance(family, Family) else family_registry.find(family)
    for name, given in (("columns", columns), ("where", where)):
        if given is not None and not isinstance(given, Mapping):
            raise UserError(f"{terms.option(name)} must be a dict, not {type(given).__name__}.")
    pairs = []
    for column, wanted in (where or {}).items():
        if not (texts := _texts(wanted)):
            raise UserError(f"{terms.option('where')} has no value for {column!r}.")
        pairs += [(column, text) for text in texts]
    names = {terms.keyword(name): name for name in found.inputs}
    values = {names.get(keyword, keyword): value for keyword, value in inputs.items() if value is not None}
    return Request(found, terms, _source(data, terms), values, columns or {}, pairs, _texts(missing))


def listed(given: Any) -> list[Any]:
    """One value, or several, as a list."""
    if given is None:
        return []
    return [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)


def _source(data: object, terms: Terms) -> Path | Sheet | None:
    if isinstance(data, pd.DataFrame):
        return frames.sheet_of(data, terms)
    if isinstance(data, str | PathLike):
        return Path(data)
    if data is not None:
        raise UserError(f"The data must be a pandas data frame or a file's path, not {type(data).__name__}.")
    return None


def _texts(given: object) -> list[str]:
    return [cells.text(frames.cell(value)) for value in listed(given)]
