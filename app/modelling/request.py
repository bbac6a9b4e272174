"""What the user asked for, and the inputs that each family of models takes."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Family:
    """Each input can be a column or an option. The family takes `settings` once, and the rest by case."""

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()

    @property
    def inputs(self) -> tuple[str, ...]:
        return self.required + self.optional + self.settings


TIMING = ("shape_c", "scale_c", "shape_a", "scale_a", "latency_c", "latency_a", "alpha")
# Inputs with a column for each period or cause: treated_1, treated_2 and so on.
SERIES = ("treated", "control", "w", "gamma_shape", "gamma_scale", "b", "onset")

FAMILIES = {
    "race": Family(("w_c", "w_a"), ("b_c", "b_a", "onset_gap", *TIMING)),
    "causes": Family(("w", "gamma_shape", "gamma_scale"), ("b", "onset", "effect_time")),
    "contingency": Family(
        ("treated_with", "treated_without", "control_with", "control_without"),
        ("alpha", "prior_link"),
        ("prior_c", "prior_a"),
    ),
    "rates": Family(("group_size", "treated", "control"), settings=("weights",)),
}


@dataclass(frozen=True)
class Request:
    """A family's inputs: from a file, from `values` that hold for every row, or from both.

    `columns` maps an input to the file's name for it, `where` keeps the rows with given values, and
    `missing` lists the file's codes for a missing number.
    """

    family: str
    file: Path | None = None
    values: Mapping[str, Any] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)
    where: Sequence[tuple[str, str]] = ()
    missing: Sequence[str] = ()
    sheet: str | None = None
    encoding: str = "utf-8"
    decimal: str | None = None


def option(name: str) -> str:
    """The command-line option that gives an input."""
    return "--" + name.replace("_", "-")


def number(text: str) -> float:
    try:
        if math.isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a number such as 0.5.")


def series(text: str) -> tuple[float, ...]:
    if re.search(r"\d,\d", text) and re.search(r"\d\s+[-+.\d]", text):
        raise ValueError(f"{text!r} has both commas and spaces between digits. Write decimals as in 0.5.")
    return tuple(number(part) for part in text.replace(",", " ").split())


def setting(text: str) -> str | tuple[float, ...]:
    """A word, or several numbers."""
    return text.casefold() if text.isalpha() else series(text)
