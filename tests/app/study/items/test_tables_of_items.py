import io

import openpyxl
import pytest

from causelab.study.appearance import differences
from causelab.study.conditions import conditions_asked
from causelab.study.plan import build_plan
from tests.support import clips
from tests.support.own_study import RATE, RATING, asking, design, looping, problems, stories
from tests.support.studies import DOT

CLEAN = 'item,story,mine\nkettle,"She waited 2.50 s, then left.",0.25\nferns,Ben sneezed.,0.5\n'
MODELLED = {"rate": RATE | {"questions": {"caused": RATING | {"models": ["mine"]}}}}
NORM = {"factors": {"norm": ["kept", "broken"]}}


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    rows = [["Our stories"], [], ["Item", "Story", "Mine"], ["kettle", "She waited 2.50 s, then left.", 0.25]]
    for row in [*rows, ["ferns", "Ben sneezed.", 0.5]]:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def steps_of(own, cell=1):
    return build_plan(own, cell, 0).shown["steps"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.csv", CLEAN.encode()),
        (
            "s.csv",
            "\ufeffPilot\r\n\r\nITEM;Story ;mine\r\n"
            "kettle;She waited 2.50 s, then left.;0,25\r\n;;\r\nferns;Ben sneezed.;0,5\r\n".encode(),
        ),
        ("s.xlsx", workbook()),
    ],
    ids=["clean", "german", "workbook"],
)
def test_a_table_gives_the_same_texts_and_predictions_however_it_was_saved(name, content):
    own = design({name: content}, **looping(name, MODELLED))
    assert [step["html"] for step in steps_of(own)] == [
        "<p>She waited 2.50 s, then left.</p>\n",
        "<p>Ben sneezed.</p>\n",
    ]
    assert {c.label: c.prediction(own, "mine") for c in conditions_asked(own, "caused")} == {
        "kettle": 0.25,
        "ferns": 0.5,
    }


def test_another_encoding_is_named_and_can_then_be_given():
    files = {"s.csv": "item,story\nküche,Süß.\n".encode("cp1252")}
    assert "{file: NAME, encoding: …}" in problems(files, **looping("s.csv"))[0]
    assert "Süß." in steps_of(design(files, **looping({"file": "s.csv", "encoding": "cp1252"})))[0]["html"]


def test_a_column_varies_by_condition_and_falls_back_to_its_plain_form():
    rows = [
        {"item": "a", "story": "Plain {who}.", "story[Broken]": "Naughty."},
        {"item": "b", "story": "Same."},
    ]
    own = design(**looping(rows, more=NORM | {"words": {"who": "Ann"}}))
    assert [[step["html"][3:-5] for step in steps_of(own, cell)] for cell in (1, 2)] == [
        ["Plain Ann.", "Same."],
        ["Naughty.", "Same."],
    ]


def test_columns_fill_options_right_answers_pictures_clips_and_times_and_no_right_answer_is_shown():
    table = "item;a;b;c;right;wait;picture;clip\none;Red;Blue;;blue;1,5;dot.svg;one.mp4\n"
    options = {"first": "{item.a}", "second": "{item.b}", "third": "{item.c?}"}
    pick = {"type": "choice", "text": "![]({item.picture})", "options": options, "correct": "{item.right}"}
    step = asking(pick=pick) | {"clip": "{item.clip}", "min_seconds": "{item.wait}"}
    own = design(
        {"s.csv": table.encode(), "dot.svg": DOT, "one.mp4": clips.video()}, **looping("s.csv", {"ask": step})
    )
    plan = build_plan(own, 1, 0, "at/")
    (show,) = plan.shown["steps"]
    assert [option["label"] for option in show["questions"][0]["options"]] == ["Red", "Blue"]
    assert 'src="at/dot.svg"' in show["questions"][0]["html"]
    assert (show["pace"]["min_ms"], show["pace"]["clip"]["url"]) == (1500, "at/one.mp4")
    assert plan.keys[0]["questions"]["pick"]["correct"] == ["second"]
    assert "second" not in str(show)
    assert own.study.attached["one.mp4"].seconds == pytest.approx(1)


