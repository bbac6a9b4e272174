import json
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from causelab.errors import UserError
from causelab.results.selection import Filters, select
from causelab.results.tables import TABLES
from causelab.results.tables.columns import declared, distinct
from causelab.runs import review
from causelab.runs.enrol import enrol
from causelab.runs.simulation import simulate
from causelab.spec import Reported
from causelab.store import demographics, runs
from causelab.store.identities import Identity
from tests.support import both_databases
from tests.support.awkward import ASIDE, KEYS, awkward, take_part
from tests.support.people import complete, consent, note, script, send, step_keys
from tests.support.studies import TINY, draft, opened, rows

ANALYSED = ("ratings", "answers", "trials", "wide")


def people(lab, study, name, **filters):
    return {row["participant"] for row in rows(lab, study, name, **filters)}


def pick(found, *names):
    return [tuple(row[name] for name in names) for row in found]


@pytest.mark.parametrize(("orientation", "score"), [("ascending", 0.2), ("descending", 0.8)])
def test_a_rating_has_its_score_and_its_prediction(lab, orientation, score):
    study = opened(lab, steps={"test": {"questions": {"singular": {"orientation": orientation}}}})
    for _ in range(2):
        take_part(lab, study, singular=2)
    # Of two gamma variables with one scale, X / (X + Y) has a beta distribution.
    wins = {"G1/G5": stats.beta(10, 30).cdf(0.5), "G5/G1": stats.beta(30, 10).cdf(0.5)}
    found = rows(lab, study, "ratings")
    assert {row["latency"]: row["generalized"] for row in found} == pytest.approx(wins)
    assert pick(found, "rating", "reversed", "score") == [(2, orientation == "descending", score)] * 2


@both_databases
def test_trials_hold_what_the_browser_reported_first(lab):
    study = opened(lab)
    token = consent(lab, study).token
    events = script(lab, token)
    trials = [event for event in events if "shown_ms" in event["data"]]
    for event, shown in zip(trials, (111.5, 222.5), strict=True):
        event["data"]["shown_ms"] = shown
    late = trials[0] | {"load": 7, "data": trials[0]["data"] | {"shown_ms": 999}}
    send(lab, token, [*events[:-1], late, events[-1]])
    found = rows(lab, study, "trials")
    assert pick(found, "trial", "shown_ms") == [(1, 111.5), (2, 222.5)]
    medians = [stats.gamma(shape, scale=100).median() for shape in (10, 30)]
    assert sorted(row["planned_ms"] for row in found) == pytest.approx(medians, abs=1)
    logged = [row for row in rows(lab, study, "events") if row["step_name"] == "first_flights"]
    assert [(row["stands"], json.loads(row["data"])["shown_ms"]) for row in logged] == [
        (True, 111.5),
        (False, 999),
    ]


def test_questions_of_each_round_are_in_the_long_and_the_wide_table(lab):
    study = awkward(lab)
    said = {
        "singular": [1, 9],
        "with": [-50, 7],
        "remark": [None, "late"],
        "mood": ["1", "2"],
        "awake": [3, 4],
    }
    run = take_part(lab, study, age=30, gender=None, comments=None, **said)
    found = pick(rows(lab, study, "answers"), "weather", "question", "answer", "number", "right")
    assert Counter(found) == Counter(
        [
            ("None", "mood", "NA", None, None),
            ("None", "with", "-50", -50, None),
            ("None", "awake", "3", 3, True),
            ("-/+", "mood", "good", None, None),
            ("-/+", "with", "7", 7, None),
            ("-/+", "remark", "late", None, None),
            ("-/+", "awake", "4", 4, False),
            (None, "age", "30", 30, None),
        ]
    )
    first = next(key["round"] for key in step_keys(lab, run.token) if key["round"] is not None)
    expected = {
        "singular_score_weather1": 0.1,
        "singular_rating_weather2": 9,
        "with_weather1": -50,
        "remark_weather1": None,
        "mood_weather2": "good",
        "round_weather1": 1 + first,
        "round_weather2": 2 - first,
        "age": 30,
        "failed_attention": 1,
    }
    (person,) = rows(lab, study, "wide")
    assert {name: person[name] for name in expected} == expected


