import secrets

import pytest

from tests.browser.support.experimenter import Experimenter
from tests.browser.support.participant import HIDE, PLAYABLE
from tests.browser.support.replays import press
from tests.support import clips, own_study
from tests.support.dashboard import PASSWORD, account
from tests.support.own_study import YES_OR_NO, asking, looping

WATCH = {"watch": asking(noticed=YES_OR_NO) | {"clip": "{item.file}", "plays": 2, "most_plays": 2}}
ITEMS = [{"item": "seen", "file": "a.mp4"}, {"item": "heard", "file": "b.wav"}]


@pytest.fixture
def study(site):
    files = {"a.mp4": clips.video(3), "b.wav": clips.audio(1)}
    return own_study.opened(site.lab, files, f"own-{secrets.token_hex(4)}", **looping(ITEMS, WATCH))


def log_in(site, study, browser):
    name = account(site.lab, secrets.token_hex(4), study, "owner").email
    person = Experimenter(browser.new_page())
    person.page.goto(f"{site.server.url}/admin/login")
    person.fill(email=name, password=PASSWORD)
    person.press("Log in")
    person.page.get_by_role("button", name="Log out").wait_for()
    return person


def test_only_full_plays_count_they_outlast_a_reload_and_the_next_clip_is_loaded_ahead(
    site, study, begin, new_browser
):
    person = begin(study)
    person.play_clip()
    person.page.reload()
    for interrupt in (lambda: person.tab.evaluate(HIDE, True), person.page.reload):
        person.see(PLAYABLE)
        person.click(PLAYABLE)
        person.page.wait_for_function("() => document.querySelector('video').currentTime > 0")
        interrupt()
        person.see(PLAYABLE)
        assert "does not count" in person.text(".clip-status")
        assert person.page.locator(".questions input").first.is_disabled()
        person.tab.evaluate(HIDE, False)
    person.play_clip()
    assert (person.text(".clip-status"), person.page.locator(PLAYABLE).count()) == ("Plays left: 0", 0)
    person.page.context.set_offline(True)
    person.fill_in(0)
    person.next()
    person.work(person.see("[data-step='1']"))
    person.page.context.set_offline(False)
    person.next()
    person.see("[data-ending]")
    assert [(t["item"], t["plays"], t["broken_plays"]) for t in site.rows(study, "trials")] == [
        ("seen", 2, 2),
        ("heard", 2, 0),
    ]

    viewer = log_in(site, study, new_browser())
    viewer.page.goto(f"{site.server.url}/admin/replay.{study.name}.{person.boot['run']}")
    viewer.page.wait_for_function("() => document.querySelector('video')?.duration > 2")
    press(viewer, "Next")
    assert viewer.page.locator("input:checked").count() == 1


def test_a_clip_that_does_not_arrive_says_so_and_comes_when_it_can(study, begin, new_browser):
    browser = new_browser()
    browser.route(
        "**/a.mp4", lambda route: route.fulfill(status=200, content_type="text/html", body="Log in")
    )
    person = begin(study, browser=browser)
    person.page.get_by_text("cannot be loaded just now").wait_for()
    browser.unroute("**/a.mp4")
    person.play_clip()
    assert "So far: 1" in person.text(".clip-status")


def test_a_stall_and_a_failure_are_shown_and_recorded(site, begin):
    steps = {"watch": asking(noticed=YES_OR_NO) | {"clip": "a.mp4"}}
    study = own_study.opened(site.lab, {"a.mp4": clips.video(3)}, f"own-{secrets.token_hex(4)}", steps=steps)
    person = begin(study)
    person.see(PLAYABLE)
    person.click(PLAYABLE)
    person.page.wait_for_function("() => document.querySelector('video').currentTime > 0")
    for event, said in (("waiting", "has stalled"), ("error", "could not be played")):
        person.page.dispatch_event("video", event)
        assert said in person.text(".clip-status")
    # At its own speed, since a hurried clip really stalls.
    person.play_clip(speed=1)
    person.fill_in(0)
    person.next()
    person.see("[data-ending]")
    assert (site.rows(study, "trials")[0]["stalls"], site.interruptions(study)) == (1, ["unplayable"])


def test_a_browser_without_the_format_is_stopped_before_it_takes_a_cell(site, study, arrive, new_browser):
    browser = new_browser()
    browser.add_init_script(
        "HTMLMediaElement.prototype.canPlayType = (type) => type.includes('avc1') ? '' : 'maybe'"
    )
    person = arrive(site.link(study), browser)
    assert "cannot play" in person.text("#clips_unplayable:not([hidden])")
    assert person.page.locator("#agree").is_disabled()


def test_many_files_are_uploaded_at_once_and_each_bad_one_is_named(site, study, new_browser):
    person = log_in(site, study, new_browser())
    person.page.goto(f"{site.server.url}/admin/studies/{study.name}/files")
    given = {f"dot{n}.svg": f"<svg id='{n}'/>".encode() for n in range(230)} | {
        "cut.mp4": clips.video()[:500]
    }
    person.page.set_input_files(
        "#files", [{"name": n, "mimeType": "text/plain", "buffer": c} for n, c in given.items()]
    )
    person.checks("Files uploaded: 230.")
    person.sees("cut.mp4 is damaged")
    person.press("Remove the 230 unused files")
    person.checks("2 files of your own")
