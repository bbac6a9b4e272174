"""Someone who works in the dashboard."""

from playwright.sync_api import expect

from tests.browser.support.axe import violations

SLOW_MS = 60_000


class Experimenter:
    """Uses a page by what it says, and has axe check each state that they stop at."""

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(SLOW_MS)

    def press(self, name):
        main = self.page.get_by_role("main")
        main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).first.click()

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"#{name}").fill(value)

    def sees(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text, timeout=SLOW_MS)

    def checks(self, text):
        self.sees(text)
        self.page.wait_for_load_state()
        assert violations(self.page) == [], self.page.url

    def opens(self, tab, text, within="Study"):
        self.page.get_by_role("navigation", name=within).get_by_role("link", name=tab, exact=True).click()
        self.page.get_by_role("heading", level=1).wait_for()
        self.checks(text)
