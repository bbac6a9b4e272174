"""`causelab.predict` and `causelab.score`."""

from typing import Annotated

import numpy as np
import pandas as pd
import pytest

from causelab import Family, InputError, Model, Number, Range, Setting, UserError, predict, score
from tests.support.printed import table

RACE = {"w_c": 1, "w_a": 1}
RATED = {"rating": "rating", "scale": (0, 10), **RACE}


@pytest.fixture
def data():
    rng = np.random.default_rng(1)
    alpha = np.tile([0, 0.25, 0.5, 1], 8)
    rating = np.clip(np.rint(9 - 8 * alpha + rng.normal(size=32)), 0, 10)
    return pd.DataFrame(
        {"subject": np.repeat(range(8), 4), "group": [*"abcd"] * 8, "alpha": alpha, "rating": rating}
    )


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("--where group=a --where group=d", {"where": {"group": ["a", "d"]}}),
        ("--missing 9 --model alone --by group", {"missing": 9, "models": "alone", "by": "group"}),
        ("--table likelihood --participant subject", {"table": "likelihood", "participant": "subject"}),
        (
            "--condition group --participant subject --intervals --seed 4",
            {"conditions": ["group"], "participant": "subject", "intervals": True, "seed": 4},
        ),
    ],
)
def test_score_gives_what_the_command_does_from_a_frame_or_a_file(run, data, tmp_path, options, keywords):
    command = f"score race FILE --w-c 1 --w-a 1 --rating rating --scale 0 10 {options}"
    printed = table(run(command, data.to_csv(index=False))).select_dtypes("number")
    for source in (data, tmp_path / "data.csv"):
        found = score("race", source, **RATED, **keywords)[printed.columns]
        pd.testing.assert_frame_equal(found, printed, check_dtype=False)


def test_a_frame_keeps_its_index_and_types_and_is_not_changed():
    columns = {"kept": [True, False, True], 7: pd.Categorical([*"xyz"]), "standard": ["a", "b", None]}
    data = pd.DataFrame(columns | {"alpha": pd.array([0.25, 1, None], "Float64")}, index=["p", "q", "p"])
    before = data.copy()
    found = predict("race", data, where={"kept": True}, **RACE)
    pd.testing.assert_frame_equal(data, before)
    pd.testing.assert_frame_equal(found[["kept", 7]], data.iloc[[0, 2]][["kept", 7]])
    assert list(found)[2:5] == ["standard_in_file", "alpha", "standard"]
    assert found["generalized"].fillna(-1).tolist() == [0.75, -1]


def test_a_files_numbers_are_numeric_and_its_codes_are_not(tmp_path):
    (path := tmp_path / "data.csv").write_text("id;rt;note;alpha\n007;1,5;x;0,25\n012;-99;2;1\n")
    found = predict("race", str(path), missing=[-99], **RACE)
    assert found[["id", "rt", "note", "generalized"]].to_dict("list") == {
        "id": ["007", "012"],
        "rt": [1.5, -99],
        "note": ["x", "2"],
        "generalized": [0.75, 0],
    }
    assert type(found["note"].tolist()[0]) is str


def test_a_column_that_is_mapped_elsewhere_is_not_overwritten_by_the_model_of_its_name():
    found = predict("race", pd.DataFrame({"alpha": [0.3]}), columns={"w_c": "alpha"}, w_a=1)
    assert (found["alpha_in_file"].item(), found["alpha"].item()) == (0.3, 1)


def test_a_family_of_ones_own_needs_no_package(caplog):
    def percent(
        share: Annotated[np.ndarray, Number("A share.")],
        seed: Annotated[float, Setting("An offset.", size=1)] = 0,
        cue: Annotated[str, Setting("A cue.", words=("none", "light"), size=0)] = "light",
    ):
        if (share < 0).any():
            raise InputError("share", "is negative", (int(share.argmin()),))
        return {"percent": 100 * share + seed * (cue == "none")}

    family = Family("own", "A test.", percent, {"percent": Model("In percent.", Range(0, 100))})
    data = pd.DataFrame({"share": [0.1, 0.6], "cue": "none", "rating": [2, 7]})
    assert score(family, data, rating="rating", scale=(0, 10), input_seed=10)["rmse"].item() == pytest.approx(
        0
    )
    assert not caplog.messages
    predict(family, data, seed=50)
    assert caplog.messages == ["percent is declared to be between 0 and 100, but is not in row 1."]
    with pytest.raises(UserError, match="row 1, column 'share': share is negative"):
        predict(family, data.assign(share=[0, -1]))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda data: predict("rase"), "Did you mean `race`"),
        (lambda data: predict("race", w_c=1), "as keywords: it lacks `w_a`"),
        (lambda data: predict("race", w_c=1, w_a="high"), "`w_a` must be a number"),
        (lambda data: predict("race", w_c=1, w_a=[0, 1]), "give it as a column"),
        (lambda data: predict("race", wc=1), "`wc` does not apply to the family race, which takes `w_c`"),
        (lambda data: predict("race", data, w_c=1), "`columns={'w_a': 'NAME'}`"),
        (lambda data: predict("race", data, alpha=1, **RACE), "given twice, by `alpha`"),
        (lambda data: predict("race", data, sheet="a", **RACE), "`sheet` does nothing without a file"),
        (lambda data: predict("race", data, where="group=a", **RACE), "`where` must be a dict"),
        (lambda data: predict("race", data, where={"group": []}, **RACE), "no value for 'group'"),
        (lambda data: predict("race", data.assign(alpha="1,000"), decimal=";", **RACE), "`decimal` must be"),
        (lambda data: predict("race", data.assign(alpha=np.inf), **RACE), "alpha must be finite"),
        (lambda data: predict("race", data.iloc[:0], **RACE), "no rows"),
        (lambda data: predict("race", {"w_c": [1]}), "not dict"),
        (lambda data: predict("race", __file__, encoding="utf-32", **RACE), "encoding (`encoding`)"),
        (lambda data: score("race", data.assign(rating=-99), **RATED), "add `missing=[-99]`"),
        (lambda data: score("race", data, **RATED | {"scale": 10}), "such as `scale=(0, 100)`"),
        (lambda data: score("race", data, table="likelihood", **RATED), "Add `participant='subject'`"),
        (lambda data: score("race", data, table="best", **RATED), "`table` must be one of"),
        (lambda data: score("race", data, seed=0, **RATED), "`seed` does nothing without `intervals`"),
        (lambda data: score("race", data, table="likelihood", points=1, **RATED), "2 or more"),
    ],
)
def test_a_mistake_is_named_in_pythons_words(data, call, message):
    with pytest.raises(UserError) as raised:
        call(data)
    assert message in str(raised.value)
    assert "--" not in str(raised.value)
