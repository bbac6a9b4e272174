import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.support.experimenter import SLOW_MS, Experimenter
from tests.support import people, studies
from tests.support.dashboard import PASSWORD, account, stored


def test_a_newcomer_takes_a_study_from_first_login_to_export(lab, server, new_browser, monkeypatch):
    page = new_browser(fake_screen=False).new_page()
    me = Experimenter(page)
    page.goto(re.search(r"http\S+/admin/link/\w+", server.output)[0])
    me.checks("Make the first account")
    me.fill(name="A newcomer", email="new@example.org", password=PASSWORD)
    me.press("Make the account")
    me.checks("Start with a published study")
    me.press("Choose a study")
    me.checks("Or start from a built-in study")
    page.locator("input[value=watchtower-2]").check()
    me.press("Create the draft")
    me.checks("Before it opens")
    for tab in ("Monitor", "Runs", "Results", "Export"):
        me.opens(tab, re.compile("no live", re.IGNORECASE))
    me.opens("Versions", "Nothing is frozen yet")

    me.opens("Edit", "No problems")
    text = page.locator("#source").input_value().replace("Ostmere", "Testland")
    me.fill(source=text.replace("target: 200", "target: 41"))
    me.checks("1 problem")
    expect(page.locator("#lines .faulty")).to_have_text("target: 41")
    me.fill(source=text.replace("target: 200", "target: 40"))
    me.press("Save the draft")
    me.sees("The draft is saved")

    me.opens("Design", "5 conditions in 40 cells")
    assert page.locator("img.figure").evaluate("(image) => image.naturalWidth")
    me.press("Schedule of cell 12")
    me.checks("schedule in cell 12")
    with page.expect_popup() as popup:
        page.get_by_role("button", name="Preview step 2", exact=True).click()
    expect(popup.value.locator("[data-step='1']")).to_be_visible(timeout=SLOW_MS)
    expect(popup.value.get_by_role("banner")).to_contain_text("Testland")
    popup.value.close()

    me.opens("Overview", "Before it opens")
    me.press("Open the study")
    me.checks("What the consent page says")
    me.fill(**studies.LAB_DETAILS)
    me.press("Open for participants")
    me.checks("is open for 40 people")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    me.press("Copy the link")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{server.url}/s/watchtower-2?PROLIFIC")

    me.opens("Monitor", "No live runs")
    study, ids = stored(lab, "watchtower-2"), people.prolific_ids()
    rushed, kept = people.complete(lab, study, ids), people.complete(lab, study)
    people.consent(lab, study)
    expect(page.locator("#started")).to_have_text("3", timeout=SLOW_MS)
    me.checks("38 more completed runs")

    me.opens("Runs", "3 runs")
    page.get_by_role("searchbox").fill(ids["PROLIFIC_PID"])
    me.press("Find")
    replay = page.frame_locator("iframe")
    expect(replay.locator("main")).to_contain_text("Testland", timeout=SLOW_MS)
    assert page.evaluate("scrollY") == 0
    replay.get_by_role("button", name="Next").first.click()
    expect(replay.locator("footer")).to_contain_text("Step 2 of")
    page.get_by_text("Timeline").click()
    me.fill(reason="Rushed")
    me.press("Exclude the run")
    me.checks("Excluded: Rushed")
    assert people.stored_run(lab, rushed.token).event_count == rushed.event_count

    me.opens("Results", "Hidden while data come in")
    me.opens("Export", "From a script")
    with page.expect_download() as download:
        me.press("ratings as CSV")
    rows = csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines())
    assert [row["participant"] for row in rows] == [kept.participant]
    python_lines, loaded = page.locator("#lines-python").inner_text(), {}
    me.press("Make a token")
    me.fill(name="laptop")
    me.press("Make a token")
    me.checks("Copy this token now")
    monkeypatch.setenv("CAUSELAB_TOKEN", page.locator("#secret").inner_text())
    exec(python_lines, loaded)
    assert list(loaded["ratings"]["participant"]) == [kept.participant]

    me.opens("Studies", "1 of 40", "Server")
    me.press("Watchtower 2")
    me.sees("Completion codes")
    page.goto(page.url + "results?mode=simulated")
    me.press("Fill with simulated participants")
    me.checks("Simulated data")
    me.opens("Monitor", "Every cell is full")
    me.opens("Versions", "From version")
    me.opens("Team", "A newcomer")
    me.opens("Log", "exported")
    me.opens("People", "Server log", "Server")
    page.get_by_role("button", name="Log out").click()
    me.checks("You are logged out")


@pytest.fixture
def editing(site, new_browser):
    """An editor who has typed a line, and not saved it."""
    study = site.open()
    user = account(site.lab, study.name, study, "owner")
    page = new_browser(fake_screen=False).new_page()
    me = Experimenter(page)

    def log_in():
        me.fill(email=user.email, password=PASSWORD)
        me.press("Log in")

    page.goto(f"{site.server.url}/admin/studies/{study.name}/edit")
    log_in()
    page.locator("#source").press("Control+End")
    page.keyboard.type("\n# " + "A thought worth keeping. " * 8)
    return me, study, log_in


def test_typed_text_outlives_a_login_that_has_ended(site, editing):
    me, study, log_in = editing
    heights = me.page.locator("#source").evaluate("(text) => [text.scrollHeight, text.clientHeight]")
    assert heights[0] == heights[1]
    me.page.context.clear_cookies()
    me.page.keyboard.press("Control+s")
    me.sees("Forgot your password")
    log_in()
    me.checks("edits that were never saved")
    me.press("Restore them")
    me.press("Save the draft")
    me.sees("The draft is saved")
    assert "A thought worth keeping" in stored(site.lab, study.name).draft
    expect(me.page.locator("#recovered")).to_be_hidden()