def test_wide_names_rounds_by_their_levels_and_leaves_unasked_questions_empty(lab):
    study = opened(lab, "mouse-gene-2")
    for _ in range(2):
        take_part(lab, study, general=25, singular=75)
    found = pick(rows(lab, study, "wide"), "query", "general_score_8_v_4", "singular_score_8_v_4")
    assert set(found) == {("general", 0.25, None), ("singular", None, 0.75)}
    assert {row["general_delta_p_6_v_2"] for row in rows(lab, study, "wide")} == {(6 - 2) / 8, None}


@both_databases
def test_only_participants_and_events_list_runs_that_are_not_analysed(lab):
    study = awkward(lab, target=8)
    kept, excluded, erased = (take_part(lab, study) for _ in range(3))
    unfinished, dropped, withdrawn = (take_part(lab, study, stop_at="about_you") for _ in range(3))
    review.exclude(lab, excluded.id, "a bot", "test")
    review.erase(lab, erased.id, "test")
    send(lab, withdrawn.token, [note("withdraw")])
    with lab.db.write() as conn:
        dropped.lease_until = 1
        runs.save(conn, dropped)
    simulate(lab, study, 1)

    assert pick(
        rows(lab, study, "participants"), "status", "analysed", "excluded", "erased", "last_step"
    ) == [
        ("completed", True, None, False, None),
        ("completed", False, "a bot", False, None),
        ("completed", False, None, True, None),
        ("active", False, None, False, "about_you"),
        ("dropped", False, None, False, "about_you"),
        ("withdrawn", False, None, True, "about_you"),
    ]
    assert people(lab, study, "events") == {run.participant for run in (kept, excluded, unfinished, dropped)}
    for name in ANALYSED:
        assert people(lab, study, name) == {kept.participant}
        chosen = rows(lab, study, name, statuses=["completed", "dropped"])
        assert set(pick(chosen, "participant", "status", "analysed")) - {
            (erased.participant, "completed", False)
        } == {
            (kept.participant, "completed", True),
            (excluded.participant, "completed", False),
            (dropped.participant, "dropped", False),
        }


@pytest.mark.parametrize("analyse", [True, False])
def test_the_study_file_decides_on_a_cells_surplus(lab, analyse):
    study = opened(lab, target=2, admission={"analyse_surplus": analyse})
    started = [consent(lab, study) for _ in range(3)]
    for run in reversed(started):
        send(lab, run.token, script(lab, run.token))
    last = next(run for run in started if run.cell == started[2].cell)
    found = rows(lab, study, "participants")
    assert [row["participant"] for row in found if row["surplus"]] == [last.participant]
    assert (last.participant in people(lab, study, "ratings")) is analyse


def test_designs_are_never_mixed_but_a_mended_text_is(lab):
    old = complete(lab, opened(lab)).participant
    second = complete(lab, opened(lab, choice="new", task={"pigeons": 2})).participant
    study = opened(lab, choice="same", task={"pigeons": 2}, public_title="Mended")
    third = complete(lab, study).participant
    for name in ("ratings", "trials", "wide"):
        assert people(lab, study, name) == {second, third}
        assert people(lab, study, name, versions=[1]) == {old}
        assert people(lab, study, name, versions=[3]) == {third}
    assert pick(rows(lab, study, "participants"), "version", "analysed") == [(1, False), (2, True), (3, True)]
    with select(lab, study.id) as selection:
        assert "another design are left out: 1, of version 1." in selection.left_out()[0]
        assert selection.left_out(everyone=True) == []
    with pytest.raises(UserError, match="one design at a time"):
        rows(lab, study, "ratings", versions=[1, 2])
    with pytest.raises(UserError, match="no version 9"):
        rows(lab, study, "ratings", versions=[9])


def test_a_question_that_changed_between_versions_keeps_every_answer(lab):
    take_part(lab, opened(lab), age=30, gender="3")
    changed = {
        "age": {"type": "text", "min": None, "max": None},
        "gender": {"options": {"non_binary": None}},
        "new": {"type": "text", "text": "New?"},
    }
    study = opened(lab, steps=TINY["steps"] | {"about_you": {"questions": changed}})
    take_part(lab, study, age="old", gender="1", new="yes")
    for name in ("participants", "wide"):
        assert pick(rows(lab, study, name), "age", "gender", "new") == [
            ("30", "non_binary", None),
            ("old", "female", "yes"),
        ]
    book = {row["column"]: row for row in rows(lab, study, "codebook") if row["table"] == "wide"}
    assert book["age"]["type"] == "string"
    assert "non_binary: Non-binary" in book["gender"]["levels"].splitlines()


