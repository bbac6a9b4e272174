"""Closed tabs, reloads, hurried clicks, and scenes that must wait for the person."""

import time

import pytest

from tests.browser.support.flights import ARRIVED, SHORT, one_flight, start_flight
from tests.browser.support.participant import HIDE

FLIGHTS = 12


def test_closing_the_tab_in_mid_flight_is_one_interruption_every_time(site, arrive, new_browser):
    study, browser = one_flight(site, pigeons=FLIGHTS), new_browser()
    link = site.link(study)
    person = arrive(link, browser).consent()
    for flight in range(1, FLIGHTS + 1):
        for _ in range(2):
            start_flight(person)
            person.page.close(run_before_unload=bool(flight % 2))
            person = arrive(link, browser)
            assert (person.see()["step"], person.see()["button"]) == (str(flight), "Show the scene")
        person.next()
        person.see(ARRIVED)
        person.see(".next:enabled")

    assert person.finish() == "completed"
    assert [(row["tries"], row["cut"]) for row in site.rows(study, "trials")] == [(3, False)] * FLIGHTS
    assert len(site.interruptions(study)) == 2 * FLIGHTS


def test_an_interruption_that_a_dying_page_sent_but_never_noted_is_not_counted_again(site, begin):
    study = one_flight(site)
    person = begin(study)
    start_flight(person)
    before = person.stored()
    with person.page.expect_response(lambda r: "interrupt" in (r.request.post_data or "")):
        person.tab.evaluate(HIDE, True)
    person.page.goto(f"{site.server.url}/healthz")
    person.tab.evaluate("(kept) => { localStorage.clear(); Object.assign(localStorage, kept) }", before)
    person.page.go_back()

    assert person.finish() == "completed"
    assert (site.interruptions(study), site.rows(study, "trials")[0]["tries"]) == (["hidden"], 2)


def test_mice_that_are_begun_again_count_a_try_and_once_examined_stay_so(site, begin):
    study = site.open_part("mouse-gene-1a", order=["experiment", "general"])
    person = begin(study)
    assert person.texts["tool_keys"] in person.text(".hint")
    person.page.reload()
    person.work(person.see())
    person.see(".next:enabled")
    examined = person.page.locator("[data-group] :is(.expressing, .not-expressing)")
    count = examined.count()
    time.sleep(1)
    person.page.reload()

    assert (person.see(".next:enabled")["step"], examined.count()) == ("0", count)
    person.next()
    person.finish()
    (trial,) = site.rows(study, "trials")
    assert (trial["tries"], trial["spent_ms"] >= 1000, site.interruptions(study)) == (2, True, ["reload"])


def test_a_second_tab_that_is_only_opened_interrupts_nothing(site, begin, arrive):
    study = site.open_part("mouse-gene-1a", order=["experiment", "general"])
    person = begin(study)
    other = arrive(person.page.url, person.page.context)
    other.see()
    other.page.close()
    person.finish()
    assert (site.rows(study, "trials")[0]["tries"], site.interruptions(study)) == (1, [])


def test_the_tools_keys_work_after_a_click_beside_the_bench(site, begin):
    person = begin(site.open_part("mouse-gene-1a", order=["experiment", "general"]))
    person.click("h1")
    person.page.keyboard.press("Enter")
    person.see("[data-tool=magnifier]")


def test_steady_clicks_turn_the_pages(site, begin):
    pages = {f"page_{number}": {"type": "page", "text": "Read this."} for number in range(3)}
    person = begin(site.open_part(order=[*pages, *SHORT], steps=pages))
    person.page.mouse.move(*person.centres(".next")[0])
    for count in range(1, 7):
        person.page.mouse.down(click_count=count)
        person.page.mouse.up(click_count=count)
        time.sleep(0.3)
    assert int(person.see()["step"]) >= 3


@pytest.mark.parametrize("before", ["check", "learning"])
def test_a_scene_waits_for_a_press_after_a_step_that_ended_by_itself(site, begin, before):
    variables = {"wind": {"label": "Wind", "present": "Windy", "absent": "Calm"}}
    cases = {"type": "cases", "unit": "Day", "variables": variables, "rows": [{"has": []}], "show_ms": 200}
    order = ["story", "briefing", before, "first_flights", "test"]
    person = begin(site.open_part(order=order, steps={"learning": cases} if before == "learning" else {}))

    assert person.play(until="trial")["button"] == person.texts["trial_start"]
    assert person.text(".hint") == person.texts["trial_waiting"]
    assert person.page.locator(".lit").count() == 0
