"""Declaring a family, and what it then checks."""

import math
from typing import Annotated

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from causelab.analysis.models.checks import FamilyError, InputError, Range
from causelab.analysis.models.family import Family, Model
from causelab.analysis.models.inputs import Number, Series, Setting

Share = Annotated[float, Number("A share.", Range(0, 1))]
Trials = Annotated[float, Series("Some trials.", of="trials")]


def family(function, model="m"):
    return Family("test", "A test.", function, {model: Model("A model.")})


def weighted(x: Trials, weight: Trials = 1, share: Share = 0.5):
    return {"m": share * (x * weight).sum(axis=-1)}


def test_defaults_are_filled_in_and_a_constant_is_repeated_for_each_case():
    def constant(share: Share):
        return {"m": 1}

    assert family(weighted).predict(x=[[1, 2], [3, 4]])["m"].tolist() == [1.5, 3.5]
    assert family(constant).predict(share=[0, 1])["m"].tolist() == [1, 1]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "x is required"),
        ({"x": [1], "y": 1}, "y does not apply"),
        ({"x": [1], "share": [0, 2]}, r"share must be between 0 and 1, not 2 \(at index 1\)"),
        ({"x": [1, 2], "weight": [1]}, "weight needs a value for each of the 2 trials, but has 1"),
    ],
)
def test_an_impossible_input_is_named(given, message):
    with pytest.raises(InputError, match=message):
        family(weighted).predict(**given)


def nothing(): ...
def bare(share: float): ...
def starred(**shares: Share): ...
def capital(Share: Share): ...
def shadowed(x: Trials, x_2: Share): ...
def alike(w_c: Share, wc: Share): ...
def impossible(share: Share = 2): ...
def one_text(cue: Annotated[str, Setting("A cue.", words="light")]): ...


@pytest.mark.parametrize(
    ("function", "model", "message"),
    [
        (bare, "m", "`share` must be a keyword, annotated with"),
        (starred, "m", "`shares` must be a keyword"),
        (nothing, "m", "at least one input"),
        (capital, "m", "`Share` must be lower-case"),
        (shadowed, "m", "`x` and `x_2` cannot be told apart"),
        (alike, "m", "`w_c` and `wc` cannot be told apart"),
        (impossible, "m", "the default of share must be between"),
        (one_text, "m", "the words of `cue`"),
        (weighted, "score", "cannot be called `score`"),
    ],
)
def test_a_faulty_declaration_is_refused(function, model, message):
    with pytest.raises(FamilyError, match=message):
        family(function, model)


def test_a_model_with_a_value_for_each_trial_is_refused():
    def unsummed(x: Trials):
        return {"m": x}

    with pytest.raises(FamilyError, match="one number for each case"):
        family(unsummed).predict(x=np.ones((2, 2)))


HALVES = st.integers(-6, 6).map(lambda n: n / 2)


@given(HALVES | st.just(-math.inf), HALVES | st.just(math.inf), st.booleans(), st.booleans(), HALVES)
def test_a_range_lets_exactly_its_values_pass(low, high, above, whole, value):
    assume(low < high)
    values = Range(low, high, above=above, whole=whole)
    assert np.isnan(values("x", math.nan))
    if low <= value <= high and not (above and value == low) and (value.is_integer() or not whole):
        assert values("x", value) == value
    else:
        with pytest.raises(InputError, match=f"not {value:g}"):
            values("x", value)
