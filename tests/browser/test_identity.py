"""Coming back, going back, several tabs, several studies, and leaving."""

from collections import Counter

import pytest

from tests.browser.support.flights import SHORT, start_flight
from tests.browser.support.participant import HIDE, UNLOCKED


def test_a_reload_at_any_step_resumes_there(site, begin):
    study = site.open()
    person = begin(study)
    for index in range(len(person.steps)):
        # A trial that is over when the page is reloaded has been seen.
        if person.steps[index]["type"] != "trial":
            person.page.reload()
        assert person.see()["step"] == str(index)
        person.play(until=index + 1)

    assert person.finish() == "completed"
    assert Counter(step for step, _ in site.events(study, "answer")) == Counter(range(len(person.steps)))
    assert len(site.events(study, "load")) == 1 + sum(step["type"] != "trial" for step in person.steps)


def test_a_page_that_is_older_than_the_last_save_repeats_nothing(site, begin):
    person = begin(site.open_part(order=SHORT))
    stale = person.page.request.get(person.page.url)
    with person.page.expect_response(lambda r: r.url.endswith("/events") and r.json()["answered"] == "110"):
        person.play(until="questions")
    person.page.route(person.page.url, lambda route: route.fulfill(response=stale))
    person.page.reload()

    assert person.see()["step"] == "2"


def test_back_and_forward_keep_the_run_and_its_code(site, arrive):
    study = site.open_part(order=SHORT)
    person = arrive(site.link(study)).consent()
    person.play(until="questions")
    person.page.go_back()
    assert person.see()["step"] == "2"
    assert person.finish() == "completed"

    person.page.goto("about:blank")
    person.page.go_back()
    person.page.go_forward()
    person.page.go_back()
    assert person.text(".code") == study.codes["completed"]
    assert len(site.rows(study, "participants")) == 1


def test_a_double_click_or_a_held_key_turns_one_page(site, arrive):
    study = site.open()
    person = arrive(site.link(study))
    person.see("#agree:enabled")
    person.tab.leave_by(lambda: person.page.mouse.dblclick(*person.centres("#agree")[0]))
    person.see()
    person.page.mouse.dblclick(*person.centres(".next")[0])
    assert person.see()["step"] == "1"
    assert len(site.rows(study, "participants")) == 1

    person.play(until="trial")
    person.see(UNLOCKED)
    person.page.keyboard.down("Enter")
    person.page.locator("[data-step='5'] .next").focus()
    person.page.keyboard.down("Enter")
    assert person.see()["step"] == "5"


def test_a_second_tab_or_browser_never_takes_a_rating_without_a_word(site, arrive, new_browser):
    study, browser = site.open_part(order=["test", "first_notice", "first_flights"]), new_browser()
    link = site.link(study)
    first = arrive(link, browser).consent()
    second, returned_to, unaware = arrive(link, browser), arrive(link), arrive(link)
    assert {person.token for person in (second, returned_to, unaware)} == {first.token}
    first.fill_in(0, {"singular": 2})
    with first.page.expect_response(lambda r: "singular" in (r.request.post_data or "")):
        first.next()

    returned_to.tab.evaluate(HIDE, False)
    for person in (second, returned_to):
        assert "already done there" in person.text("[data-gate]")
        person.next()
    unaware.fill_in(0, {"singular": 9})
    unaware.next()
    assert unaware.text("#trouble p") == unaware.texts["save_late"]

    assert second.finish() == "completed"
    assert first.text(".code") == second.text(".code") == study.codes["completed"]
    assert [row["rating"] for row in site.rows(study, "ratings")] == [2]
    assert first.tab.evaluate("() => fakeScreen.lit") == []


def test_someone_without_an_id_is_sent_back_by_the_studys_own_address(site, arrive):
    recruitment = {"source": "anonymous", "return_url": "https://credit.example.org/{code}"}
    person = arrive(site.link(site.open_part(order=SHORT, recruitment=recruitment), {})).consent()
    person.finish()
    assert person.text(".receipt a") == "Finish and go back"


def test_one_browser_does_two_studies_at_once_with_nothing_crossing_over(site, arrive, new_browser):
    browser = new_browser()
    studies = {rating: site.open_part(order=SHORT) for rating in (3, 8)}
    people = {rating: arrive(site.link(study), browser).consent() for rating, study in studies.items()}
    browser.set_offline(True)
    for rating, person in people.items():
        assert person.see()["step"] == "0"
        person.intended[2] = {"singular": rating}
        person.play()
    browser.set_offline(False)

    for rating, study in studies.items():
        assert people[rating].text(".code") == study.codes["completed"]
        assert [row["rating"] for row in site.rows(study, "ratings")] == [rating]


def test_withdrawing_offline_clears_the_browser_at_once_and_the_server_later(site, arrive, new_browser):
    study, browser = (
        site.open_part(order=["first_notice", "test", "first_flights", "about_you"]),
        new_browser(),
    )
    link = site.link(study)
    person = arrive(link, browser).consent()
    with person.page.expect_response(lambda r: "answer" in (r.request.post_data or "")):
        person.next()
    browser.set_offline(True)
    person.play(until=3)
    assert "singular" in "".join(person.stored().values())
    person.withdraw()

    assert person.text("h1") == person.texts["withdrawing"]
    (kept,) = person.stored().values()
    assert '"kind":"withdraw"' in kept
    person.page.close()
    assert site.rows(study, "events")

    browser.set_offline(False)
    back = arrive(link, browser)
    back.see("[data-ending=withdrawn]")
    assert back.stored() == {}
    assert site.rows(study, "events") == []


def test_other_tabs_and_browsers_cannot_restore_what_was_withdrawn(site, arrive, new_browser):
    study, browser = site.open_part(order=SHORT), new_browser()
    link = site.link(study)
    person = arrive(link, browser).consent()
    other_tab, late = arrive(link, browser), arrive(link)
    other_tab.see(), late.see()
    late.page.context.set_offline(True)
    late.play()
    person.page.route("**/events", lambda route: route.abort())
    person.withdraw()

    other_tab.see("[data-ending=withdrawn]")
    late.page.context.set_offline(False)
    late.see("[data-ending=withdrawn]")
    assert (other_tab.stored(), late.stored(), site.rows(study, "events")) == ({}, {}, [])


@pytest.mark.parametrize("moment", ["in flight", "after the code"])
def test_a_person_can_withdraw_at_any_time(site, begin, moment):
    study = site.open_part(order=SHORT)
    person = begin(study)
    if moment == "in flight":
        start_flight(person)
    else:
        person.finish()
    person.withdraw()

    person.see("[data-ending=withdrawn]")
    assert person.page.locator("#withdraw").is_hidden()
    assert (person.stored(), site.rows(study, "events")) == ({}, [])
    person.page.reload()
    assert person.see()["ending"] == "withdrawn"
    # Whoever has done all the work keeps the code that pays for it.
    assert person.text(".code") == study.codes["withdrawn" if moment == "in flight" else "completed"]
    assert ("completion code" in person.text(".receipt")) == (moment != "in flight")
    assert not person.run.counts
