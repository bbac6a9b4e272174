"""Several people at one browser."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from causelab.store import fills
from tests.browser.support.axe import violations
from tests.browser.support.flights import SHORT
from tests.support.visitors import wait_until


@pytest.fixture
def study(site):
    return site.open_part(order=SHORT, recruitment={"source": "anonymous"}, target=40)


def press(person, selector):
    person.see(f"{selector}:enabled")
    person.tab.leave_by(lambda: person.click(selector))


def asked(person, button="#agree"):
    """After the consent page, the question who they are. Nothing of any run is on it."""
    press(person, button)
    assert person.text("h1") == "Have you begun this study before?"
    return person


@pytest.mark.parametrize("finished", [True, False])
def test_the_second_person_gets_a_run_of_their_own_and_cannot_erase_the_first(
    site, study, arrive, new_browser, finished
):
    browser, link = new_browser(), site.link(study, {})
    first = arrive(link, browser).consent()
    first.play(until=None if finished else "questions")
    answered = "111" if finished else "110"
    wait_until(lambda: first.run.answered == answered)

    second = asked(arrive(link, browser))
    assert first.token not in second.page.content()
    press(second, "#new-person")
    assert second.see()["step"] == "0"
    second.withdraw()
    second.see("[data-ending=withdrawn]")

    assert (first.run.answered, first.run.erased, second.run.erased) == (answered, False, True)
    # The first person's tab is still open.
    first.page.get_by_text("belongs to an earlier participant").wait_for()
    assert first.page.locator("#withdraw, .code").count() == 0


def test_the_same_person_carries_on_and_only_a_new_one_is_marked(site, study, arrive, new_browser):
    browser, link = new_browser(), site.link(study, {})
    first = arrive(link, browser).consent()
    first.play(until="questions")
    token = first.token
    first.page.close()

    back = asked(arrive(link, browser))
    press(back, ".same-person")
    assert (back.token, back.see()["step"]) == (token, "2")
    back.page.close()
    new = asked(arrive(link, browser))
    new.see("#new-person")
    new.tab.leave_by(lambda: new.page.dblclick("#new-person"))
    new.see()
    assert [row["shared_browser"] for row in site.rows(study, "participants")] == [0, 1]


def test_the_lab_link_always_starts_afresh_and_back_shows_no_earlier_run(site, study, arrive):
    link = site.link(study, {"lab": 1})
    first = arrive(link).consent()
    assert first.finish() == "completed"
    address, page = first.page.url, first.page
    page.goto(link)
    assert first.consent().see()["step"] == "0"
    assert page.url != address

    page.go_back()
    page.go_back()
    page.get_by_text("belongs to an earlier participant").wait_for()
    assert (page.url, page.locator("#withdraw, .code").count()) == (address, 0)
    assert [row["shared_browser"] for row in site.rows(study, "participants")] == [0, 0]
    # Whoever it does belong to can still get at it.
    page.click(".same-person")
    assert first.text(".code") == study.codes["completed"]


def test_whoever_comes_back_after_another_finds_their_own_run_among_the_browsers(
    site, study, arrive, new_browser
):
    browser, link = new_browser(timezone_id="Asia/Tokyo"), site.link(study, {})
    first = arrive(link, browser).consent()
    first.play(until="questions")
    began = datetime.fromtimestamp(first.run.started_at, ZoneInfo("Asia/Tokyo"))
    first.page.close()
    second = asked(arrive(link, browser))
    press(second, "#new-person")
    second.finish()
    second.page.go_back()
    assert second.text("h1") == "Have you begun this study before?"
    second.page.close()

    back = asked(arrive(link, browser))
    back.see("time:not(:empty)")
    offered = back.page.locator(".same-person small").all_inner_texts()
    assert [each.rpartition(" · ")[2] for each in offered] == ["not finished", "finished"]
    assert f"{began.hour % 12 or 12}:{began:%M}" in offered[0]
    assert violations(back.page) == []
    press(back, ".same-person")
    assert (back.token, back.see()["step"]) == (first.token, "2")


@pytest.mark.parametrize("storage", [True, False])
def test_back_from_the_lab_links_consent_page_shows_no_earlier_run(site, study, arrive, new_browser, storage):
    browser, link = new_browser(), site.link(study, {"lab": 1})
    if not storage:
        browser.add_init_script("Storage.prototype.setItem = () => { throw new Error('Refused.') }")
    first = arrive(link, browser).consent()
    first.finish()
    assert ("leave this page open" in first.page.locator("dialog").text_content()) == storage
    first.page.goto(link)
    first.see("#agree:enabled")
    first.page.go_back()

    first.page.get_by_text("belongs to an earlier participant").wait_for()
    assert first.page.locator("#withdraw, .code").count() == 0


def test_answers_that_the_last_person_left_unsent_are_sent_by_the_next(site, study, arrive, new_browser):
    browser, link = new_browser(), site.link(study, {"lab": 1})
    first = arrive(link, browser).consent()
    browser.set_offline(True)
    first.play()
    first.page.close()
    browser.set_offline(False)
    assert first.run.status == "active"

    arrive(link, browser)
    wait_until(lambda: first.run.status == "completed", 20)


@pytest.mark.parametrize("parameters", [{}, {"id": "55501"}])
def test_someone_with_a_run_who_declines_is_asked_whether_to_erase_it(site, arrive, new_browser, parameters):
    study = site.open_part(order=SHORT, recruitment={"source": "other" if parameters else "anonymous"})
    browser, link = new_browser(), site.link(study, parameters)
    first = arrive(link, browser).consent()
    first.play(until="questions")
    first.page.close()

    back = arrive(link, browser)
    back.see("#agree:enabled")
    if parameters:
        press(back, "[value=decline]")
    else:
        press(asked(back, "[value=decline]"), ".same-person")
    back.see("dialog[open]")
    back.click("dialog .danger")
    back.see("[data-ending=withdrawn]")
    assert first.run.erased


def test_a_new_person_who_declines_leaves_the_earlier_run_alone(site, study, arrive, new_browser):
    browser, link = new_browser(), site.link(study, {})
    first = arrive(link, browser).consent()
    second = arrive(link, browser)
    second.see("#agree:enabled")
    press(asked(second, "[value=decline]"), "#new-person")
    second.page.reload()

    assert second.text("h1") == "You have chosen not to take part"
    assert first.finish() == "completed"
    with site.lab.db.read() as conn:
        assert fills.turned_away(conn, study.id, "live") == {"no_consent": 1}
