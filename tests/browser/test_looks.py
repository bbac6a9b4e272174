"""Scenes show what their texts say, in either direction of writing."""

import re
from pathlib import Path

import pytest
from PIL import ImageColor

from tests.browser.support.scenes import jump, kinds_of_scene, picture, preview

STATIC = Path(__file__).parents[2] / "static"
NIGHTS = {"target": {"shape": 15}, "background": {"strength": "4/24"}}
RIGHT_TO_LEFT = "() => { document.documentElement.dir = 'rtl' }"
ROUTES_REACH_THE_PALACE = """() => {
  const trail = document.querySelector(".trail");
  const palace = document.querySelector("[data-place=palace] > svg");
  const [x, y, size] = ["x", "y", "width"].map((name) => Number(palace.getAttribute(name)));
  const points = Array.from({ length: trail.getTotalLength() / 4 }, (_, n) => trail.getPointAtLength(4 * n));
  const there = points.filter((point) => point.x > x && point.y > y && point.y < y + size);
  return [there.some((point) => point.y < y + size / 2), there.some((point) => point.y > y + size / 2)];
}"""
LABEL_PLACES = """() => [...document.querySelectorAll(".scene text")].map((text) => text.getBBox().x)"""


def box(person, selector):
    return person.page.locator(selector).first.bounding_box()


def middle(person, selector):
    found = box(person, selector)
    return found["x"] + found["width"] / 2


def test_crosses_are_explained_beside_tables_that_have_some_and_favour_neither_group(site, begin):
    person = begin(site.open("timed-tables"))
    person.play(until=1)
    assert "cross marks the day" in person.text(".prose")
    treated, control = (
        person.page.locator(f"[data-group={group}] .block .cross").evaluate_all(
            "(crosses) => crosses.map((cross) => cross.dataset.day)"
        )
        for group in ("treated", "control")
    )
    assert treated == control
    assert sorted(treated) == list("12345")


def test_the_first_nights_are_not_announced_as_if_others_had_come_before(site, begin):
    study = site.open_part(
        "watchtower-background", factors={"background": None, "latency": None}, task=NIGHTS
    )
    notices = {step["title"]: step["html"] for step in (begin(study).steps[3] for _ in range(2))}
    assert set(notices) == {"Nights with a pigeon", "Nights without a pigeon"}
    assert not re.search(r"\b(too|also|again)\b", " ".join(notices.values()))


def test_the_routes_of_both_towers_reach_the_palace(site, begin):
    person = begin(site.open("watchtower-mechanism"))
    assert person.tab.evaluate(ROUTES_REACH_THE_PALACE) == [True, True]


def test_the_pupils_stand_out_from_the_floor(site, begin):
    person = begin(site.open("mediators-1"))
    skin = person.page.locator(".mediators svg[viewBox='0 0 60 100'] circle").first.get_attribute("fill")
    scene = box(person, ".mediators")
    scale = min(scene["width"] / 600, scene["height"] / 400)
    floor = picture(person, ".mediators").getpixel((scene["width"] / 2, scene["height"] / 2 + 185 * scale))
    assert max(abs(a - b) for a, b in zip(floor, ImageColor.getrgb(skin), strict=True)) > 50


@pytest.mark.parametrize(("outcome", "parked"), [("missed", ".barrier rect"), ("through", "rect.origin")])
def test_the_wall_in_the_corner_is_as_long_as_the_gate_and_leaves_it_free(site, begin, outcome, parked):
    person = begin(site.open_part("marbles-2", factors={"outcome": {outcome: None}}))
    wall, gate = (
        person.page.locator(selector).evaluate("(e) => ({y: e.getBBox().y, height: e.getBBox().height})")
        for selector in (parked, ".gate")
    )
    assert wall["height"] == gate["height"]
    assert wall["y"] + wall["height"] <= gate["y"]


def test_no_counter_contradicts_an_earlier_case(site, arrive):
    person = preview(site, arrive, site.open("interpolation-4"))
    jump(person, [step["type"] for step in person.steps].index("cases") + 1)
    count = person.page.locator(".count")
    person.click(".earlier")
    assert (person.text("h2"), count.is_visible()) == ("Mouse 1", False)
    person.click(".later")
    assert (person.text("h2"), count.inner_text(), count.is_visible()) == ("Mouse 2", "2 of 48", True)


def test_right_to_left_mirrors_the_page_but_not_the_drawing(site, arrive):
    person = preview(site, arrive, site.open("mouse-gene-1a"))
    jump(person, kinds_of_scene(person)[-1])
    person.page.locator(".thumb").evaluate("(thumb) => { thumb.style = 'inset-inline-start: 20%' }")
    parts = [".thumb", "progress", ".next", ".anchors > :first-child", ".scene"]
    before, labels = [middle(person, part) for part in parts], person.tab.evaluate(LABEL_PLACES)

    person.tab.evaluate(RIGHT_TO_LEFT)

    assert [1280 - middle(person, part) for part in parts] == pytest.approx(before, abs=1)
    assert person.tab.evaluate(LABEL_PLACES) == pytest.approx(labels, abs=1)


def test_right_to_left_keeps_each_fact_under_its_picture(site, arrive):
    person = preview(site, arrive, site.open("interpolation-4"))
    jump(person, [step["type"] for step in person.steps].index("cases"))
    before = middle(person, ".fact")
    person.tab.evaluate(RIGHT_TO_LEFT)
    assert middle(person, ".fact") == pytest.approx(before, abs=1)


def test_right_to_left_turns_a_switch_round(site, begin):
    person = begin(site.open("sensitive-chains-1"))
    person.play(until="trial")

    def knob_from_the_left():
        switch = picture(person, "[role=switch]")
        row = [switch.getpixel((x, switch.height // 2 - 9)) for x in range(switch.width)]
        track = [x for x, colour in enumerate(row) if colour == ImageColor.getrgb("#55626d")]
        centre = (track[0] + track[-1]) // 2
        return [switch.getpixel((centre + dx, switch.height // 2)) == (255, 255, 255) for dx in (-10, 10)]

    assert knob_from_the_left() == [True, False]
    person.tab.evaluate(RIGHT_TO_LEFT)
    assert knob_from_the_left() == [False, True]


def test_styles_give_safari_the_prefixes_that_it_needs():
    needy = "user-select|backdrop-filter|text-size-adjust|hyphens|box-decoration-break|initial-letter"
    missing = [
        (path.name, declaration)
        for path in STATIC.rglob("*.css")
        for rule in path.read_text().split("}")
        for declaration in re.findall(rf"(?<![\w-])(?:{needy}):[^;]+", rule)
        if f"-webkit-{declaration}" not in rule
    ]
    assert missing == []
