"""The marble clips: where the marbles are, what is said, and what follows an interruption."""

import numpy as np
import pytest

from causelab.study import catalog
from causelab.study.loading import load
from tests.browser.support.axe import violations
from tests.browser.support.replays import replay_of

PLACES = """() => [...document.querySelectorAll("[data-marble]")].flatMap((marble) => {
  const {e, f} = marble.transform.baseVal[0].matrix;
  return [e, f];
})"""
UNDER_WAY = "[data-marble=runner][transform^='translate(4']"


def start(site, arrive, condition, order):
    """A preview of these steps of `marbles-1`."""
    study = site.open_part("marbles-1", order=order)
    cell = load(catalog.source("marbles-1")).conditions.index(condition) + 1
    return study, arrive(site.preview_link(study, cell)).consent()


def test_both_marbles_keep_to_the_servers_path_and_the_clip_is_told_in_words(site, arrive):
    _, person = start(site, arrive, "causation, statistical, missed", ["story", "primers", "judge"])
    person.pause_at(UNDER_WAY)
    person.next()
    person.see(UNDER_WAY)

    times, *columns = np.transpose(person.steps[1]["trial"]["frames"])
    places = person.tab.evaluate(PLACES)
    # The rolling marble only ever moves left, so its x tells the time.
    now = np.interp(-places[0], -columns[0], times)
    assert places == pytest.approx([np.interp(now, times, column) for column in columns], abs=0.01)
    assert places[2:] != [750, 500]
    assert person.text(".unseen[role=status]").startswith("Marble B rolls from the top right")

    person.resume()
    person.see(".next:enabled")
    assert person.text(".unseen[role=status]") == "Marble B went through the gate."
    assert person.tab.evaluate(PLACES)[0] < -30
    assert violations(person.page) == []


def test_a_clip_that_freezes_or_is_reloaded_is_shown_again_from_its_start(site, arrive):
    study, person = start(site, arrive, "causation, social, missed", ["story", "clip", "judge"])
    assert "Alex" in person.text(".scene")
    assert violations(person.page) == []
    person.pause_at(UNDER_WAY)
    person.next()
    person.see(UNDER_WAY)
    person.resume(stall=500)
    person.see(".next:enabled")
    assert person.tab.evaluate(PLACES) == [750, 100, 750, 500]

    person.pause_at(UNDER_WAY)
    person.next()
    person.see(UNDER_WAY)
    person.page.reload()
    person.play(until="questions")
    assert person.tab.evaluate(PLACES) == [50, 450, 750, 500]
    told = person.page.locator(".marbles").get_attribute("aria-label")
    assert told.endswith("Marble B missed the gate. Marble A did not move.")
    assert violations(person.page) == []
    assert person.finish() == "completed"

    (trial,) = site.rows(study, "trials", "preview")
    assert (trial["tries"], trial["shown_ms"]) == (3, pytest.approx(3500, abs=9))


def test_a_replay_plays_the_clip_again(site, begin, arrive):
    study = site.open_part("marbles-2", order=["clip", "judge"], factors={"outcome": {"through": None}})
    person = begin(study)
    person.finish()

    viewer = replay_of(site, study, person, arrive)
    viewer.see("[data-marble=runner][transform='translate(270 300)']")
    assert viewer.text(".unseen[role=status]").endswith("The sliding wall stayed in front of the gate.")
    assert violations(viewer.page) == []
