"""Makes the manual's pictures, from a real server with simulated data. Run it with `make screenshots`."""

import io
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from causelab.lab import Lab, lifecycle
from causelab.runs.simulation import simulate
from causelab.study import catalog
from causelab.study.loading import load
from tests.browser.support.participant import FRAMES, UNLOCKED, Participant
from tests.browser.support.site import Site
from tests.browser.support.tabs import LAPTOP, ChromiumTab, launch_chromium
from tests.support import studies
from tests.support.dashboard import PASSWORD, account, stored
from tests.support.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
DASHBOARD = {"width": 1280, "height": 860}
PAGES = {
    "monitor": "studies/watchtower-2/monitor?mode=simulated",
    "editor": "studies/watchtower-2/edit",
    "results": "studies/watchtower-2/results?mode=simulated",
    "power": "studies/watchtower-2/power",
    "explorer": "explore",
}


def save(page, name, width):
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.thumbnail((width, width), Image.Resampling.LANCZOS)
    (IMAGES / name).parent.mkdir(parents=True, exist_ok=True)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(IMAGES / f"{name}.png", optimize=True)


def gallery_picture(site, browser, name):
    """The last step that has a scene, or else the last item, in the study's last cell."""
    with closing(browser.new_context(viewport=LAPTOP)) as context:
        context.add_init_script(FRAMES)
        person = Participant(site.lab, ChromiumTab(context.new_page()))
        person.tab.goto(site.preview_link(site.open(name), cell=len(load(catalog.source(name)).cells)))
        steps = person.consent().steps
        drawn = [
            place
            for place, step in enumerate(steps)
            if step["type"] not in ("page", "quiz", "questions") or step.get("scene") or step.get("figure")
        ] or [len(steps) - 2]
        person.tab.goto(f"{person.page.url}?start={drawn[-1]}")
        person.work(person.see())
        person.see(UNLOCKED)
        save(person.page, f"gallery/{name}", 800)


def dashboard_pictures(site, browser):
    study = lifecycle.get_or_adopt(site.lab, "watchtower-2", "experimenter")
    source = lifecycle.revised(site.lab, study, lab=studies.LAB_DETAILS)
    with site.lab.db.write() as conn:
        lifecycle.save_draft(conn, study, source, "experimenter")
    lifecycle.open_study(site.lab, stored(site.lab, study.name), "experimenter")
    study = stored(site.lab, study.name)
    simulate(site.lab, study, 130, seed=1, dropout=0.1)
    account(site.lab, "experimenter", study, "owner", admin=True)
    page = browser.new_page(viewport=DASHBOARD)
    page.goto(f"{site.server.url}/admin/login")
    page.fill("#email", "experimenter@example.org")
    page.fill("#password", PASSWORD)
    page.press("#password", "Enter")
    page.get_by_role("button", name="Log out").wait_for()
    for name, path in PAGES.items():
        assert page.goto(f"{site.server.url}/admin/{path}", wait_until="networkidle").ok
        if name == "results":
            page.locator(".report figure").nth(1).evaluate("(figure) => figure.scrollIntoView()")
        save(page, name, 1280)


def main(names):
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        environment = {"CAUSELAB_HOME": home}
        with closing(Lab(environment)) as lab, Server(environment) as server:
            site, browser = Site(lab, server), launch_chromium(playwright)
            for name in names or ["dashboard", *catalog.names()]:
                if name == "dashboard":
                    dashboard_pictures(site, browser)
                else:
                    gallery_picture(site, browser, name)


if __name__ == "__main__":
    main(sys.argv[1:])