def test_the_codebook_is_true_of_every_value_in_every_table(lab):
    study = awkward(lab)
    token = take_part(lab, study, stop_at="check").token
    send(lab, token, [note("paste", 1, characters=3), note("interrupt", 4, reason="hidden")])
    take_part(lab, study)
    book = {(row["table"], row["column"], row["event"]): row for row in rows(lab, study, "codebook")}
    types = {"string": (str,), "time": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}

    def check(entry, value):
        assert entry["description"]
        if value is None or entry["type"] == "json":
            return
        assert type(value) in types[entry["type"]], entry
        if entry["levels"]:
            assert value in [line.split(": ")[0] for line in entry["levels"].splitlines()]
        if entry["minimum"] is not None:
            assert entry["minimum"] <= value <= (entry["maximum"] or math.inf)

    for name in TABLES.keys() - {"codebook"}:
        found = rows(lab, study, name)
        assert list(found[0]) == [column for table, column, event in book if table == name and not event]
        for row in found:
            for column, value in row.items():
                check(book[name, column, None], value)
    for row in rows(lab, study, "events"):
        for field, value in json.loads(row["data"]).items():
            check(book["events", f"data.{field}", row["kind"]], value)
    assert book["wide", "with_weather1", None]["description"] == f"Round None. {ASIDE['with']['text']}"


def test_prolifics_demographics_are_joined_by_run(lab):
    study = opened(lab)
    first, _, third = (complete(lab, study) for _ in range(3))
    with lab.db.write() as conn:
        demographics.put(conn, {first.id: {"age": 31, "area": 7}, third.id: {"age": None, "area": "Peru"}})
    for name in ("participants", "wide"):
        assert pick(rows(lab, study, name), "prolific_age", "prolific_area") == [
            (31, "7"),
            (None, None),
            (None, "Peru"),
        ]


def test_a_draft_has_columns_but_no_rows(lab):
    study = draft(lab, **KEYS)
    assert [name for name in TABLES if rows(lab, study, name)] == ["codebook"]


def test_runs_are_read_across_pages(lab, monkeypatch):
    monkeypatch.setattr("causelab.store.reading.PAGE", 2)
    study = opened(lab, target=10)
    names = [complete(lab, study).participant for _ in range(2)]
    for number in range(3):
        enrol(lab, study.id, Identity("anonymous", str(number), "key"))
    names.append(complete(lab, study).participant)
    assert [row["participant"] for row in rows(lab, study, "ratings")] == names


def test_steps_that_declare_one_name_differently_share_a_column_that_holds_both():
    class One(Reported):
        size: int
        path: list[int]

    class Other(Reported):
        size: float | None

    assert [(column.name, column.kind) for column in declared([One, Other])] == [
        ("size", "number"),
        ("path", "json"),
    ]


@given(st.lists(st.sampled_from(["a", "b", "a_2", "a_3", "a_2_2"])))
def test_column_names_never_repeat_and_first_ones_keep_theirs(names):
    result = distinct(names)
    assert len(set(result)) == len(names)
    assert all(result[names.index(name)] == name for name in names)


@pytest.mark.parametrize(
    ("mode", "version", "status", "cause"),
    [("life", "", "", "`live`"), ("", "v2", "", "not `v2`"), ("", "", "complete", "`completed`")],
)
def test_a_bad_filter_is_named(mode, version, status, cause):
    with pytest.raises(UserError, match=cause):
        Filters.parse(mode, [version], [status])


def test_the_codebook_gives_a_question_as_people_read_it(lab):
    text = "In {kingdom}, was it the **{target_tower}**?"
    steps = {"test": {"questions": {"singular": {"text": text}}}}
    codebook = rows(lab, opened(lab, "watchtower-2", steps=steps), "codebook")
    [score] = [row["description"] for row in codebook if row["column"] == "singular_score"]
    assert "In Ostmere, was it the [North Tower / South Tower]?" in score
    assert "“Definitely the [North Tower / South Tower]”; a reversed rating runs the other way" in score
