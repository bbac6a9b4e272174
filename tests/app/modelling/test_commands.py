"""`causelab predict` and `causelab score`. Ratings are simulated, except Greville and Buehner's means."""

import io

import pandas as pd
import pytest

from tests.support.printed import table

# Greville and Buehner (2007): daily effects, treated then control; mean ratings of two experiments.
GREVILLE = """4 3 2 1 0 2 2 2 2 2 -9.18 -1.26
8 6 4 2 0 1 2 3 2 2 -27.13 -46.60
12 9 6 3 0 3 2 1 2 2 -47.55 -79.43
16 12 8 4 0 2 1 1 3 3 -67.50 -89.63
0 1 2 3 4 2 2 3 2 1 18.26 21.77
0 2 4 6 8 1 3 1 3 2 -8.84 -10.86
0 3 6 9 12 2 1 3 1 3 -7.20 -33.26
0 4 8 12 16 2 3 1 2 2 -26.84 -53.46
8 6 4 2 0 4 4 4 4 4 -8.82 -25.14
12 9 6 3 0 6 6 6 6 6 -26.82 -36.49
16 12 8 4 0 8 8 8 8 8 -27.34 -45.46
0 2 4 6 8 4 4 4 4 4 15.74 13.29
0 3 6 9 12 6 6 6 6 6 22.18 23.49
0 4 8 12 16 8 8 8 8 8 22.95 26.26
2 2 2 2 2 2 2 2 2 2 2.89 5.91
4 4 4 4 4 4 4 4 4 4 1.42 1.57
6 6 6 6 6 6 6 6 6 6 -1.97 -9.14
8 8 8 8 8 8 8 8 8 8 -1.18 -7.86
""".replace(" ", ",")
DAYS = ",".join(f"{group}_{day}" for group in ("treated", "control") for day in range(1, 6))

RATINGS = "who,group,alpha,rating\n" + "".join(
    f"p{who},g{level},{level / 4},{9 - 2 * level - (who * level) % 3 / 2}\n"
    for who in range(6)
    for level in range(4)
)
TABLE = "--treated-with 2 --treated-without 2 --control-with 2 --control-without 2"
SCORE = "score race FILE --w-c 1 --w-a 1 --rating rating --scale 0 10"


def test_predict_takes_a_column_for_each_cause(run):
    # The first of several exponential latencies is each with the share of its rate, at any time.
    text = "w_1,w_2,w_3,Gamma Scale 1,Gamma Scale 2,Gamma Scale 3,effect_time\n1,1,1,1,2,2,5\n1,1,0,1,3,1,\n"
    found = table(run("predict causes FILE --gamma-shape 1,1,1", text))
    assert found["generalized"].tolist() == pytest.approx([1 / 2, 3 / 4])
    assert found["timed"].tolist() == pytest.approx([1 / 2, float("nan")], nan_ok=True)


def test_an_onset_for_only_one_of_the_causes_is_refused(run):
    result = run("predict causes FILE --gamma-shape 1,1 --gamma-scale 1,1", "w_1,w_2,onset_1\n1,1,5\n")
    assert result.exit_code != 0
    assert "onset needs a value for each of the 2 causes" in result.stderr


def test_predict_keeps_the_files_rows_and_adds_the_models(run):
    text = "Title\nid;Strength;W_A;alpha;rt;standard\n007;0,5;0,5;0,5;1,5;=1+1\n"
    result = run("predict race FILE --column w_c=strength", text)
    header, row = result.stdout.splitlines()
    assert header == "id,Strength,W_A,alpha,rt,standard_in_file,standard,alone,generalized,expected_latency"
    assert row == f"007,0.5,0.5,0.5,1.5,'=1+1,{2 / 3},{1 / 3},0.5,"


@pytest.mark.parametrize(
    ("options", "model", "expected"),
    [
        ("race --w-c 1 --w-a 1 --latency-c 8 --latency-a 9 --onset-gap -2", "generalized", 0),
        (
            "rates --group-size 40 --treated 0,4,8,12,16 --control 8,8,8,8,8 --weights reversed",
            "rate_power",
            0.5,
        ),
        (
            "contingency --treated-with 0 --treated-without 1 --control-with 0 --control-without 0 "
            "--prior-c 1 3",
            "p_link",
            0.75 / 1.75,
        ),
    ],
)
def test_predict_takes_one_case_as_options(run, options, model, expected):
    assert table(run(f"predict {options}"))[model].item() == pytest.approx(expected)


