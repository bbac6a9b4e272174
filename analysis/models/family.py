"""A family of models: one function, with its inputs, models and sources declared beside it."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from causelab.analysis import columns
from causelab.analysis.models.checks import FamilyError, Floats, InputError, Range, probability
from causelab.analysis.models.inputs import Input, Number, Series, Setting, check_all, declared

_NAME = re.compile(r"[a-z][a-z0-9_]*")
# Tables of ratings have these columns beside those of the models.
_TAKEN = {"score", "participant", "condition", "question", "level", columns.WITHIN_CONDITION, *columns.ENDS}


@dataclass(frozen=True)
class Model:
    """One column of predictions. A model whose `range` lacks a bound gets no RMSE, and is not compared."""

    meaning: str
    range: Range = probability

    def ends(self, *, signed_scale: bool) -> tuple[float, float]:
        """The predictions that stand for the two ends of a rating scale.

        They are the ends of the range. But a model that runs from -x to x has "no effect" at 0, as a scale
        from -100 to 100 has. A scale that is not signed in this way spans only the model's upper half.
        """
        low, high = self.range.low, self.range.high
        if not self.range.bounded:
            return 0, 1
        return (0, high) if low == -high and not signed_scale else (low, high)


@dataclass(frozen=True)
class Family:
    """Models that share their inputs. Options, columns, the API and the manual are derived from it.

    Each parameter of `function` is annotated with a `Number`, `Series` or `Setting`. The function gets
    checked values, and returns an array for each of `models`, with NaN where a model is undefined. It
    raises `InputError` for inputs that do not go together. A faulty declaration raises `FamilyError`.
    """

    name: str
    summary: str
    """A sentence or two on the question that the models answer."""
    function: Callable[..., Mapping[str, ArrayLike]]
    models: Mapping[str, Model]
    sources: Sequence[str] = ()
    """Where the models were published."""
    inputs: Mapping[str, Input] = field(init=False)
    """What the function's parameters declare."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "inputs", declared(self.function))
        for name, parameter in inspect.signature(self.function).parameters.items():
            by_name = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
            if name not in self.inputs or not by_name:
                raise FamilyError(
                    f"the parameter `{name}` must be a keyword, annotated with a Number, Series or Setting, "
                    f'as in `{name}: Annotated[ArrayLike, Number("What it means.")]`'
                )
        if not self.inputs or not self.models or not all(isinstance(m, Model) for m in self.models.values()):
            raise FamilyError("a family needs at least one input, and a `Model` for each of its models")
        if isinstance(self.sources, str):
            raise FamilyError("`sources` must be a list of texts")
        for name in (self.name, *self.inputs, *self.models):
            if not _NAME.fullmatch(name):
                raise FamilyError(f"`{name}` must be lower-case letters, digits and _, with a letter first")
        if taken := sorted(_TAKEN.intersection(self.models)):
            raise FamilyError(f"a model cannot be called `{taken[0]}`, which is a column of ratings")
        for one in self.inputs.values():
            self._check_declaration(one)

    def _check_declaration(self, one: Input) -> None:
        # Columns are matched without their punctuation.
        column = re.compile(one.name.replace("_", "") + (r"\d*" if one.numbered else ""))
        for other in self.inputs:
            if other != one.name and column.fullmatch(other.replace("_", "")):
                raise FamilyError(f"the columns of `{one.name}` and `{other}` cannot be told apart")
        words = one.words if isinstance(one, Setting) else ()
        if isinstance(words, str) or not all(map(_NAME.fullmatch, words)):
            raise FamilyError(f"the words of `{one.name}` must be a list of names in lower case")
        if not one.required and one.default is not None:
            try:
                one.check(one.default)
            except InputError as error:
                raise FamilyError(f"the default of {error}") from None

    @property
    def meanings(self) -> dict[str, str]:
        """Each model's meaning, as a paradigm's `models` lists them."""
        return {name: model.meaning for name, model in self.models.items()}

    def predict(self, **given: Any) -> dict[str, Floats]:
        """An array for each model, with a value for each case. Numbers and series broadcast.

        An unknown, lacking or impossible input raises `InputError`. If the function returns anything but
        the declared models, that raises `FamilyError`.
        """
        for name in given.keys() - self.inputs.keys():
            raise InputError(name, f"does not apply to the family {self.name}")
        for name, one in self.inputs.items():
            if one.required and name not in given:
                raise InputError(name, "is required")
        values = check_all(self.inputs, given)
        found = self.function(**values)
        if not isinstance(found, Mapping) or found.keys() != self.models.keys():
            got = ", ".join(map(str, found)) if isinstance(found, Mapping) else type(found).__name__
            raise FamilyError(f"its function must return a dict of {', '.join(self.models)}, not of {got}")
        cases = np.broadcast_shapes(
            *(np.shape(values[name]) for name, one in self.inputs.items() if isinstance(one, Number)),
            *(np.shape(values[name])[:-1] for name, one in self.inputs.items() if isinstance(one, Series)),
        )
        return {name: _per_case(name, found[name], cases) for name in self.models}


def _per_case(name: str, values: ArrayLike, cases: tuple[int, ...]) -> Floats:
    try:
        return np.array(np.broadcast_to(values, cases), dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise FamilyError(f"the model `{name}` must have one number for each case") from error
