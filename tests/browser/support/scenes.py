"""Looking at a study's scenes without playing all of it."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.support.participant import TIMED_CASE, UNLOCKED
from tests.browser.support.tabs import LAPTOP

LAYOUT = (Path(__file__).parent / "layout.js").read_text().rstrip(";\n")


def preview(site, arrive, study, cell=None, **options):
    return arrive(site.preview_link(study, cell), **options).consent()


def jump(person, index):
    """Open a preview's step, and do what it asks short of going on."""
    person.page.set_viewport_size(LAPTOP)
    person.tab.goto(f"{person.page.url.split('?')[0]}?start={index}")
    person.work(person.see())
    person.see(f"{UNLOCKED}, {TIMED_CASE}")


def kinds_of_scene(person):
    """The number of one step for each way in which the study shows a scene."""
    kinds = {}
    for index, step in enumerate(person.steps):
        if step.get("scene") or "trial" in step:
            kinds[step["type"], "questions" in step] = index
    return list(kinds.values())


def layout(person, width, height):
    """What layout.js finds in a window of this size."""
    person.page.set_viewport_size({"width": width, "height": height})
    return person.tab.evaluate(LAYOUT)


def picture(person, selector):
    """An element as it is on the screen."""
    return Image.open(io.BytesIO(person.page.locator(selector).first.screenshot())).convert("RGB")
