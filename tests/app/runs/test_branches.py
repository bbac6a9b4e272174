from itertools import count

import pytest

from causelab.runs.events import EventError
from causelab.runs.record import progress
from causelab.runs.simulation import simulate
from causelab.store import fills, runs
from tests.support import both_databases, clips
from tests.support.own_study import RATING, YES_OR_NO, asking, looping, opened, problems
from tests.support.people import consent, note, send
from tests.support.studies import rows

WHY = {"type": "text", "text": "Why?"}
AGE = {"type": "number", "text": "Age?", "min": 0, "max": 110}
BRANCHED = {
    "steps": {
        "first": asking(
            noticed=YES_OR_NO, what=WHY | {"if": {"noticed": "yes"}}, extra=WHY | {"required": False}
        ),
        "explain": asking(sure=RATING) | {"text": "You wrote “{answer.what}”."},
        "doubt": asking(reason=WHY),
        "last": asking(again=YES_OR_NO | {"if": {"noticed": "no"}}, age=AGE),
    },
    "order": [
        "first",
        {"if": {"noticed": "yes"}, "steps": ["explain"]},
        {"if": {"sure": {"at_most": 30}}, "steps": ["doubt"]},
        "last",
    ],
}
SCREENED = {
    "steps": {
        "ask": asking(age=AGE),
        "out": {"type": "screen_out", "text": "For adults."},
        "rate": asking(caused=RATING),
    },
    "order": ["ask", {"if": {"age": {"at_most": 17}}, "steps": ["out"]}, "rate"],
}
SUMS = [{"item": f"{n}+{n}", "sum": 2 * n} for n in (1, 2, 3)]
SUM = asking(
    total=AGE | {"text": "{item.item}?", "correct": "{item.sum}", "feedback": "It is twice the number."}
)
PAID = looping(SUMS, {"add": SUM}, {"bonus": {"each": 0.07, "most": 0.2}})


def answer(lab, token, step, more=None, **answers):
    data = {"spent_ms": 1} | ({"answers": answers} if answers else {}) | (more or {})
    return send(lab, token, [note("answer", step, **data)])


@both_databases
def test_the_server_skips_what_an_answer_rules_out_and_exports_tell_skipped_from_missing(lab):
    study = opened(lab, **BRANCHED)
    no, yes = consent(lab, study).token, consent(lab, study).token
    assert answer(lab, no, 0, noticed="2").answered == "1--0"
    assert answer(lab, no, 3, again="1", age=30).status == "completed"

    state = progress(answer(lab, yes, 0, noticed="1", what="A <b>cat</b>"))
    assert state["decided"] == {"quotes": {"0.what": "A <b>cat</b>"}, "skipped": {"3": ["again"]}}
    assert answer(lab, yes, 1, {"times": {"sure": 812, "other": 1}}, sure=30).answered == "1100"
    assert answer(lab, yes, 3, age=40).status == "active"
    assert answer(lab, yes, 2, reason="None").status == "completed"

    people = rows(lab, study, "participants")
    assert [(p["what"], p["what_skipped"], p["extra"], p["again_skipped"]) for p in people] == [
        (None, True, None, False),
        ("A <b>cat</b>", False, None, True),
    ]
    assert [(r["score"], r["skipped"], r["rt_ms"]) for r in rows(lab, study, "ratings")] == [
        (None, True, None),
        (0.3, False, 812),
    ]
    assert [a["question"] for a in rows(lab, study, "answers") if a["skipped"]] == ["what", "reason", "again"]
    assert [w["sure_skipped"] for w in rows(lab, study, "wide")] == [True, False]


@pytest.mark.parametrize(
    ("answers", "said"),
    [({"noticed": "1"}, "'what' needs"), ({"noticed": "2", "what": "x"}, "no question 'what'")],
)
def test_a_question_on_the_same_page_is_needed_just_when_it_is_asked(lab, answers, said):
    with pytest.raises(EventError, match=said):
        answer(lab, consent(lab, opened(lab, **BRANCHED)).token, 0, **answers)


def test_the_first_answer_decides_and_a_withdrawal_erases_what_was_quoted(lab):
    token = consent(lab, opened(lab, **BRANCHED)).token
    answer(lab, token, 0, noticed="1", what="A secret")
    assert answer(lab, token, 0, noticed="2").answered == "1000"
    assert send(lab, token, [note("withdraw")]).decided == {}


