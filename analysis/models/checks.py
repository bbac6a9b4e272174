"""Turn arguments into float arrays, refusing impossible values. NaN passes as a missing value."""

import math
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]

MAX_COUNT = 1_000_000


class InputError(ValueError):
    """An impossible argument, with the position of its first impossible value (empty for a scalar)."""

    def __init__(self, argument: str, problem: str, index: tuple[int, ...] = ()) -> None:
        super().__init__(argument, problem, index)
        self.argument, self.problem, self.index = argument, problem, index

    def __str__(self) -> str:
        place = f" (at index {', '.join(map(str, self.index))})" if self.index else ""
        return f"{self.argument} {self.problem}{place}"


class FamilyError(Exception):
    """A family is declared wrongly, or its function does not do what is declared."""


def refuse(wrong: ArrayLike, argument: str, problem: str, values: Floats | None = None) -> None:
    """Raise for the first true element of `wrong`, quoting that element of `values` if they are given."""
    mask = np.asarray(wrong)
    if mask.any():
        index = tuple(int(i) for i in np.unravel_index(mask.argmax(), mask.shape))
        found = "" if values is None else f", not {np.broadcast_to(values, mask.shape)[index]:.12g}"
        raise InputError(argument, problem + found, index)


def finite(name: str, value: ArrayLike | None) -> Floats:
    """Any number short of infinity. None is missing."""
    try:
        values = np.asarray(value, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(name, "must be a number or an array of numbers") from error
    refuse(np.isinf(values), name, "must be finite", values)
    return values


@dataclass(frozen=True)
class Range:
    """The values that an input or a model can have. Both bounds are included, unless `above` is set."""

    low: float = -math.inf
    high: float = math.inf
    _: KW_ONLY
    above: bool = False
    """Whether a value must be above `low`."""
    whole: bool = False

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise FamilyError(f"a range's lower bound comes first, unlike in {self.low} to {self.high}")

    @property
    def bounded(self) -> bool:
        return math.isfinite(self.high - self.low)

    def __call__(self, name: str, value: ArrayLike | None) -> Floats:
        """The argument `name` as an array. A value outside the range raises `InputError`."""
        values = finite(name, value)
        too_low = values <= self.low if self.above else values < self.low
        if (outside := too_low | (values > self.high)).any():
            refuse(outside, name, f"must be {self.bounds}", values)
        if self.whole:
            refuse(values % 1 > 0, name, "must be a whole number", values)
        return values

    @property
    def bounds(self) -> str:
        """The bounds in words, or nothing if there are none."""
        low, high = f"{self.low:,.12g}", f"{self.high:,.12g}"
        if self.bounded:
            return f"above {low} and at most {high}" if self.above else f"between {low} and {high}"
        if self.low > -math.inf:
            return f"above {low}" if self.above else f"{low} or more"
        return f"at most {high}" if self.high < math.inf else ""


any_number = Range()
probability = Range(0, 1)
signed = Range(-1, 1)
positive = Range(0, above=True)
non_negative = Range(0)
count = Range(0, MAX_COUNT, whole=True)
positive_count = Range(1, MAX_COUNT, whole=True)


def broadcast(**given: ArrayLike | None) -> tuple[Floats, ...]:
    """The arrays in their common shape, in the order given. None is missing."""
    arrays = {name: np.asarray(value, dtype=np.float64) for name, value in given.items()}
    shape: tuple[int, ...] = ()
    for name, array in arrays.items():
        try:
            shape = np.broadcast_shapes(shape, array.shape)
        except ValueError as error:
            raise InputError(name, f"has shape {array.shape}, but the others have {shape}") from error
    return tuple(np.broadcast_to(array, shape) for array in arrays.values())


def ratio(numerator: ArrayLike, denominator: ArrayLike) -> Floats:
    """A quotient that is missing where the denominator is 0."""
    return np.asarray(np.divide(numerator, np.where(np.equal(denominator, 0), np.nan, denominator)))
