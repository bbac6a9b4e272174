"""Questions, the comprehension check, and the three ways to work the page."""

import time

import pytest

from causelab.study.interface import default_texts
from tests.browser.support.axe import violations
from tests.browser.support.participant import UNLOCKED
from tests.browser.support.tabs import TABLET

SLIDER = {"type": "slider", "text": "How sure?", "low": "Not", "high": "Very"}
EACH_KIND = {
    "choice": {"type": "choice", "text": "Which?", "options": {"a": "This", "b": "That"}},
    "scale": SLIDER | {"type": "scale"},
    "slider": SLIDER,
    "number": {"type": "number", "text": "How many?"},
    "text": {"type": "text", "text": "Why?"},
}
WATCH_KEYS = """() => {
  window.unprevented = [];
  addEventListener("keydown", (event) => event.defaultPrevented || unprevented.push(event.key));
}"""


def asking(site, **questions):
    steps = {"ask": {"type": "questions", "title": "Questions", "questions": questions}}
    return site.open_part(order=["ask", "first_flights", "test"], steps=steps)


def submitted(site, study, person):
    person.next()
    person.see("[data-type=trial]")
    person.finish()
    return site.events(study, "answer")[0][1]["answers"]


def test_an_untouched_slider_is_no_answer(site, begin):
    study = asking(site, needed=SLIDER, spare=SLIDER | {"required": False})
    person = begin(study)
    person.next()

    assert person.page.locator(".thumb:visible").count() == 0
    assert person.page.locator(".error").all_inner_texts() == [person.texts["answer_required"], ""]
    person.page.keyboard.press("Tab")
    person.click("[data-question=needed] .track", along=-0.01)
    assert person.page.locator(".error").all_inner_texts() == ["", ""]
    assert submitted(site, study, person) == {"needed": 0}


def test_a_sliders_midpoint_can_be_chosen_by_mouse_touch_and_keyboard(site, begin):
    fine = SLIDER | {"min": -1, "max": 1, "step": 0.1}
    study = asking(site, mouse=SLIDER, touch=SLIDER, keyboard=SLIDER, arrows=fine, dragged=SLIDER)
    person = begin(study, has_touch=True)
    person.click("[data-question=mouse] .track")
    person.page.touchscreen.tap(*person.centres("[data-question=touch] .track")[0])
    person.page.locator("[data-question=keyboard] input").focus()
    for key in ("Enter", "Tab", "ArrowLeft", "ArrowLeft", "ArrowLeft"):
        person.page.keyboard.press(key)
    ((x, y),) = person.centres("[data-question=dragged] .track")
    person.tab.drag([(x, y), (1270, y + 30)])

    assert person.page.locator(".thumb").all_inner_texts() == ["50", "50", "50", "-0.3", "100"]
    expected = {"mouse": 50, "touch": 50, "keyboard": 50, "arrows": -0.3, "dragged": 100}
    assert submitted(site, study, person) == expected


@pytest.mark.parametrize(("typed", "picked", "stored"), [("1,200", 0, 1200), ("1.200", 1, 1.2)])
def test_a_number_with_two_readings_is_asked_about(site, begin, typed, picked, stored):
    whole = {"type": "number", "text": "How many?", "max": 2000}
    study = asking(site, amount=whole | {"integer": False}, whole=whole, arabic=whole)
    person = begin(study)
    person.fill_in(0, {"amount": typed, "whole": typed, "arabic": "١ ٢٠٠"})
    person.next()

    assert person.page.locator(".error").all_inner_texts() == [person.texts["number_ambiguous"], "", ""]
    options = person.page.locator(".readings label")
    assert options.all_inner_texts() == ["1200", f"{typed}, between 1 and 2"]
    assert violations(person.page) == []
    options.nth(picked).click()
    assert submitted(site, study, person) == {"amount": stored, "whole": 1200, "arabic": 1200}


def test_an_optional_answer_can_be_cleared(site, begin):
    optional = {name: question | {"required": False} for name, question in EACH_KIND.items()}
    study = asking(site, **optional, needed=EACH_KIND["choice"])
    person = begin(study)
    person.fill_in(0, {"choice": "1", "scale": 3, "slider": 70, "needed": "2"})
    buttons = person.page.get_by_role("button", name="Clear my answer").all()
    assert len(buttons) == 3
    for button in reversed(buttons):
        button.press("Enter")

    person.page.reload()
    person.see()
    assert person.page.locator(":checked, .thumb:visible").count() == 1
    assert submitted(site, study, person) == {"needed": "b"}