def test_a_prior_in_a_column_is_each_rows_own(run):
    found = table(run(f"predict contingency FILE {TABLE}", "id,prior_link\na,.1\nb,.9\nc,\n"))
    # The table's Bayes factor is 5/8.
    assert found["p_link"].tolist() == pytest.approx([5 / 77, 45 / 53, 5 / 13])


@pytest.mark.parametrize(
    "text", ['id,prior_c\na,1 3\nb,\nc,"3,1"\n', "id,prior_c_1,Prior C 2\na,1,3\nb,,\nc,3,1\n"]
)
def test_a_beta_prior_comes_from_one_column_or_two(run, text):
    one_failure = "--treated-with 0 --treated-without 1 --control-with 0 --control-without 0"
    found = table(run(f"predict contingency FILE {one_failure}", text))
    assert found["p_link"].tolist() == pytest.approx([0.75 / 1.75, 0.5 / 1.5, 0.25 / 1.25])


def test_weights_come_from_a_column_as_words_or_numbers(run):
    late = "rates FILE --group-size 10 --treated 0,4 --control 2,2"
    found = table(run(f"predict {late}", "weights\nlinear\nFlat\nreversed\n0 1\n"))
    assert found["rate_contrast"].tolist() == pytest.approx([-2 / 10, 0, 2 / 14, 2 / 6])


def test_conditions_cross(run):
    text = "a,b,alpha,rating\nx,u,0,9\nx,v,.3,8\ny,u,.6,2\ny,v,1,3\ny,v,1,1\n"
    fit = table(run(f"{SCORE} --model generalized --condition a --condition b", text))
    assert fit["r"].item() == pytest.approx(pd.Series([1, 0.7, 0.4, 0]).corr(pd.Series([9, 8, 2, 2])))


def test_an_empty_input_is_reported_and_predicts_nothing(run):
    result = run("predict race FILE", "w_c,w_a,b_a,alpha\n1,1,,0.25\n,1,1,0.25\n")
    assert table(result)["generalized"].fillna(-1).tolist() == [0.75, -1]
    assert "row 3: w_c is missing" in result.stderr
    assert "row 2: b_a is empty, and is taken as 1" in result.stderr


@pytest.mark.parametrize(("rating", "published"), [("first", 0.947), ("second", 0.923)])
def test_rate_power_explains_the_published_variance(run, rating, published):
    command = f"score rates FILE --group-size 40 --rating {rating} --scale 100 -100"
    fits = table(run(command, f"{DAYS},first,second\n{GREVILLE}")).set_index("model")
    assert fits.loc["rate_power", "r_squared"] == pytest.approx(published, abs=5e-4)
    assert fits.loc["rate_power", "r"] > 0
    assert fits.loc["rate_power", "rmse"] < 0.15
    assert fits["n"].tolist() == [18, 18, 18, 15]
    assert fits["shared_n"].tolist() == [15] * 4


def test_score_fits_rows_or_the_means_of_conditions(run):
    data = pd.read_csv(io.StringIO(RATINGS))
    rows = table(run(SCORE, RATINGS)).set_index("model")
    assert rows.loc["generalized", "r"] == pytest.approx(-data["alpha"].corr(data["rating"]))
    assert rows.loc["standard", "rmse"] == pytest.approx(((1 - data["rating"] / 10) ** 2).mean() ** 0.5)
    means = data.groupby("group").mean(numeric_only=True)
    fit = table(run(f"{SCORE} --model generalized --condition group --participant who --intervals", RATINGS))
    assert fit["r"].item() == pytest.approx(-means["alpha"].corr(means["rating"]))
    assert fit["r_low"].item() < fit["r"].item() < fit["r_high"].item()


def test_a_model_that_predicts_nothing_adds_no_shared_columns(run):
    assert list(table(run(SCORE, RATINGS))) == ["model", "n", "r", "r_squared", "rmse"]