def test_a_screening_answer_ends_the_run_with_its_own_code_and_frees_the_cell(lab, client):
    study = opened(lab, **SCREENED)
    token = consent(lab, study).token
    assert "For adults" not in client.get(f"/r/{token}").text
    with pytest.raises(EventError, match="takes no answer"):
        answer(lab, token, 1)
    run = answer(lab, token, 0, age=17)
    page = client.get(f"/r/{token}").text
    assert (run.status, study.codes["screened_out"] in page, "For adults" in page) == (
        "screened_out",
        True,
        True,
    )
    assert study.codes["completed"] not in page
    with lab.db.read() as conn:
        assert fills.of_pool(conn, run.pool, 0)[1].load == 0
    assert answer(lab, consent(lab, study).token, 0, age=18).answered == "1-0"


@pytest.mark.parametrize("keys", [BRANCHED, SCREENED, PAID])
def test_simulated_people_follow_the_branches_to_the_end_and_get_a_report(lab, causelab, tmp_path, keys):
    study = opened(lab, **keys)
    simulate(lab, study, 12, seed=1, dropout=0.2)
    assert sum(row["status"] == "completed" for row in rows(lab, study, "participants", "simulated")) == 12
    causelab("report", "own", "--mode", "simulated", "-o", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text()
    assert any(
        said in report for said in ("only if the answer to", "screened out if", "earned a bonus of 0.07")
    )
    assert "rested on a scene" not in report


@pytest.mark.parametrize(("given", "pence"), [((2, 4, 6), 20), ((2, 5, 6), 14), ((1, 1, 1), 0)])
def test_right_answers_earn_the_bonus_and_wrong_ones_are_no_failed_attention(lab, client, given, pence):
    study = opened(lab, **PAID, debriefing="You earned {bonus}.")
    token, steps = consent(lab, study).token, count()
    assert "twice the number" not in client.get(f"/r/{token}").text
    for number, right in zip(given, (2, 4, 6), strict=True):
        (feedback,) = answer(lab, token, next(steps), total=number).decided["feedback"].values()
        assert (feedback["verdicts"]["total"]["right"], feedback["verdicts"]["total"]["solution"]) == (
            number == right,
            [str(right)],
        )
        run = answer(lab, token, next(steps))
    assert (run.status, run.bonus, run.flags.get("failed_attention")) == ("completed", pence, None)
    assert f"You earned 0.{pence:02}." in client.get(f"/r/{token}").text
    assert [row["bonus"] for row in rows(lab, study, "participants")] == [pence / 100]
    for table in ("participants", "wide"):
        assert [row["right_answers"] for row in rows(lab, study, table)] == [round(pence / 7)]
    assert send(lab, token, [note("withdraw")]).bonus == pence


def test_an_answer_is_quoted_for_its_own_item_also_in_a_later_group(lab):
    loop = {"for_each": "stories", "shuffle": True}
    steps = {
        "ask": asking(noticed=YES_OR_NO),
        "tell": {"type": "page", "text": "{item.item}: {answer.noticed}"},
    }
    study = opened(
        lab,
        items={"stories": SUMS},
        steps=steps,
        order=[loop | {"steps": ["ask"]}, loop | {"steps": ["tell"]}],
    )
    run = consent(lab, study)
    with lab.db.read() as conn:
        keys, shown = runs.step_keys(conn, run.id), runs.shown_plan(conn, run.id)["steps"]
    assert [keys[step["quotes"]["noticed"]]["at"][2] for step in shown[3:]] == [
        key["at"][2] for key in keys[3:]
    ]
    assert answer(lab, run.token, 0, noticed="2").decided == {"quotes": {"0.noticed": "I did not"}}


def test_a_clip_must_have_been_played_and_only_a_time_limit_excuses_an_answer(lab):
    steps = {
        "watch": asking(noticed=YES_OR_NO) | {"clip": "a.mp4", "plays": 2},
        "quick": asking(caused=RATING) | {"max_seconds": 2},
    }
    study = opened(lab, {"a.mp4": clips.video()}, steps=steps)
    token, pace = (
        consent(lab, study).token,
        {"plays": 2, "broken_plays": 1, "stalls": 0, "stalled_ms": 0, "timed_out": False},
    )
    for step, data, said in [
        (0, {"plays": 1}, "played twice"),
        (0, {"timed_out": True}, "no time limit"),
        (1, {}, "needs an answer"),
    ]:
        with pytest.raises(EventError, match=said):
            answer(lab, token, step, pace | data | {"answers": {}})
    answer(lab, token, 0, pace, noticed="1")
    assert answer(lab, token, 1, pace | {"plays": 0, "timed_out": True, "answers": {}}).status == "completed"
    assert [(t["step"], t["clip"], t["plays"], t["timed_out"]) for t in rows(lab, study, "trials")] == [
        ("watch", "a.mp4", 2, False),
        ("quick", None, 0, True),
    ]


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (
            {"order": [{"if": {"age": {"at_most": 17}}, "steps": ["out"]}, "ask", "rate"]},
            "may not have been answered",
        ),
        ({"order": [{"shuffle": True, "steps": SCREENED["order"]}]}, "may not have been answered"),
        ({"order": ["ask", "out", "rate"]}, "screen out everyone"),
        ({"order": ["ask", {"if": {"age": "17"}, "steps": ["out"]}, "rate"]}, "It has no options"),
        ({"order": ["ask", {"if": {"aeg": {"at_most": 1}}, "steps": ["out"]}, "rate"]}, "Did you mean `age`"),
        ({"order": ["ask", {"when": {"age": "17"}, "steps": ["out"]}, "rate"]}, "For an answer, use `if`"),
        ({"debriefing": "{answer.age}"}, "only in a step's own texts"),
        ({"bonus": {"each": 0.1}}, "No question can earn it"),
    ],
)
def test_a_branch_that_could_not_work_is_named(changes, said):
    assert said in " ".join(problems(**SCREENED | changes))


