"""The consent page."""

from urllib.parse import urlsplit

import pytest

from tests.browser.support.flights import SHORT
from tests.browser.support.tabs import LAPTOP

PHONE = {"width": 360, "height": 640}
SMALL = {"width": 600, "height": 400}


def test_the_first_page_transfers_at_most_35_kb_and_a_run_asks_no_other_host(site, arrive, new_browser):
    browser, requests = new_browser(), []
    browser.on("requestfinished", lambda request: requests.append(request))
    person = arrive(site.link(site.open("mouse-gene-1a")), browser)
    person.see("#agree:enabled")

    sizes = [request.sizes() for request in requests]
    assert len(sizes) >= 3
    assert sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 35_000
    person.consent().finish()
    assert {urlsplit(request.url).netloc for request in requests} == {urlsplit(site.server.url).netloc}


def test_a_small_window_is_asked_to_grow_before_a_cell_is_taken(site, arrive):
    study = site.open()
    person = arrive(site.link(study), viewport=SMALL, screen=LAPTOP)
    person.see("#window_too_small:not([hidden])")
    assert person.page.locator("#agree").is_disabled()
    assert site.rows(study, "participants") == []

    person.page.set_viewport_size(LAPTOP)
    assert person.consent().see()["step"] == "0"


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"viewport": PHONE, "screen": PHONE}, "screen_too_small"),
        ({"java_script_enabled": False}, "browser_incapable"),
    ],
)
def test_an_unsuitable_device_gets_an_ending_of_its_own(site, arrive, options, problem):
    study = site.open()
    page = arrive(site.link(study), fake_screen=False, **options).page
    page.locator(f"#{problem}").wait_for()
    assert page.locator("#agree").is_disabled()
    page.get_by_role("button", name="I cannot use another device").click()

    assert page.locator(".code").inner_text() == study.codes["wrong_device"]
    assert site.rows(study, "participants") == []


def zoomed(width, height, zoom):
    """A maximised window on a screen of this size, less the browser's own bars."""
    inside = {"width": round(width / zoom), "height": round((height - 135) / zoom)}
    return {"viewport": inside, "screen": {"width": width, "height": height}, "device_scale_factor": zoom}


@pytest.mark.parametrize("window", [(1366, 768, 1.25), (1366, 768, 1.5), (1366, 768, 1.75), (1920, 1080, 2)])
def test_a_zoomed_laptop_takes_part(site, arrive, window):
    person = arrive(site.link(site.open_part(order=SHORT)), **zoomed(*window))
    assert person.consent().finish() == "completed"


@pytest.mark.parametrize(
    ("window", "device"), [((1366, 768, 2), {}), ((1920, 1080, 1.5), {"min_height": 700})]
)
def test_one_that_is_zoomed_too_far_is_told_at_the_top_of_the_page_to_zoom_out(site, arrive, window, device):
    person = arrive(site.link(site.open(device=device)), **zoomed(*window))
    assert "zoom out" in person.text("#device p:not([hidden], #browser_incapable)")
    advice = person.page.locator("#window_magnified").bounding_box()
    assert advice["y"] + advice["height"] < person.page.viewport_size["height"]
    assert person.page.locator("#agree").is_disabled()


def test_a_run_does_not_go_on_on_a_phone_but_its_code_can_be_seen_there(site, arrive):
    study = site.open_part(order=SHORT)
    link = site.link(study)
    person = arrive(link).consent()
    sideways = {"width": 844, "height": 390}
    phone = arrive(
        link, viewport=sideways, screen=sideways, device_scale_factor=3, has_touch=True, is_mobile=True
    )
    assert phone.text("[data-gate=device] .note") == person.texts["screen_too_small"]
    assert phone.page.locator("#withdraw").is_visible()

    person.finish()
    phone.page.reload()
    assert phone.text(".code") == study.codes["completed"]


def test_a_window_that_has_shrunk_holds_the_next_scene_until_it_fits(site, begin):
    person = begin(site.open_part(order=SHORT), screen=LAPTOP)
    person.page.set_viewport_size(SMALL)
    person.next()
    person.see("[data-gate=device]")
    person.page.set_viewport_size(LAPTOP)
    assert person.see()["button"] == person.texts["trial_start"]


def test_declining_takes_no_cell_and_leaves_nothing_in_the_browser(site, arrive):
    study = site.open()
    page = arrive(site.link(study)).page
    page.get_by_role("button", name="I do not want to take part").click()

    assert page.locator(".code").inner_text() == study.codes["no_consent"]
    assert page.evaluate("() => localStorage.length") == 0
    assert site.rows(study, "participants") == []


@pytest.mark.parametrize("name", ["tower.svg", "questions.css"])
def test_a_file_that_fails_to_load_is_fetched_again_without_the_persons_help(site, arrive, name):
    person = arrive(site.link(site.open()))
    person.page.route(f"**/{name}", lambda route: route.abort(), times=1)
    with person.page.expect_response(f"**/{name}", timeout=15_000):
        person.click("#agree")

    person.page.locator("[data-step='0']").wait_for()


def test_a_step_that_cannot_be_drawn_says_so_and_still_lets_the_person_withdraw(site, arrive):
    person = arrive(site.link(site.open()))
    # The error is expected here, so it is kept from the check that every test's browser makes.
    person.page.add_init_script("window.reportError = (error) => { window.reported = error.message }")
    broken = "export const load = () => ({still() { throw new Error('No scene') }})"
    person.page.route(
        "**/watchtower.js", lambda route: route.fulfill(body=broken, content_type="text/javascript")
    )
    person.click("#agree")

    person.page.get_by_text("This step could not be shown").wait_for()
    assert person.tab.evaluate("() => reported") == "No scene"
    person.withdraw()
    assert person.see()["ending"] == "withdrawn"
