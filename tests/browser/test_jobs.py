"""Waiting for heavy work in the dashboard."""

import re
from contextlib import closing

from benchmarks.crowd import multiply
from causelab.lab import Lab
from tests.browser.support.axe import violations
from tests.support.dashboard import PASSWORD, account, logged
from tests.support.people import complete
from tests.support.server import Server
from tests.support.studies import opened
from tests.support.visitors import wait_until

# Playwright cannot look at a page while that waits for a link's reply, so the page looks for itself.
WATCH_AND_STOP = """(link) => new Promise((resolve) => {
  const panel = document.getElementById("jobs");
  const look = setInterval(() => {
    if (panel.hidden || !panel.innerText.includes("rows")) return;
    clearInterval(look);
    resolve(panel.innerText);
    panel.querySelector("button").click();
  }, 50);
  link.click();
})"""
TWO_JOBS = [
    {"label": "Exporting all of tiny", "running": True, "share": 0.4, "detail": "trials, 52,000 rows"},
    {"label": "Simulating power", "running": False, "share": None, "detail": ""},
]


def test_a_long_export_shows_how_far_it_is_and_can_be_stopped(environment, new_browser):
    with closing(Lab(environment)) as lab, Server(environment) as server:
        study = opened(lab, target=10_000, task={"pigeons": 13})
        complete(lab, study)
        multiply(lab, study.id, 3000)
        account(lab, "ada", study, "owner")
        page = new_browser(fake_screen=False).new_page()
        page.goto(f"{server.url}/admin/studies/tiny/export")
        page.fill("[name=email]", "ada@example.org")
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        link = page.get_by_role("link", name="all as Excel")
        link.wait_for()

        shown = link.evaluate(WATCH_AND_STOP)
        assert re.fullmatch(r"Exporting all of tiny\s+\w+, [\d,]+ rows\s+Stop", shown)
        wait_until(lambda: not list(lab.home.glob(".*")), 10)
        assert [action for _, action, _ in logged(lab, study) if action == "exported"] == []

        with page.expect_download() as download:
            page.get_by_role("link", name="participants as CSV").click()
        assert download.value.path().read_text().count("\n") == 3001
        page.locator("#jobs").wait_for(state="hidden")

        page.route("**/jobs", lambda route: route.fulfill(json=TWO_JOBS))
        page.get_by_role("link", name="codebook as CSV").click()
        page.get_by_text("Waiting for its turn").wait_for()
        assert violations(page) == []
