"""Browsers that impose colours of their own: forced colour schemes, and the Dark Reader extension."""

from pathlib import Path

import pytest
from PIL import ImageChops, ImageStat

from tests.browser.support.scenes import jump, kinds_of_scene, picture, preview

DARK_READER = Path(__file__).parents[2] / "node_modules/darkreader/darkreader.js"
# Run as the page's own script, it cannot do what an extension may: hence `bypass_csp`.
DARKEN = """async () => {
  DarkReader.setFetchMethod(fetch);
  DarkReader.enable({ brightness: 100, contrast: 100 });
  await DarkReader.exportGeneratedCSS();
}"""
SPIN = """() => document.querySelector(".sheet").append(
  Object.assign(document.createElement("div"), { className: "spinner" })
)"""
schemes = pytest.mark.parametrize("scheme", ["dark", "light"])


def distance(one, other):
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def changed(one, other):
    """The share of the pixels that differ clearly."""
    difference = ImageChops.difference(one, other).convert("L").point(lambda level: level > 60)
    return ImageStat.Stat(difference).mean[0]


def stands_out(person, selector, across, down):
    """Whether this point of an element, in shares of its size, differs clearly from the page."""
    image = picture(person, selector)
    point = (round(across * (image.width - 1)), round(down * (image.height - 1)))
    near = [image.getpixel((point[0], min(max(point[1] + dy, 0), image.height - 1))) for dy in (-1, 0, 1)]
    page = picture(person, ".bar").getpixel((2, 2))
    return max(distance(colour, page) for colour in near) > 100


@schemes
def test_forced_colours_leave_every_control_visible(site, arrive, scheme):
    person = preview(site, arrive, site.open("mouse-gene-1a"), forced_colors="active", color_scheme=scheme)
    jump(person, kinds_of_scene(person)[-1])
    person.click(".track", along=0.9)
    person.tab.evaluate(SPIN)
    person.page.emulate_media(reduced_motion="reduce")
    assert stands_out(person, ".track", 0.3, 0.5)
    assert stands_out(person, ".thumb", 0.12, 0.5)
    assert stands_out(person, "progress", 0.1, 0.5)
    assert not stands_out(person, "progress", 0.95, 0.5)
    assert stands_out(person, "progress", 0.95, 0)
    # Without a gap, the ring would not be seen to turn.
    assert [stands_out(person, ".spinner", 0.5, down) for down in (0.03, 0.97)] == [False, True]
    person.click("#withdraw")
    assert stands_out(person, "dialog", 0.5, 0)


@schemes
def test_forced_colours_show_the_chosen_option_and_a_note(site, begin, scheme):
    person = begin(site.open("marbles-2"), forced_colors="active", color_scheme=scheme)
    index = int(person.play(until="quiz")["step"])
    person.fill_in(index, person.wrong_answers(index))
    person.next()
    person.see(".note:not(:empty)")
    person.fill_in(index)
    person.page.mouse.move(0, 0)
    chosen, other = (picture(person, f"label:has(input{state})") for state in (":checked", ":not(:checked)"))
    edge = (100, 0, 200, 4)
    assert changed(chosen.crop(edge), other.crop(edge)) > 0.2
    assert stands_out(person, ".note:not(:empty)", 0.5, 0)


@pytest.mark.parametrize("name", ["interpolation-4", "sensitive-chains-1"])
def test_forced_colours_change_no_scene(site, arrive, name):
    person = preview(site, arrive, site.open(name), reduced_motion="reduce")
    for index in kinds_of_scene(person)[1:3]:
        jump(person, index)
        person.page.emulate_media(forced_colors="none")
        own = picture(person, ".scene")
        for scheme in ("dark", "light"):
            person.page.emulate_media(forced_colors="active", color_scheme=scheme)
            assert changed(own, picture(person, ".scene")) < 0.001, (index, scheme)


def test_dark_reader_leaves_a_page_alone_because_of_its_lock(site, begin):
    study = site.open("mouse-gene-1a")

    def recoloured(*, locked):
        person = begin(study, bypass_csp=True, fake_screen=False)
        if not locked:
            person.page.locator("meta[name=darkreader-lock]").evaluate_all("(all) => all[0]?.remove()")
        own = picture(person, "body")
        person.page.add_script_tag(path=DARK_READER)
        person.tab.evaluate(DARKEN)
        return changed(own, picture(person, "body"))

    assert recoloured(locked=False) > 0.5
    assert recoloured(locked=True) == 0