def test_check_names_the_row_of_every_slip_and_every_missing_or_unusable_file():
    table = (
        "item,story,clip,wait\na,,a.mp4,1\nb,Two,B.mp4,soon\n"
        "c,Three,cut.mp4,1\nd,Four,dot.svg,1\ne,Five,b,1\n"
    )
    step = RATE | {"clip": "{item.clip}", "min_seconds": "{item.wait}"}
    files = {"s.csv": table.encode(), "b.mp4": clips.video(), "cut.mp4": clips.video()[:3000], "dot.svg": DOT}
    said = problems(files, **looping("s.csv", {"rate": step}))
    for expected in [
        "s.csv, row 2 (`a`): `story` is empty.",
        "s.csv, row 3 (`b`): {item.wait} is `soon`",
        "s.csv, row 4 (`c`): cut.mp4 is damaged",
        "s.csv, row 5 (`d`): `dot.svg` is a picture, not a clip",
        "s.csv, row 6 (`e`): There is no clip `b`. Did you mean `b.mp4`?",
    ]:
        assert any(each.startswith(expected) for each in said), said


@pytest.mark.parametrize(
    ("table", "steps", "said"),
    [
        ("name,story\na,One\n", None, "has no column 'item'"),
        ("item,story\na,One\na,Two\n", None, "row 3 (`a`): Row 2 has this name too"),
        ("item,stroy\na,One\n", None, "has no column `story`. Did you mean `stroy`?"),
        ("item,story,Story\na,One,Two\n", None, "are both `story`"),
        ("item,story[kpet]\na,One\n", None, "no factor has the level `kpet`. Did you mean `kept`?"),
        ("item,story[kept]\na,One\n", None, "row 2 (`a`): `story` is empty at broken"),
        ("item,story[kept],story[broken]\na,{nobody},Two\n", None, "row 2 (`a`): The placeholder `{nobody}`"),
        (
            "item,story[kept],story[broken],mine\na,x,y,0.5\nb,x,y,high\n",
            MODELLED,
            "row 3, column 'mine': 'high'",
        ),
    ],
)
def test_a_fault_in_a_table_is_named(table, steps, said):
    more = {"factors": {"norm": {"kept": {}, "broken": {}}}}
    assert said in " ".join(problems({"s.csv": table.encode()}, **looping("s.csv", steps, more)))


def test_an_edited_story_is_a_difference_a_new_row_another_design_and_a_new_prediction_neither():
    def version(count=2, story="Story.", mine=0.5):
        return design(**looping(stories(count, story=lambda n: story, mine=lambda n: mine), MODELLED))

    first = version()
    assert [each.place for each in differences(first, {}, version(story="Other."), {})] == [
        "items.stories.s0.story",
        "items.stories.s1.story",
    ]
    assert differences(first, {}, version(mine=0.7), {}) == []
    assert first.fingerprint == version(story="Other.").fingerprint != version(count=3).fingerprint


def formatted(value, number_format):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["item", "story"])
    book.active.append(["one", value])
    book.active["B2"].number_format = number_format
    book.save(file)
    return {"s.xlsx": file.getvalue()}


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (2.5, "0.00", "2.50"),
        (2.5, "0", "3"),
        (0.285, "0%", "29%"),
        (7, "000", "007"),
        (-1234.5, '"£"#,##0.00', "-£1,234.50"),
        (3, "#,##0.0\\ [$€-407];[Red]\\-#,##0.0", "3.0 €"),
        (0.25, "General", "0.25"),
    ],
)
def test_a_workbooks_number_is_shown_in_its_format_and_keeps_its_value(value, number_format, text):
    table = design(formatted(value, number_format), **looping("s.xlsx")).study.item_tables["stories"]
    assert (table.texts["story"], table.numbers["story"]) == ([text], [value])


@pytest.mark.parametrize("number_format", ["d-mmm", "# ?/?"])
def test_a_format_that_would_be_shown_differently_is_refused_with_its_cell(number_format):
    (problem,) = problems(formatted(45000.5, number_format), **looping("s.xlsx"))
    assert "s.xlsx, cell B2" in problem


def test_a_model_must_lie_within_its_range():
    items = stories(3, mine=lambda n: 40 * n)
    (problem,) = problems(**looping(items, MODELLED))
    assert "`mine` is 40 for `s1`, outside 0 to 1" in problem
    ranged = {"rate": RATE | {"questions": {"caused": RATING | {"models": ["mine"], "model_range": [0, 80]}}}}
    assert design(**looping(items, ranged)).study.ratings["caused"].expected_score(40) == 0.5


def test_a_column_that_varies_by_round_asks_for_rounds():
    items = [{"item": name, "story[kept]": "Kept.", "story[broken]": "Broken."} for name in "ab"]
    found = problems(**looping(items, more={"within": NORM["factors"]}))
    assert any("Add `rotate: true`" in problem for problem in found)
    assert not any("is empty" in problem for problem in found)


def test_options_can_be_a_list():
    own = design(steps={"ask": asking(price={"type": "choice", "text": "Which?", "options": ["Few", 12]})})
    assert [option["label"] for option in steps_of(own)[0]["questions"][0]["options"]] == ["Few", "12"]
