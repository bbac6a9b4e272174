"""A lab's own study: its questions, branches and times, and the four templates from link to report."""

import secrets

import pytest

from causelab.results.report.contents import build_report
from causelab.results.report.html import standalone_html
from causelab.results.selection import select
from tests.browser.support.axe import violations
from tests.browser.support.participant import HIDE
from tests.support import own_study
from tests.support.own_study import EVERY_KIND, PHONES, RATING, YES_OR_NO, asking

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
WHY = {"type": "text", "text": "What was it?"}


@pytest.fixture
def own(site):
    return lambda **keys: own_study.opened(
        site.lab, name=f"own-{secrets.token_hex(4)}", device=PHONES, **keys
    )


@pytest.mark.parametrize(
    ("name", "table", "count", "said"),
    [
        ("vignettes", "ratings", 4, "ANOVA of caused scores by norm and structure"),
        ("medicine", "trials", 40, "rescorla_wagner"),
        ("clip-verbs", "trials", 6, "Choices for the verb question"),
        ("case-ratings", "ratings", 28, "Scores for the tonic did question, by item"),
    ],
)
def test_a_template_goes_from_its_link_to_its_report_on_a_phone(site, arrive, name, table, count, said):
    study = site.open(name)
    person, faults = arrive(site.link(study), **PHONE).consent(), {}

    def look(sight):
        if sight["type"] not in faults:
            faults[sight["type"]] = violations(person.page)
        assert person.page.evaluate("() => document.documentElement.scrollWidth") <= 360

    assert person.finish(look=look) == "completed"
    assert not any(faults.values()), faults
    assert len(site.rows(study, table)) == count
    with select(site.lab, study.id) as selection:
        report = build_report(selection)
    assert (report.flow.totals["analysed"], said in standalone_html(report)) == (1, True)


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_boxes_a_matrix_and_shares_say_what_they_lack_and_outlast_a_reload(site, own, begin, screen):
    study = own(steps={"ask": EVERY_KIND})
    person = begin(study, **screen)
    person.fill_in(
        0, {"boxes": ["1", "2", "3"], "grid": {"wind": 1, "glass": 5}, "pie": {"blame_wind": 70}, "sure": 4}
    )
    person.next()
    assert person.page.locator(".error").all_inner_texts() == [
        "Tick 1 to 2.",
        "Please answer every row.",
        "Please share out all 100. Still left: 30.",
        "",
    ]
    assert violations(person.page) == []
    person.page.reload()
    person.see()
    person.fill_in(0, {"boxes": ["2"], "grid": {"boy": 3}, "pie": {"blame_boy": 95}})
    person.next()
    person.see("[data-ending]")
    ratings = site.rows(study, "ratings")
    scores = {
        "wind": 0,
        "boy": 0.5,
        "glass": 1,
        "blame_wind": 0.7,
        "blame_boy": 0.3,
        "blame_glass": 0,
        "sure": 0.75,
    }
    assert {row["question"]: row["score"] for row in ratings} == scores
    times = {row["question"]: row["rt_ms"] for row in ratings}
    assert 0 < times["wind"] < times["glass"] < times["sure"] < times["boy"] < times["blame_boy"]
    assert [row["answer"] for row in site.rows(study, "answers")] == ["wind; glass"]


def test_a_branch_waits_for_the_server_quotes_as_text_and_is_the_same_in_another_browser(
    site, own, begin, arrive
):
    steps = {
        "first": asking(noticed=YES_OR_NO, what=WHY | {"if": {"noticed": "yes"}}),
        "never": {"type": "page", "text": "You did not notice."},
        "more": asking(caused=RATING) | {"title": "{answer.noticed}", "text": "You wrote: {answer.what}"},
    }
    study = own(steps=steps, order=["first", {"if": {"noticed": "no"}, "steps": ["never"]}, "more"])
    person, typed = begin(study), "<img src=x> *a* & {b}"
    assert person.page.locator("[data-question=what]").is_hidden()
    person.fill_in(0, {"noticed": "1", "what": typed})
    person.page.context.set_offline(True)
    person.next()
    person.see("[data-waiting]")
    person.page.context.set_offline(False)
    for each in (person, arrive(person.page.url)):
        each.see("[data-step='2']")
        assert (each.text("h1"), each.text(".sheet > .prose")) == ("I did", f"You wrote: {typed}")


def test_feedback_outlasts_a_reload_and_a_screening_answer_gives_its_code(site, own, begin):
    steps = {
        "ask": asking(noticed=YES_OR_NO | {"correct": "yes", "feedback": "It was *there*."}),
        "out": {"type": "screen_out"},
    }
    study = own(steps=steps, order=["ask", {"if": {"noticed": {"right": False}}, "steps": ["out"]}])
    person = begin(study)
    person.fill_in(0, {"noticed": "2"})
    person.next()
    person.see(".feedback")
    person.page.reload()
    assert person.text(".feedback").split("\n")[::2] == [
        "Not quite. The right answer: I did",
        "It was there.",
    ]
    assert person.page.locator("input[value='2']").is_checked()
    assert violations(person.page) == []
    person.next()
    assert person.see("[data-ending]")["ending"] == "screened_out"
    assert person.text(".code") == study.codes["screened_out"]


def test_times_count_only_while_in_view_and_steps_move_on_by_themselves(site, own, begin):
    steps = {
        "start": {"type": "page"},
        "glance": {"type": "page", "text": "+", "min_seconds": 0.5, "move_on": True},
        "press": asking(noticed=YES_OR_NO) | {"move_on": True},
        "hurry": asking(again=YES_OR_NO, caused=RATING) | {"min_seconds": 0.2, "max_seconds": 1.5},
    }
    study = own(steps=steps)
    person = begin(study)
    person.tab.evaluate(HIDE, True)
    person.next()
    person.page.wait_for_timeout(900)
    assert person.see()["step"] == "1"
    person.tab.evaluate(HIDE, False)
    person.see("[data-step='2']")
    for key in ("Tab", "ArrowDown"):
        person.page.keyboard.press(key)
    person.page.wait_for_timeout(100)
    assert person.see()["step"] == "2"
    person.page.keyboard.press("Enter")
    person.see("[data-step='3'] .questions:enabled")
    person.fill_in(3, {"again": "1"})
    assert person.see("[data-ending]")["ending"] == "completed"
    assert [(row["question"], row["answer"]) for row in site.rows(study, "answers")] == [
        ("noticed", "no"),
        ("again", "yes"),
    ]
    assert [row["timed_out"] for row in site.rows(study, "trials")] == [False, False, True]


def test_the_active_contingency_task_is_played_by_keyboard(site, begin):
    study = site.open("medicine", task={"active": True})
    person = begin(study)
    person.play(until="trial")
    for key in ("ArrowRight", "ArrowLeft"):
        person.page.keyboard.press(key)
    person.see(".next:enabled")
    shown = person.page.locator(".face p").all_inner_texts()
    person.page.reload()
    person.see(".next:enabled")
    assert person.page.locator(".face p").all_inner_texts() == shown
    person.page.keyboard.press("Enter")
    person.see("[data-step='3']")
    person.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes(':event:'))")
    (trial,) = site.rows(study, "trials")
    assert (
        trial["cause"],
        trial["guess"],
        ["Took nothing", "Recovered" if trial["effect"] else "Still ill"],
    ) == (False, True, shown)
