"""Taking part in Firefox and in WebKit. The other browser tests use Chromium."""

import secrets

import pytest

from tests.browser.support.firefox import firefox_tab
from tests.browser.support.flights import one_flight, start_flight
from tests.browser.support.participant import FRAMES, Participant
from tests.browser.support.webkit import webkit_tab
from tests.support import clips
from tests.support.own_study import EVERY_KIND, YES_OR_NO, asking, opened

ENGINES = {"firefox": firefox_tab, "webkit": webkit_tab}
STUDIES = {
    "flights and a scale": "watchtower-2",
    "dragging and sliders": "mouse-gene-1a",
    "timed cases and a diagram": "interpolation-1",
    "guessed cases": "interpolation-4",
    "switches": "sensitive-chains-1",
    "a clip": "marbles-2",
    "tables": "sea-devil",
    "guesses and ratings in between": "medicine",
}


@pytest.fixture(scope="module", params=ENGINES)
def tab(request, tmp_path_factory):
    with ENGINES[request.param](tmp_path_factory.mktemp(request.param)) as tab:
        tab.add_init_script(FRAMES)
        yield tab


@pytest.fixture
def join(site, tab):
    """A new person who has followed a study's link and consented."""

    def consented(study):
        tab.goto(site.link(study))
        return Participant(site.lab, tab).consent()

    return consented


@pytest.mark.parametrize("name", STUDIES.values(), ids=STUDIES)
def test_a_study_runs_to_its_code_and_stores_the_ratings_that_were_clicked(site, join, name):
    study = site.open(name)
    person = join(study)
    sights = []

    assert person.finish(look=sights.append) == "completed"

    assert person.text(".code") == study.codes["completed"]
    assert [sight for sight in sights if sight["scene"] and sight["scrolls"]] == []
    clicked = [
        (question["id"], person.intended[index][question["id"]])
        for index, step in enumerate(person.steps)
        for question in step.get("questions", [])
        if question["type"] in ("scale", "slider")
    ]
    assert clicked
    assert [(row["question"], row["rating"]) for row in site.rows(study, "ratings")] == clicked


def test_a_choice_and_what_was_typed_are_stored(site, join):
    study = site.open_part("watchtower-2", order=["about_you", "first_flights", "test"])
    person = join(study)
    typed = {"age": 42, "comments": 'Grüße, "A" & <b>!'}
    person.intended[0] = typed | {"gender": "3"}

    assert person.finish() == "completed"
    assert site.events(study, "answer")[0][1]["answers"] == typed | {"gender": "non_binary"}


def test_a_press_of_the_machines_button_is_stored_once(site, join):
    order = [{"repeat": True, "steps": ["operate", "rating"]}]
    study = site.open_part("free-operant", within={"idle_s": [4], "pressed_s": [1]}, order=order)
    person = join(study)
    start_flight(person, stop_at=".flashing")
    person.click(".cap")
    person.resume()

    assert person.finish() == "completed"
    assert [len(row["presses_ms"].split()) for row in site.rows(study, "trials")] == [1]


def test_a_flight_that_is_cut_by_a_reload_is_shown_again(site, join):
    study = one_flight(site)
    person = join(study)
    start_flight(person)
    person.tab.reload()

    assert person.finish() == "completed"
    assert site.interruptions(study) == ["reload"]
    assert [row["tries"] for row in site.rows(study, "trials")] == [2]


@pytest.mark.parametrize("tab", ["firefox"], indirect=True)
def test_switching_tabs_and_reloading_are_told_apart(site, tab, join):
    """Under automation, only Firefox really hides a tab."""
    study = one_flight(site)
    person = join(study)
    start_flight(person)

    tab.send("browsingContext.create", type="tab")
    assert person.text(".hint:not(:empty)") == person.texts["trial_interrupted"]
    tab.send("browsingContext.activate", context=tab.context)
    start_flight(person)
    tab.reload()

    assert person.finish() == "completed"
    assert site.interruptions(study) == ["hidden", "reload"]


def test_withdrawing_in_mid_flight_clears_the_browser_and_the_server(site, join):
    study = one_flight(site)
    person = join(study)
    start_flight(person)
    assert person.stored()
    person.withdraw()

    person.see("[data-ending=withdrawn]")
    assert (person.stored(), site.rows(study, "events")) == ({}, [])
    person.tab.reload()
    assert person.text(".code") == study.codes["withdrawn"]


def test_a_clip_is_played_twice_and_its_rewind_is_no_interruption(site, join):
    files = {"a.webm": clips.video(0.6, container="webm", codec="libvpx", deadline="realtime")}
    steps = {"watch": asking(noticed=YES_OR_NO) | {"clip": "a.webm", "plays": 2}}
    study = opened(site.lab, files, f"own-{secrets.token_hex(4)}", steps=steps)
    person = join(study)
    for _ in range(2):
        person.play_clip(speed=1)
    person.fill_in(0)
    person.next()
    person.see("[data-ending]")
    assert [(row["plays"], row["broken_plays"]) for row in site.rows(study, "trials")] == [(2, 0)]


def test_boxes_a_matrix_and_shares_are_stored(site, join):
    study = opened(site.lab, name=f"own-{secrets.token_hex(4)}", steps={"ask": EVERY_KIND})
    person = join(study)
    grid, pie = {"wind": 1, "boy": 2, "glass": 5}, {"blame_wind": 70, "blame_boy": 30}
    person.intended[0] = {"boxes": ["1", "3"], "grid": grid, "pie": pie, "sure": 4}
    assert person.finish() == "completed"
    rated = {row["question"]: row["rating"] for row in site.rows(study, "ratings")}
    assert rated == grid | pie | {"blame_glass": 0, "sure": 4}
    assert [row["answer"] for row in site.rows(study, "answers")] == ["wind; glass"]
