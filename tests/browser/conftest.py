from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from causelab.lab import Lab
from tests.browser.support.participant import FRAMES, Participant
from tests.browser.support.site import Site
from tests.browser.support.tabs import LAPTOP, ChromiumTab, launch_chromium
from tests.support import people
from tests.support.server import Server

# Its modules belong in a copy of the package. Imported here, they would join this process's schema classes.
collect_ignore = ["new_kinds"]


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One gunicorn for all browser tests. Each test opens a study of its own on it."""
    environment = {"CAUSELAB_HOME": str(tmp_path_factory.mktemp("site"))}
    with closing(Lab(environment)) as lab, Server(environment) as server:
        yield Site(lab, server)


# While Playwright runs, its thread has an event loop. So it must not outlast the tests that use it.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright, closing(launch_chromium(playwright)) as browser:
        yield browser


@pytest.fixture
def new_browser(chromium):
    """Makes browsers that share nothing. A script error or a breach of the page's policy fails the test."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def make(*, fake_screen=True, **options):
        context = chromium.new_context(**{"viewport": LAPTOP} | options)
        context.on("weberror", lambda error: faults.append(error.error.stack or error.error.message))
        context.on("console", note)
        if fake_screen:
            context.add_init_script(FRAMES)
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def arrive(site, new_browser):
    """A person opens a link in a new tab: of `browser`, or of a new one made with `options`."""

    def open_link(link, browser=None, **options):
        person = Participant(site.lab, ChromiumTab((browser or new_browser(**options)).new_page()))
        person.tab.goto(link)
        return person

    return open_link


@pytest.fixture
def begin(site, arrive):
    """A new person who has consented to a study, at its first step."""

    def first_step(study, **options):
        person = arrive(f"{site.server.url}/r/{people.consent(site.lab, study).token}", **options)
        person.see()
        return person

    return first_step
