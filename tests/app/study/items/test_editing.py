"""Items that are edited while a study is open."""

from causelab.results.report import build_report, standalone_html
from causelab.results.selection import select
from tests.support.own_study import RATE, asking, design, looping, opened, stories
from tests.support.people import complete
from tests.support.studies import rows

COMMENT = asking(why={"type": "text", "text": "Why {item.story}"})


def test_a_mended_code_holds_for_earlier_runs_and_a_mended_text_stays_as_read(lab):
    first = stories(2, kind=lambda n: "ab"[n], weight=lambda n: "heavy")
    complete(lab, opened(lab, **looping(first)))
    mended = stories(2, kind=lambda n: "ba"[n], weight=lambda n: n, story=lambda n: f"Tale {n}.")
    study = opened(lab, choice="same", **looping(mended))
    complete(lab, study)
    assert [(row["story"], row["kind"], row["weight"]) for row in rows(lab, study, "ratings")] == [
        *[("Story 0.", "b", 0), ("Story 1.", "a", 1)],
        *[("Tale 0.", "b", 0), ("Tale 1.", "a", 1)],
    ]


def test_renaming_kinds_keeps_the_deal_even_and_regrouping_items_is_another_design(lab):
    def keys(kind):
        return looping(stories(8, kind=kind), sample=1, per="kind")

    for names in ("ab", "xy"):
        study = opened(lab, choice="same", **keys(lambda n, names=names: names[n % 2]))
        complete(lab, study)
        complete(lab, study)
    assert sorted(row["item"] for row in rows(lab, study, "ratings")) == [f"s{n}" for n in range(8)]
    assert design(**keys(lambda n: n % 2)).fingerprint != design(**keys(lambda n: n // 4)).fingerprint


def test_a_list_after_the_last_rating_can_change_and_go_and_its_earlier_answers_stay(lab):
    def keys(*afterwards):
        own = looping(stories(1))
        if afterwards:
            own["items"]["more"] = [{"item": name, "story": f"{name}?"} for name in afterwards]
            own["steps"] = {"rate": RATE, "comment": COMMENT}
            own["order"].append({"for_each": "more", "steps": ["comment"]})
        return own

    for names in (["cat"], ["dog"], []):
        study = opened(lab, **keys(*names))
        complete(lab, study)
    assert len(rows(lab, study, "ratings")) == 3
    assert [(row["item"], row["story"]) for row in rows(lab, study, "answers")] == [
        ("cat", "cat?"),
        ("dog", "dog?"),
    ]
    answered = [[bool(row[f"why_{name}"]) for name in ("cat", "dog")] for row in rows(lab, study, "wide")]
    assert answered == [[True, False], [False, True], [False, False]]
    with select(lab, study.id) as selection:
        assert "Results: caused" in standalone_html(build_report(selection))
