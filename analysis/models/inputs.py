"""The kinds of input that a family takes. Each annotates a parameter of the family's function.

The parameter gives the input its name and its default, and one without a default is required::

    def predict(w: Annotated[ArrayLike, Number("The cause's strength.", Range(0, 1))] = 1): ...
"""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ParamSpec, TypeVar

import numpy as np

from causelab.analysis.models.checks import InputError, Range, any_number

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Input:
    """What all kinds have. `name` and `default` are filled in from the parameter."""

    meaning: str
    range: Range = any_number
    _: KW_ONLY
    name: str = ""
    default: Any = inspect.Parameter.empty

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def numbered(self) -> bool:
        """Whether a file can give it in the columns NAME_1, NAME_2 and so on."""
        return False

    def check(self, value: Any) -> Any:
        """The value as the function gets it. An impossible one raises `InputError`."""
        return self.range(self.name, value)


@dataclass(frozen=True)
class Alternatives:
    """Several inputs of which a case needs only some. `if_none` says what is assumed without any."""

    name: str
    if_none: str


@dataclass(frozen=True, kw_only=True)
class Number(Input):
    """One number for each case. The function gets an array, with NaN where a number is missing."""

    among: Alternatives | None = None
    default_if_empty: bool = True
    """Whether an empty cell in a file takes the default, if that is a number, or stays missing."""


@dataclass(frozen=True, kw_only=True)
class Series(Input):
    """Several numbers for each case, along an array's last axis."""

    of: str
    """What the numbers belong to, in the plural. Series of the same things must be equally long."""

    @property
    def numbered(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Setting(Input):
    """A word or some numbers for all the cases of one call. Rows that differ in it get separate calls.

    The function gets one of `words`, a float if `size` is 1, and otherwise a tuple of floats.
    """

    words: Sequence[str] = ()
    size: int | None = None
    """How many numbers it takes: None for any, and 0 if it takes only words."""

    @property
    def numbered(self) -> bool:
        return self.size not in (0, 1)

    @property
    def takes(self) -> str:
        """Its possible values, in words."""
        numbers = {None: "numbers", 0: "", 1: "a number"}.get(self.size, f"{self.size} numbers")
        words = f"one of {', '.join(self.words)}" if self.words else ""
        return " or ".join(filter(None, [words, numbers]))

    def check(self, value: Any) -> Any:
        if isinstance(value, str):
            if value not in self.words:
                raise InputError(self.name, f"must be {self.takes}, not {value!r}")
            return value
        values = np.atleast_1d(super().check(value))
        fits = values.size > 0 and values.ndim == 1 and self.size in (None, values.size)
        if not fits or np.isnan(values).any():
            raise InputError(self.name, f"must be {self.takes}")
        return values.item() if self.size == 1 else tuple(values.tolist())


def declared(function: Callable[..., object]) -> dict[str, Input]:
    """The inputs that a function's parameters declare, in their order."""
    inputs: dict[str, Input] = {}
    for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
        marks = getattr(parameter.annotation, "__metadata__", ())
        kinds = [mark for mark in marks if isinstance(mark, Number | Series | Setting)]
        if kinds:
            inputs[name] = replace(kinds[0], name=name, default=parameter.default)
    return inputs


def check_all(inputs: Mapping[str, Input], given: Mapping[str, Any]) -> dict[str, Any]:
    """Every input's value or default, checked. None stays None where that is the default."""
    values = {name: given.get(name, one.default) for name, one in inputs.items()}
    lengths: dict[str, dict[str, int]] = {}
    for name, one in inputs.items():
        if values[name] is not None or one.default is not None:
            values[name] = one.check(values[name])
        if isinstance(one, Series) and np.ndim(values[name]):
            lengths.setdefault(one.of, {})[name] = values[name].shape[-1]
    for things, own in lengths.items():
        most = max(own.values())
        for name, length in own.items():
            if length < most:
                raise InputError(name, f"needs a value for each of the {most} {things}, but has {length}")
    return values


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """Make a function check its arguments as declared, also when it is called without its family."""
    inputs, signature = declared(function), inspect.signature(function)
    by_name: Callable[..., T] = function

    @functools.wraps(function)
    def checking(*args: P.args, **kwargs: P.kwargs) -> T:
        given = signature.bind(*args, **kwargs).arguments
        return by_name(**given | check_all(inputs, given))

    return checking
