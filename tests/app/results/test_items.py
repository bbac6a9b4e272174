import csv

import pandas as pd
import pytest
from statsmodels.stats.anova import AnovaRM

from causelab.analysis import scoring
from causelab.results.report.contents import build_report
from causelab.results.selection import select
from causelab.runs.simulation import simulate
from tests.support import own_study
from tests.support.own_study import RATE, RATING, asking, looping, opened, stories
from tests.support.people import complete
from tests.support.studies import rows

ITEMS = stories(
    8, mine=lambda n: n / 7, rival=lambda n: n % 2, size=lambda n: n // 4, condition=lambda n: "xy"[n % 2]
)
MODELLED = {"rate": RATE | {"questions": {"caused": RATING | {"models": ["mine", "rival"]}}}}
ANOVA = {"analyses": [{"type": "anova", "question": "caused", "factors": ["size", "item_condition"]}]}


def report_of(lab, study):
    with select(lab, study.id, "simulated") as selection:
        return build_report(selection)


def test_exports_have_the_item_its_position_and_columns_and_leave_practice_to_the_log(lab):
    keys = looping(ITEMS[:3], MODELLED, shuffle=True, times=2)
    keys["items"]["warm_up"] = [{"item": "p", "story": "Practice."}]
    keys["order"].insert(0, {"for_each": "warm_up", "practice": True, "steps": ["rate"]})
    study = opened(lab, **keys)
    complete(lab, study)
    ratings = rows(lab, study, "ratings")
    assert [row["item_position"] for row in ratings] == [1, 2, 3, 4, 5, 6]
    assert sorted(
        (r["item"], r["repetition"], r["story"], r["mine"], r["item_condition"], r["condition"])
        for r in ratings
    ) == [
        (f"s{n}", again, f"Story {n}.", pytest.approx(n / 7), "xy"[n % 2], "all")
        for n in range(3)
        for again in (1, 2)
    ]
    (wide,) = rows(lab, study, "wide")
    assert {
        wide[f"caused_score_{r['item']}{'_again1' * (r['repetition'] - 1)}"] == r["score"] for r in ratings
    } == {True}
    assert sum(row["kind"] == "answer" for row in rows(lab, study, "events")) == 7
    assert {"item", "item_position", "story", "rt_ms"} <= {
        row["column"] for row in rows(lab, study, "codebook")
    }


def test_a_column_is_recovered_as_the_true_model_and_columns_serve_as_factors(lab):
    study = opened(lab, **looping(ITEMS, MODELLED, ANOVA, shuffle=True))
    simulate(lab, study, 30, seed=2)
    report, table = report_of(lab, study), pd.DataFrame(rows(lab, study, "ratings", "simulated"))
    (question,) = report.questions
    assert question.conclusion == "The ratings favour mine over rival."
    means = table.groupby("item")[["score", "mine"]].mean()
    assert question.fits[0]["r"] == pytest.approx(means["score"].corr(means["mine"]))
    assert scoring.fit_table(table, ["mine"])["r"][0] == pytest.approx(question.fits[0]["r"])
    expected = AnovaRM(table, "score", "participant", ["size", "item_condition"], aggregate_func="mean").fit()
    (((_, outcome),),) = report.tests.values()
    assert [float(test.f) for test in outcome.tests] == pytest.approx(list(expected.anova_table["F Value"]))


def test_the_method_says_only_what_was_shown(lab):
    method = " ".join(report_of(lab, opened(lab, **looping(ITEMS, sample=3, shuffle=True))).methods.values())
    assert "came for 3 of the 8 items of the list “stories”, in random order." in method
    assert not any(word in method for word in ("trial", "tower", "mediator", "paradigm", "{"))


@pytest.mark.parametrize("rules", [{}, {"sample": 4, "per": "condition"}])
def test_power_and_recovery_follow_a_column(causelab, tmp_path, rules):
    analyses = {"analyses": [{"type": "anova", "question": "caused", "factors": ["size"]}]}
    null = stories(
        8, mine=lambda n: n % 4 / 3, rival=lambda n: n % 2, size=lambda n: n // 4, condition=lambda n: n // 4
    )

    def table(command, items):
        (file := tmp_path / "own.yaml").write_text(
            own_study.source(**looping(items, MODELLED, analyses, **rules))
        )
        return list(csv.DictReader(causelab(command, file, "-n", 24).stdout.splitlines()))

    def power(items):
        return next(float(row["power"]) for row in table("power", items) if row["n"] == "24")

    assert power([each | {"condition": each["size"]} for each in ITEMS]) > 0.95
    assert power(null) == pytest.approx(0.05, abs=0.02)
    assert [float(row[row["true_model"]]) for row in table("recover", ITEMS)] == pytest.approx(
        [1, 1], abs=0.05
    )


def test_each_row_of_a_matrix_and_each_share_is_a_rating_and_boxes_are_counted(lab):
    parts = {"wind": "The wind", "boy": "The boy"}
    matrix = {
        "type": "matrix",
        "text": "Agree?",
        "labels": ["No", "Maybe", "Yes"],
        "rows": parts,
        "orientation": "descending",
    }
    shares = {"type": "shares", "text": "Share it.", "total": 10, "rows": {"a": "A", "b": "B", "c": "C"}}
    boxes = {"type": "checkboxes", "text": "Which?", "options": parts}
    keys = {
        "factors": {"frame": {"gain": {}, "loss": {}}},
        "analyses": [{"type": "counts", "question": "boxes", "factors": ["frame"]}],
    }
    study = opened(lab, steps={"ask": asking(grid=matrix, pie=shares, boxes=boxes)}, **keys)
    simulate(lab, study, 40, seed=1)
    ratings = pd.DataFrame(rows(lab, study, "ratings", "simulated"))
    grid, pie = (ratings[ratings["question"].isin(names)] for names in (parts, ["a", "b", "c"]))
    assert set(zip(grid["rating"], grid["score"], strict=True)) == {(1, 1), (2, 0.5), (3, 0)}
    assert pie.groupby("participant")["score"].sum().round(9).tolist() == [1] * 40
    ticked = [row["boxes"] for row in rows(lab, study, "participants", "simulated") if row["frame"] == "gain"]
    report = report_of(lab, study)
    assert report.choices[0].by_condition["gain"][:2] == (
        20,
        [sum(name in each for each in ticked) for name in parts],
    )
    assert [test.effect for ((_, outcome),) in report.tests.values() for test in outcome.tests] == [
        "frame (wind)",
        "frame (boy)",
    ]
    assert report.figure("choices-boxes", "svg").count(b"%") > 4
