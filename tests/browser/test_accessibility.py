"""axe on every kind of participant page, on a laptop and on a tablet."""

import pytest

from causelab.lab import lifecycle
from causelab.study import catalog
from causelab.study.loading import extended
from tests.browser.support.axe import violations
from tests.browser.support.participant import UNLOCKED
from tests.browser.support.tabs import LAPTOP, TABLET

ONE_STUDY_A_PARADIGM = {
    extended(catalog.data(name)).get("paradigm"): name for name in reversed(catalog.names())
}


def check(page):
    for size in (TABLET, LAPTOP):
        page.set_viewport_size(size)
        assert violations(page) == []
        assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def kind_of(step):
    """Steps of one kind differ only in their words and numbers."""
    scene = step.get("scene") or step.get("trial") or {}
    drawn = [(key, value if isinstance(value, str | bool) else value is None) for key, value in scene.items()]
    return step["type"], *drawn, *(question["type"] for question in step.get("questions", ()))


@pytest.mark.parametrize("name", ONE_STUDY_A_PARADIGM.values())
def test_every_kind_of_step_of_a_paradigm(site, begin, name):
    person = begin(site.open(name))
    firsts = {kind_of(step): index for index, step in reversed(list(enumerate(person.steps)))}
    for index in sorted(firsts.values()):
        assert person.play(until=index)["step"] == str(index)
        check(person.page)


def test_a_lost_pigeon_an_answered_slider_and_an_examined_bench(site, begin):
    task = {"pigeons": 2, "target": {"strength": "1/2"}}
    watcher = begin(site.open_part(order=["first_flights", "test"], task=task))
    watcher.play(until=[step["trial"]["arrival_ms"] for step in watcher.steps[:2]].index(None))
    watcher.work(watcher.see())
    watcher.see("[data-place=lost].lit")
    check(watcher.page)

    biologist = begin(
        site.open_part(
            "mouse-gene-2",
            order=[{"repeat": True, "steps": ["experiment", "one_mouse"]}],
            factors={"query": None},
        )
    )
    for _ in range(2):
        biologist.work(biologist.see())
        check(biologist.page)
        biologist.next()


def test_every_message_during_a_run(site, begin):
    person = begin(site.open_part(order=["story", "briefing", "check", "first_flights", "test"]))
    page = person.page
    person.play(until="quiz")
    person.fill_in(2, person.wrong_answers(2))
    person.next()
    person.see(f".verdict:not(:empty) ~ * {UNLOCKED}")
    check(page)

    person.play(until="questions")
    person.next()
    person.see(".error:not(:empty)")
    check(page)

    person.click("#withdraw")
    check(page)
    page.keyboard.press("Escape")

    page.context.set_offline(True)
    person.play()
    person.see("#trouble button")
    check(page)

    page.context.set_offline(False)
    person.see("[data-ending=completed]")
    check(page)


def test_the_consent_page_and_the_notices(site, arrive):
    study = site.open()
    page = arrive(site.preview_link(study)).page
    check(page)
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator("#device").wait_for()
    assert violations(page) == []

    with site.lab.db.write() as conn:
        lifecycle.set_state(conn, study, "paused", "test")
    # One notice with a code and a way back, and one without. The others differ from these only in words.
    for link, title in (
        (site.link(study), "The study is paused"),
        (site.link(study, {}), "This link is incomplete"),
    ):
        page.goto(link)
        assert page.locator("h1").inner_text() == title
        check(page)