def test_a_reload_keeps_what_was_entered_and_the_time_spent(site, begin):
    study = asking(site, **EACH_KIND)
    person = begin(study)
    person.fill_in(0, {"choice": "2", "scale": 3, "slider": 70, "number": "4", "text": "Half a "})
    time.sleep(1.5)
    person.page.reload()
    person.see()
    person.page.locator("textarea").press("End")
    person.tab.type("thought")

    assert submitted(site, study, person) == {
        "choice": "b",
        "scale": 3,
        "slider": 70,
        "number": 4,
        "text": "Half a thought",
    }
    assert site.events(study, "answer")[0][1]["spent_ms"] >= 1500
    assert person.stored() == {}


def test_unchanged_quiz_answers_spend_no_try_even_after_a_reload(site, begin):
    person = begin(site.open_part(order=["story", "briefing", "check", "first_flights", "test"]))
    person.play(until="quiz")
    person.fill_in(2, person.wrong_answers(2))
    person.next()
    for _ in range(2):
        person.page.get_by_text("Tries left: 3").wait_for()
        person.next()
        assert person.text(".verdict") == person.texts["quiz_unchanged"]
        person.page.reload()
    assert person.finish() == "completed"
    assert person.run.flags["failed_rounds"] == 1


def test_numbers_are_checked_before_they_are_sent(site, begin):
    whole = {"type": "number", "text": "How many?", "min": 1, "max": 2000}
    study = asking(site, whole=whole, share=whole | {"integer": False})
    person = begin(study)
    box, error = (person.page.locator(f"[data-question=whole] {part}") for part in ("input", ".error"))
    person.page.locator("[data-question=share] input").fill("2,5")
    for typed, message in {
        "many": "Please enter a number.",
        "1,5": "Please enter a whole number.",
        "0": "Please enter 1 or more.",
        "2001": "Please enter 2000 or less.",
    }.items():
        box.fill(typed)
        person.next()
        assert error.inner_text() == message

    box.fill(" ４２ ")
    assert submitted(site, study, person) == {"whole": 42, "share": 2.5}


def test_text_boxes_type_any_text_and_a_paste_is_only_counted(site, begin):
    study = asking(site, said={"type": "text", "text": "Say"}, broken={"type": "text", "text": "Paste"})
    person = begin(study, permissions=["clipboard-read", "clipboard-write"])
    person.click("textarea")
    person.tab.type("a b\n=1 鼠 ")
    person.tab.evaluate("() => navigator.clipboard.writeText('<b>🐭</b>')")
    person.page.keyboard.press("ControlOrMeta+v")
    person.tab.evaluate("() => { document.querySelectorAll('textarea')[1].value = 'x\\0y\\ud83d' }")

    assert submitted(site, study, person) == {"said": "a b\n=1 鼠 <b>🐭</b>", "broken": "x\ufffdy\ufffd"}
    assert site.events(study, "paste") == [(0, {"characters": 9})]
    assert (person.run.flags["pastes"], person.run.flags["automated"], person.run.counts) == (1, 1, True)


def test_the_instructions_can_be_reread_after_a_wrong_round_without_losing_answers(site, begin):
    person = begin(site.open())
    person.play(until="quiz")
    person.fill_in(2, person.wrong_answers(2))
    person.next()
    person.see(".verdict:not(:empty) ~ * " + UNLOCKED)
    assert "Wrong answers: 1. Tries left: 3." in person.text(".verdict")

    person.click(".reread")
    for page in person.steps[:2]:
        assert person.text("h1") == page["title"]
        person.next()
    assert person.page.locator("input:checked").count() == 5
    person.page.reload()
    assert "Tries left: 3." in person.text(".verdict")
    assert person.finish() == "completed"


def test_failing_every_round_ends_with_a_code_of_its_own(site, begin):
    study = site.open()
    person = begin(study)
    person.play(until="quiz")
    for wrong in list(person.intended[2])[:4]:
        person.see(UNLOCKED)
        person.fill_in(2, person.wrong_answers(2, wrong))
        person.next()

    person.see("[data-ending=failed_comprehension]")
    assert person.text(".code") == study.codes["failed_comprehension"]


def test_a_round_that_is_still_unsent_at_a_reload_is_marked_once(site, begin):
    person = begin(site.open())
    person.play(until="quiz")
    person.fill_in(2, person.wrong_answers(2))
    person.page.route("**/events", lambda route: route.abort())
    person.next()
    person.page.reload()
    assert person.text(".verdict") == person.texts["quiz_checking"]

    person.page.unroute("**/events")
    person.see(UNLOCKED)
    assert "Tries left: 3." in person.text(".verdict")


