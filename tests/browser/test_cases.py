"""Cases, tables and diagrams in a mouse-gene study, and the switchable chains."""

import pytest

from tests.browser.support.axe import violations
from tests.browser.support.participant import HIDE, TIMED_CASE
from tests.browser.support.replays import press, replay_of
from tests.browser.support.tabs import TABLET

SHOWN = {
    "unit": "Mouse",
    "variables": {
        "cause": {"label": "Chemical", "present": "Given", "absent": "Not given"},
        "effect": {"label": "Gene", "present": "Expressed", "absent": "Silent"},
    },
}
SEEN_THROUGH_MASK = """() => [...document.querySelectorAll(".case *")].some(
  (part) => part.checkVisibility({opacityProperty: true, visibilityProperty: true})
)"""
DIAGRAM = {
    "type": "diagram",
    "nodes": {"a": {"label": "<b>A</b>", "art": "pipette"}, "b": {"label": "B"}, "c": {"label": "C"}},
    "arrows": [
        {"cause": "a", "effect": "b"},
        {"cause": "b", "effect": "c"},
        {"cause": "a", "effect": "c", "sign": "minus"},
    ],
}


def three_mice(site, **steps):
    """Two treated mice that express the gene, then a control that does not."""
    return site.open_part(
        "mouse-gene-1a",
        order=[*steps, "general"],
        steps=steps,
        task={"treated": 2, "treated_with": 2, "control": 1, "control_with": 0},
        factors={"base_rate": {"third": None, "half": None}},
    )


def cases(**keys):
    return {"type": "cases", "shuffle": False, **SHOWN, **keys}


def test_a_timed_case_that_is_cut_off_is_shown_again_and_none_is_skipped(site, begin):
    study = three_mice(site, learning=cases(show_ms=400, mask_ms=100))
    person = begin(study)
    person.next()
    person.see(TIMED_CASE)
    person.tab.evaluate(HIDE, True)
    assert person.see("[data-step='0'] .next:enabled")["button"] == "Show the scene"
    assert not person.tab.evaluate(SEEN_THROUGH_MASK)
    person.tab.evaluate(HIDE, False)
    person.play(until=1)
    person.see(TIMED_CASE)
    person.page.reload()
    assert (person.see()["step"], person.text(".hint")) == ("1", person.texts["trial_interrupted"])
    assert person.finish() == "completed"

    trials = [(row["tries"], row["cut"], row["shown_ms"]) for row in site.rows(study, "trials")]
    assert trials == [(tries, False, pytest.approx(400)) for tries in (2, 2, 1)]
    assert site.interruptions(study) == ["hidden", "reload"]


def test_a_stutter_on_a_cases_last_frame_is_timed_and_loses_no_case(site, begin):
    study = three_mice(site, learning=cases(show_ms=400, mask_ms=100))
    person = begin(study)
    person.next()
    person.see(TIMED_CASE)
    person.tab.evaluate(
        """(selector) => {
          document.querySelector(selector).setAttribute("data-watched", "");
          const when = fakeScreen.now + 350;
          const stall = () => fakeScreen.resume({ stall: 200 });
          const watch = (now) => (now < when ? requestAnimationFrame(watch) : stall());
          requestAnimationFrame(watch);
          fakeScreen.resume();
        }""",
        TIMED_CASE,
    )
    assert person.finish() == "completed"
    first = site.rows(study, "trials")[0]
    assert (first["cut"], 500 < first["shown_ms"] < 650, person.run.counts) == (False, True, True)


def test_a_guess_uncovers_the_case_and_earlier_cases_can_be_seen_again(site, begin, arrive):
    study = three_mice(site, learning=cases(guess="effect", look_back=True))
    person = begin(study, viewport=TABLET, has_touch=True)
    page = person.page
    person.play(until=2)
    states = page.locator(".state")
    assert states.all_inner_texts() == ["Not given", "?"]
    assert page.locator(".not-expressing, .next:enabled").count() == 0
    assert violations(page) == []

    page.get_by_role("button", name="Earlier case").tap()
    assert (person.text("h2"), states.all_inner_texts()) == ("Mouse 2", ["Given", "Expressed"])
    page.get_by_role("button", name="Later case").press("Enter")
    page.get_by_role("button", name="Silent").press("Enter")
    assert states.all_inner_texts() == ["Not given", "Silent"]
    page.reload()
    assert (person.see(".next:enabled")["step"], states.all_inner_texts()) == ("2", ["Not given", "Silent"])
    person.next()
    person.finish()
    assert [row["guess"] for row in site.rows(study, "trials")] == [True, True, False]

    viewer = replay_of(site, study, person, arrive)
    press(viewer, "Next")
    press(viewer, "Next")
    assert viewer.text("[data-step='2'] [aria-pressed=true]") == "Silent"


def test_tables_and_diagrams_say_in_words_what_they_show(site, begin):
    person = begin(three_mice(site, summary={"type": "table", **SHOWN}, theory=DIAGRAM, learning=cases()))
    page = person.page
    rows = [row.split() for row in page.locator("tr").all_inner_texts()]
    assert rows[::3] == [["Mouse", "Chemical", "Gene"], ["3", "Not", "given", "Silent"]]
    assert page.locator("tr .expressing").count() == 2

    person.play(until="diagram")
    assert page.locator(".diagram").get_attribute("aria-label") == (
        "<b>A</b> makes B more likely. B makes C more likely. <b>A</b> makes C less likely."
    )
    middle = page.locator(".node").nth(1).bounding_box()
    assert page.locator(".minus .sign").bounding_box()["y"] > middle["y"] + middle["height"]
    assert person.finish() == "completed"


def test_a_sensitive_chain_runs_step_by_step_in_the_first_machine_alone(site, begin, arrive):
    study = site.open_part(
        "sensitive-chains-2",
        order=["many", "before"],
        task={"exemplars": 2},
        factors={"sensitivity": {"insensitive": None}},
    )
    person = begin(study)
    first, second = person.page.get_by_role("switch").all()

    def active(who):
        return [int(one.get_attribute("data-active")) for one in who.page.locator(".exemplar").all()]

    person.pause_at("[data-active='2']")
    first.press("Space")
    person.see("[data-active='2']")
    person.resume()
    person.see("[data-active='3']")
    assert person.page.locator(".next").is_disabled()
    second.press("Space")
    person.see(".next:enabled")
    assert active(person) == [3, 1]
    assert violations(person.page) == []

    # The focus has stayed on the switch, so this does not press Next.
    person.page.keyboard.press("Space")
    assert active(person) == [3, 0]
    person.page.keyboard.press("Space")
    person.next()
    person.see("[data-step='1']")
    person.finish()
    assert [(row["responding"], row["switched_on"]) for row in site.rows(study, "trials")] == [(1, 3)]

    viewer = replay_of(site, study, person, arrive)
    viewer.see("[data-active='3']")
    assert active(viewer) == [3, 1]
