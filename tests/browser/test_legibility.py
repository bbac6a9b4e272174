"""Scenes in small, short and upright windows."""

import io

import pytest
from PIL import Image

from causelab.study import catalog
from causelab.study.loading import extended, load
from tests.browser.support.flights import SHORT, start_flight
from tests.browser.support.scenes import jump, kinds_of_scene, layout, preview

FLOOR = 11
ACCENT = (0x17, 0x55, 0x7F)
WINDOWS = [(768, 1024), (700, 500), (911, 410), (700, 334), (1280, 720)]
# The fullest scenes of the paradigms that have several studies.
FULLEST = ["watchtower-3", "interpolation-4", "marbles-1", "mediators-2", "sensitive-chains-2"]
STUDIES = {extended({"extends": name}).get("paradigm"): name for name in [*catalog.names(), *FULLEST]}
# These draw with the module of `watchtower`.
del STUDIES["tower_unseen"], STUDIES["tower_watched"]
ADD_SMALL_PRINT = """async () => {
  const { label } = await import(document.querySelector("script[src]").src.replace("main.js", "drawing.js"));
  const drawn = label("Drawn", { x: 500, y: 250 });
  const written = Object.assign(document.createElement("p"), { textContent: "Written" });
  drawn.style.fontSize = written.style.fontSize = "6px";
  document.querySelector(".scene > svg").append(drawn);
  document.querySelector(".scene").append(written);
}"""


@pytest.mark.parametrize("name", STUDIES.values())
def test_labels_can_be_read_and_trials_are_in_view_in_every_window(site, arrive, name):
    last_cell = len(load(catalog.source(name)).cells)
    person = preview(site, arrive, site.open(name), last_cell)
    faults = []
    for index in kinds_of_scene(person):
        jump(person, index)
        has_table = person.page.locator(".flowing").count()
        for window in WINDOWS:
            found = layout(person, *window)
            wrong = found["clashes"]
            wrong += [f"a label of {found['smallest']:.1f} px"] * (found["smallest"] < FLOOR)
            wrong += ["scrolls sideways"] * found["sideways"]
            if "trial" in person.steps[index]:
                wrong += [
                    f"{part} is hidden" for part in found["hidden"] if part != ".scene" or not has_table
                ]
            faults += [f"step {index} at {window}: {fault}" for fault in wrong]
    assert faults == []


def test_small_print_that_a_paradigm_adds_later_is_enlarged_too(site, begin):
    person = begin(site.open_part(order=SHORT))
    person.tab.evaluate(ADD_SMALL_PRINT)
    assert layout(person, 1280, 720)["smallest"] == pytest.approx(FLOOR, abs=0.05)


@pytest.mark.parametrize("window", [(700, 560), (780, 350)])
def test_a_timed_scene_under_a_long_text_is_wholly_in_view_when_it_plays(site, begin, window):
    study = site.open_part(order=SHORT, steps={"first_flights": {"text": "Watch closely.\n\n" * 20}})
    person = begin(study, viewport={"width": window[0], "height": window[1]}, device_scale_factor=1.5)
    start_flight(person, stop_at=".lit")
    found = layout(person, *window)
    assert ".scene" not in found["hidden"]
    assert found["smallest"] >= FLOOR


def test_in_a_short_window_an_arrow_points_to_next_until_that_is_in_view(site, begin):
    person = begin(site.open("marbles-2"), viewport={"width": 700, "height": 334}, device_scale_factor=1.5)

    def corner():
        image = Image.open(io.BytesIO(person.page.screenshot(scale="css"))).convert("RGB")
        return image.getpixel((664, 318))

    assert ".next" in layout(person, 700, 334)["hidden"]
    assert corner() == ACCENT
    person.tab.evaluate("() => scrollTo(0, 1000)")
    assert ".next" not in layout(person, 700, 334)["hidden"]
    assert corner() != ACCENT
