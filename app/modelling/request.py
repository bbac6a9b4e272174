"""What the user asked for, and by which interface."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from causelab.analysis.models.family import Family
from causelab.analysis.models.inputs import Setting
from causelab.errors import UserError
from causelab.tabular import Sheet
from causelab.tabular.sheet import quote
from causelab.terms import Terms

Say = Callable[[str], None]
"""Tells the user what was assumed or left out."""

READING = ("columns", "where", "missing", "sheet", "encoding", "decimal")
"""The fields of a request that say how to read its source."""


@dataclass(frozen=True)
class Request:
    """A family's inputs: from the rows of `source`, from `values` that hold for every row, or from both.

    `columns` maps an input to the source's name for it, `where` keeps the rows with given values, and
    `missing` lists the source's codes for a missing number. Whatever would have no effect is refused.
    """

    family: Family
    terms: Terms
    source: Path | Sheet | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    where: Sequence[tuple[str, str]] = ()
    missing: Sequence[str] = ()
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None

    def __post_init__(self) -> None:
        for name in self.values:
            if name not in self.family.inputs:
                raise foreign_input(self.terms.input(name), self.family, self.terms)
        for name in READING:
            needs_file = self.source is None or name in ("sheet", "encoding")
            if getattr(self, name) and needs_file and not isinstance(self.source, Path):
                raise UserError(f"{self.terms.option(name)} does nothing without a file. Leave it out.")
        if self.decimal not in (None, ".", ","):
            raise UserError(f"{self.terms.option('decimal')} must be '.' or ','.")
        for name in self.columns:
            self._check_column(name)

    def _check_column(self, name: str) -> None:
        inputs = self.family.inputs
        whole = [own for own, one in inputs.items() if not one.numbered or isinstance(one, Setting)]
        stem, _, number = name.rpartition("_")
        if name not in whole and not (stem in inputs and inputs[stem].numbered and number.isdecimal()):
            known = ", ".join(own if own in whole else f"{own}_1, {own}_2, ..." for own in inputs)
            option = self.terms.option("columns")
            raise UserError(f"{option}: {self.family.name} has no input {quote(name)}, only {known}.")


def foreign_input(typed: str, family: Family, terms: Terms) -> UserError:
    """The error for an input that this family does not have."""
    own = ", ".join(map(terms.input, family.inputs))
    return UserError(f"{typed} does not apply to the family {family.name}, which takes {own}.")