GRID = {
    "type": "matrix",
    "text": "Who?",
    "labels": ["No", "Partly", "*Yes*"],
    "rows": {"wind": "The wind", "boy": "The boy"},
}


@pytest.mark.parametrize(("orientation", "quoted"), [("ascending", "Yes"), ("descending", "No")])
def test_a_labelled_point_is_quoted_by_its_label(lab, orientation, quoted):
    steps = {
        "ask": asking(grid=GRID | {"orientation": orientation}),
        "tell": {"type": "page", "text": "{answer.wind}"},
    }
    token = consent(lab, opened(lab, steps=steps)).token
    assert answer(lab, token, 0, grid={"wind": 3, "boy": 2}).decided["quotes"] == {"0.wind": quoted}


@pytest.mark.parametrize("demand", [{"at_least": 4}, {"at_most": 0}, {"at_least": 3, "at_most": 2}])
def test_a_branch_that_nobody_can_take_is_refused(demand):
    steps = {"ask": asking(grid=GRID), "more": asking(why=WHY | {"if": {"wind": demand}})}
    assert problems(steps=steps) == ["No answer is in this range. Its answers run from 1 to 3."]


def test_practice_alone_cannot_earn_a_bonus():
    (problem,) = problems(**looping(SUMS, {"add": SUM}, {"bonus": {"each": 0.07}}, practice=True))
    assert "ask it outside practice" in problem


def test_an_answer_that_comes_before_its_branch_is_decided_does_not_stand(lab):
    token = consent(lab, opened(lab, **BRANCHED)).token
    assert answer(lab, token, 1, sure=10).answered == "0000"
    assert answer(lab, token, 0, noticed="2").answered == "1--0"


def test_a_question_that_hangs_on_a_skipped_one_is_skipped_with_it(lab):
    chained = asking(again=YES_OR_NO | {"if": {"noticed": "yes"}}, why=WHY | {"if": {"again": "yes"}})
    steps = {"first": asking(noticed=YES_OR_NO), "chained": chained, "last": asking(age=AGE)}
    assert answer(lab, consent(lab, opened(lab, steps=steps)).token, 0, noticed="2").answered == "1-0"


@pytest.mark.parametrize(
    ("later", "said"),
    [
        (asking(sum=AGE | {"correct": 4, "feedback": "{answer.why}"}), "Feedback cannot quote"),
        ({"type": "page", "text": "[Go](https://example.org/?q={answer.why})"}, "address cannot hold"),
        (asking(right_answers=AGE | {"correct": 4, "attention": False}), "already in use"),
    ],
)
def test_a_quote_that_would_stay_unfilled_and_a_name_that_a_table_needs_are_refused(later, said):
    (problem,) = problems(steps={"ask": asking(why=WHY), "later": later})
    assert said in problem