def test_a_mouse_study_can_be_done_with_the_keyboard_alone(site, begin):
    study = site.open_part("mouse-gene-1a", order=["story", "experiment", "general"])
    person = begin(study)
    press = person.page.keyboard.press
    press("Tab")
    press("Enter")
    person.tab.evaluate(WATCH_KEYS)
    press("Space")
    press("ArrowUp")
    press("ArrowUp")
    assert person.page.locator("[data-group=treated] .expressing").count() > 0
    while person.page.locator(".next").is_disabled():
        person.page.keyboard.down("Enter")
    person.page.keyboard.down("Enter")
    person.page.keyboard.up("Enter")

    assert person.see()["type"] == "trial"
    assert person.tab.evaluate("() => unprevented") == []
    for key in ("Enter", "Tab", "End", "Tab", "Enter"):
        press(key)
    person.see("[data-ending=completed]")
    assert [row["input"] for row in site.rows(study, "trials")] == ["keyboard"]
    assert [row["rating"] for row in site.rows(study, "ratings")] == [100]


def test_the_tools_work_by_touch_and_only_in_order(site, begin):
    study = site.open_part("mouse-gene-1a", order=["experiment", "general"])
    person = begin(study, has_touch=True, viewport=TABLET)
    session = person.page.context.new_cdp_session(person.page)

    def swipe(points):
        for place, (x, y) in enumerate(points):
            touch = {"type": "touchMove" if place else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            session.send("Input.dispatchTouchEvent", touch)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe(person.centres(".grip") + person.centres("[data-group=control] .pen"))
    assert person.page.locator(".dosed, [data-group] :is(.expressing, .not-expressing)").count() == 0
    swipe(person.centres(".grip") + person.centres("[data-group=treated] .pen"))
    person.see(".dosed")
    assert person.page.locator(".next").is_disabled()
    swipe(person.centres("[data-group] .mouse")[::3])
    while person.page.locator(".next").is_disabled():
        person.page.touchscreen.tap(
            *person.centres("[data-group] .mouse:not(.expressing, .not-expressing)")[0]
        )

    shown = person.page.locator("[data-group=control] .mouse").evaluate_all(
        "(mice) => mice.map((m) => getComputedStyle(m.querySelector('.plus')).visibility === 'visible')"
    )
    person.next()
    person.finish()
    (row,) = site.rows(study, "trials")
    assert (row["input"], row["control_pattern"]) == ("touch", "".join("ox"[plus] for plus in shown))


@pytest.mark.parametrize("treated", [1, 7, 100])
def test_groups_of_any_size_fit_their_pens(site, begin, treated):
    task = {"treated": treated, "treated_with": 1, "control": 3, "control_with": 1}
    study = site.open_part(
        "mouse-gene-1a", order=["experiment", "general"], task=task, factors={"base_rate": None}
    )
    person = begin(study)
    pen = person.page.locator("[data-group=treated] .pen").bounding_box()
    mice = person.centres("[data-group=treated] .mouse")

    assert len(set(mice)) == treated
    assert all(0 < x - pen["x"] < pen["width"] and 0 < y - pen["y"] < pen["height"] for x, y in mice)
    assert person.finish() == "completed"


def test_a_german_study_has_german_buttons_and_its_words_stay_text(site, arrive):
    name = "<img src=x> & Söhne"
    study = site.open(language="de", words={"north": name}, texts={"next": "<b>Los</b>"})
    person = arrive(site.link(study))
    assert person.text("#agree") == "Ich möchte teilnehmen"
    person.consent()

    assert person.page.locator("html").get_attribute("lang") == "de"
    assert (person.text("#withdraw"), person.text(".next")) == ("Teilnahme widerrufen", "<b>Los</b>")
    assert name in person.page.locator("[data-place=north]").text_content()
    assert person.page.locator("main img").count() == 0
    untranslated = default_texts("de").items() & default_texts("en").items()
    assert not untranslated


def test_a_reversed_sliders_number_agrees_with_the_label_under_it(site, begin):
    study = asking(site, sure=SLIDER | {"orientation": "descending"})
    person = begin(study)
    person.click("[data-question=sure] .track", along=0.2)

    assert person.page.locator(".anchors span").first.inner_text() == "Very"
    assert person.text(".thumb") == person.page.get_by_role("slider").get_attribute("aria-valuetext") == "80"
    assert submitted(site, study, person) == {"sure": 20}
    assert site.rows(study, "ratings")[0]["score"] == 0.8
