"""The outbox, on a network and a server that fail."""

import json
from collections import Counter

import pytest

from tests.browser.support.flights import SHORT
from tests.support import studies
from tests.support.studies import add_file

EVENTS = "**/events"
TROUBLE = "#trouble p"
REFUSE_STORAGE = """
  const refuse = () => { throw new DOMException("Refused", "SecurityError") };
  Object.defineProperty(window, "localStorage", {get: refuse});
  Object.defineProperty(document, "cookie", {get: refuse, set: refuse});
"""
FILL_STORAGE = 'Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError") }'


def answers_per_step(site, study):
    return Counter(step for step, _ in site.events(study, "answer"))


def once_each(person):
    return Counter(range(len(person.steps)))


def test_the_code_is_nowhere_until_the_last_save_is_committed(site, begin):
    study = site.open_part(order=SHORT)
    person, held = begin(study), []
    person.play(until="questions")
    person.page.route(EVENTS, lambda route: held.append(route))
    person.play()

    assert "waiting" in person.see(".spinner")
    reloaded = person.page.request.get(person.page.url).text()
    assert study.codes["completed"] not in person.page.content() + reloaded + json.dumps(person.stored())
    assert held
    person.page.unroute(EVENTS)
    assert person.text(".code") == study.codes["completed"]


FAILURES = {
    "server error": lambda route: route.fulfill(status=500, json={"error": "Broken", "index": None}),
    "too large": lambda route: route.fulfill(status=413, body="<h1>Too large</h1>"),
    "proxy page": lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"),
    "captive portal": lambda route: route.fulfill(status=200, body="<h1>Log in to the wifi</h1>"),
    "foreign json": lambda route: route.fulfill(status=200, json={"ok": True}),
    "lost reply": lambda route: (route.fetch(), route.abort()),
}


def test_every_kind_of_failed_save_is_kept_explained_and_stored_once(site, begin):
    study = site.open_part(order=SHORT)
    person = begin(study)
    person.page.route(EVENTS, lambda route: route.abort())
    person.play()
    assert studies.LAB_DETAILS["contact"] in person.text(TROUBLE)

    for name, failure in FAILURES.items():
        person.page.route(EVENTS, failure)
        # The second request shows that the browser has dealt with the reply to the first.
        for _ in range(2):
            with person.page.expect_request(EVENTS):
                person.click("#trouble button")
        assert person.page.locator(".spinner").is_visible(), name
        assert "".join(person.stored().values()).count('"kind":"answer"') == 3, name

    person.page.route(EVENTS, lambda route: route.continue_())
    person.tab.evaluate("() => document.querySelector('#trouble button')?.click()")
    person.see("[data-ending=completed]")
    assert person.text("#trouble") == ""
    assert answers_per_step(site, study) == once_each(person)


def test_a_run_outlasts_a_killed_server_by_retrying_on_its_own(site, begin):
    study = site.open_part(order=SHORT)
    person = begin(study)
    person.play(until="trial")
    site.server.kill()
    try:
        person.play()
        person.see(TROUBLE)
    finally:
        site.server.start()

    person.see("[data-ending=completed]")
    assert answers_per_step(site, study) == once_each(person)


def test_a_whole_learning_phase_offline_survives_closing_the_tab(site, arrive, new_browser):
    study, browser = site.open("watchtower-2"), new_browser()
    link = site.link(study)
    person = arrive(link, browser).consent()
    person.play(until="quiz")
    first = int(person.play(until="page")["step"])
    browser.set_offline(True)
    question = person.play(until="questions")["step"]
    person.see(TROUBLE)
    assert "1" not in person.run.answered[first:]
    assert person.page.evaluate("() => document.documentElement.scrollHeight <= innerHeight")
    person.page.close()

    browser.set_offline(False)
    back = arrive(link, browser)
    assert back.see()["step"] == question
    assert back.finish() == "completed"
    assert answers_per_step(site, study) == once_each(back)
    assert len(site.rows(study, "trials")) == 26