def test_score_compares_by_likelihood_by_person_and_within_levels(run):
    two = f"{SCORE} --model standard --model generalized --participant who"
    assert table(run(f"{two} --table likelihood", RATINGS))["weight"].round().tolist() == [0, 1]
    assert table(run(f"{two} --table participants", RATINGS))["best"].tolist() == ["generalized"] * 6
    levels = table(run(f"{two} --by group --where who=p1 --where who=P2", RATINGS))
    assert (levels["group"].tolist()[::2], set(levels["n"])) == (["g0", "g1", "g2", "g3"], {2})


def test_a_rating_outside_the_scale_is_named_and_left_out_only_when_declared(run):
    text = RATINGS + "\np9,g0,0,-99\n"
    refused = run(SCORE, text)
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert "-99 in row 27" in refused.stderr
    declared = run(f"{SCORE} --missing=-99", text)
    assert declared.stdout == run(SCORE, RATINGS).stdout
    assert "row 27: no rating" in declared.stderr


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        (
            "predict race FILE",
            "w_c,w_a\n1,1\n\n83,1",
            "row 4, column 'w_c': w_c must be between 0 and 1, not 83",
        ),
        ("predict race FILE", "w_c,b\n1,1", "--column w_a=NAME"),
        ("predict race FILE", "w_c,w_a", "no rows"),
        ("predict race FILE", "w_c,w_a,latency_c\n1,1,5", "row 2: latency_a is missing"),
        ("predict race FILE", "w_c,w_a,Onset gap (ms)\n1,1,5", "--column onset_gap='Onset gap (ms)'"),
        ("predict race FILE --w-a 1", "w_c,w_a\n1,1", "given twice"),
        ("predict race FILE --w-a 2", "w_c\n1", "--w-a must be between"),
        ("predict race FILE --column wc=x", "x,w_a\n1,1", "no input 'wc'"),
        ("predict race FILE --where w_c=0", "w_c,w_a\n1,1", "no row where"),
        ("predict race --w-c 1", "", "lacks --w-a"),
        ("predict race --w-c 1 --w-a 1 --weights flat", "", "--weights does not apply"),
        ("predict rates FILE", "group_size,treated_1,treated_3,control_1\n9,1,1,1", "no column 'treated_2'"),
        (
            "predict rates FILE --group-size 9",
            "treated_1,treated_2,control_1,control_2\n5,5,1,1",
            "row 2: treated",
        ),
        (SCORE, "question,rating\ngeneral,1\nsingular,2", "--by question"),
        (f"{SCORE} --condition group", "group,rating\nfast,1\nFast,2", "'Fast' is nearly 'fast' of row 2"),
        (f"{SCORE} --condition group", "group,rating\nfast,1\n,2", "row 3, column 'group' is empty"),
        (f"{SCORE} --model best", RATINGS, "no model 'best'"),
        (SCORE.replace("0 10", "5 5"), RATINGS, "two different numbers"),
        (f"{SCORE} --seed 3", RATINGS, "--seed does nothing without --intervals"),
        (f"{SCORE} --sheet Data", RATINGS, "has no sheet"),
        (f"{SCORE} --table likelihood --points 11", RATINGS, "between the 11 points"),
        (f"{SCORE} --table likelihood", RATINGS.replace("who", "Subject"), "Add --participant Subject"),
        (f"{SCORE} --table likelihood", RATINGS.replace("who", "ID"), "Add --participant ID"),
        (f"predict contingency FILE {TABLE}", "id,prior_c_1,prior_c_2\na,,2", "'prior_c_1' is empty, but"),
        (f"predict contingency FILE {TABLE}", "id;prior_c\na;1,5 0,5", "numbers such as 0.5"),
        ("predict race FILE --column w_c=a --column w_c=b", "a,b,w_a\n1,1,1", "two columns for w_c"),
        ("predict race --w-c 1 --w-a 1 --missing 9", "", "--missing does nothing without a file"),
        ("predict causes FILE --w 1,1 --gamma-shape 1,1 --gamma-scale 1,1", "onset\n5", "onset_1, onset_2"),
        (f"predict contingency FILE {TABLE}", "prior_c\n1 1\n3", "row 3, column 'prior_c': prior_c must be"),
        (f"predict contingency FILE {TABLE} --prior-link 0.2", "prior_link\n0.1", "given twice"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_printed(run, command, text, message):
    result = run(command, text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