def test_a_backlog_goes_in_smaller_batches_through_a_strict_proxy(site, begin):
    study = site.open_part(order=SHORT, task={"pigeons": 6})
    person, sizes = begin(study), []

    def proxy(route):
        sizes.append(len(route.request.post_data_json["events"]))
        return route.continue_() if sizes[-1] <= 2 else route.fulfill(status=413, body="Too large")

    person.page.context.set_offline(True)
    person.play()
    person.page.route(EVENTS, proxy)
    person.page.context.set_offline(False)

    person.see("[data-ending=completed]")
    assert max(sizes) >= 8
    assert answers_per_step(site, study) == once_each(person)


def test_a_step_that_never_reached_the_server_is_shown_again(site, begin):
    study = site.open_part(order=SHORT)
    person = begin(study)

    def swallow_first_step(route):
        events = [event for event in route.request.post_data_json["events"] if event["step"] != 0]
        route.continue_(post_data=json.dumps({"events": events}))

    person.page.route(EVENTS, swallow_first_step)
    person.play()
    assert person.see()["step"] == "0"
    assert (person.run.status, person.run.answered) == ("active", "011")

    person.page.unroute(EVENTS)
    assert person.finish() == "completed"
    assert answers_per_step(site, study) == once_each(person)


def test_a_refused_answer_is_set_aside_and_blocks_nothing(site, begin):
    study = site.open_part(order=["test", "first_notice", "first_flights"])
    person = begin(study)
    person.page.context.set_offline(True)
    person.play()
    person.tab.evaluate("""() => {
      for (const [key, text] of Object.entries(localStorage)) {
        localStorage.setItem(key, text.replace(/"singular":\\d+/, '"singular":99'));
      }
    }""")
    person.page.context.set_offline(False)

    assert person.see()["step"] == "0"
    assert person.text(TROUBLE) == person.texts["save_refused"]
    assert person.run.answered == "011"
    assert person.finish() == "completed"
    assert [json.loads(text)["data"]["answers"] for text in person.stored().values()] == [{"singular": 99}]


@pytest.mark.parametrize("script", [REFUSE_STORAGE, FILL_STORAGE], ids=["refused", "full"])
def test_a_run_works_and_resumes_without_cookies_or_storage(site, arrive, new_browser, script):
    study, browser = site.open(), new_browser()
    browser.add_init_script(script)
    person = arrive(site.link(study), browser).consent()
    with person.page.expect_response(lambda r: r.url.endswith("/events") and r.json()["answered"][4] == "1"):
        person.play(until="trial")
    person.page.reload()

    assert person.see()["step"] == "5"
    assert person.finish() == "completed"
    assert browser.cookies() == []
    assert [data["storage"] for _, data in site.events(study, "load")] == [False, False]
    assert answers_per_step(site, study) == once_each(person)


def test_a_labs_own_pictures_outlast_a_failed_request_and_show_offline(site, arrive, new_browser):
    square = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9H0z" fill="#f0f"/></svg>'
    )
    study = site.open_part(order=SHORT)
    with site.lab.db.write() as conn:
        add_file(conn, study, "own.svg", square.encode())
    changes = json.loads(study.draft) | {"art": {"palace": "own.svg"}}
    changes["steps"]["first_notice"] = {"scene": None}
    changes["steps"]["test"]["text"] = "![A square](own.svg)"
    del changes["lab"]
    browser = new_browser()
    browser.route("**/own.svg", lambda route: route.abort(), times=1)
    person = arrive(site.link(studies.opened(site.lab, **changes)), browser)
    person.click("#agree")
    person.page.locator("[data-step='0']").wait_for()
    person.page.context.set_offline(True)
    person.play(until="trial")

    assert person.colour_at("[data-place=palace] image") == (255, 0, 255)
    person.play(until="questions")
    assert person.colour_at(".prose img") == (255, 0, 255)
