"""Formatted labels, and languages that are written from right to left."""

import io

import pytest
from PIL import Image

from tests.browser.support.axe import violations

LOW, HIGH = "בכלל לא", "מאוד"
# Where on the screen each character of an element's text lies, from left to right.
IN_SIGHT = """(selector) => {
  const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  const placed = [];
  while (walker.nextNode()) {
    for (const [index, letter] of [...walker.currentNode.data].entries()) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      if (/[!-~\\p{L}]/u.test(letter)) placed.push([range.getBoundingClientRect().x, letter]);
    }
  }
  return placed.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter).join("");
}"""


def test_markdown_and_pictures_are_rendered_wherever_a_label_is(site, arrive):
    marked = "*Gpr3* **on**"
    steps = {
        "story": {"title": marked},
        "ask": {
            "type": "diagram",
            "nodes": {"a": {"label": marked}, "b": {"label": "![Map](map.png) here"}},
            "questions": {
                "pick": {
                    "type": "choice",
                    "text": "Which?",
                    "options": {"a": marked, "b": "![Map](map.png)"},
                },
                "rate": {"type": "scale", "text": "How?", "low": marked, "high": "![Map](map.png)"},
            },
        },
        "learning": {
            "type": "cases",
            "unit": marked,
            "variables": {"v": {"label": marked, "present": marked, "absent": "no"}},
            "rows": [{"has": ["v"]}],
        },
    }
    picture = io.BytesIO()
    Image.new("RGB", (900, 600), "teal").save(picture, "PNG")
    keys = {
        "public_title": marked,
        "words": {"palace": marked},
        "texts": {"next": marked, "completed_title": marked},
    }
    study = site.open_part(
        order=["story", "ask", "learning", "first_flights", "test"],
        steps=steps,
        files={"map.png": picture.getvalue()},
        **keys,
    )
    person = arrive(site.link(study))
    page = person.page
    assert (page.title(), page.locator(".bar-title em").inner_text()) == ("Gpr3 on", "Gpr3")
    emphasised = []

    def look(_sight):
        assert "*" not in page.locator("body").text_content().replace(
            page.locator("#boot").text_content(), ""
        )
        emphasised.append(page.locator("main :is(em, [font-style=italic])").count())
        if page.locator(".diagram").count():
            assert page.evaluate("() => [...document.images].map((image) => image.naturalWidth)") == [
                900,
                900,
            ]
            assert page.locator(".diagram image").count() == 1
            assert page.get_by_role("radio", name="1 of 11: Gpr3 on").count() == 1
            assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
            assert violations(page) == []

    assert person.consent().finish(look=look) == "completed"
    # Each has one on its Next button.
    assert emphasised[:4] == [3, 4, 4, 2]
    assert page.locator("h1 strong").inner_text() == "on"


@pytest.mark.parametrize("orientation", ["ascending", "descending"])
def test_a_right_to_left_study_is_mirrored_and_scored_by_the_labels(site, arrive, orientation):
    rating = {"text": "עד כמה?", "low": LOW, "high": HIGH, "orientation": orientation}
    questions = {
        "points": rating | {"type": "scale"},
        "line": rating | {"type": "slider"},
        "keys": rating | {"type": "slider"},
        "pick": {"type": "choice", "text": "שפה: {tool}.", "options": {"a": "-5", "b": "Yes!"}},
    }
    steps = {"ask": {"type": "questions", "questions": questions}}
    study = site.open_part(
        order=["ask", "first_flights", "test"], steps=steps, language="he", words={"tool": "C++"}
    )
    person = arrive(site.link(study))
    page = person.page
    assert page.locator("html").get_attribute("dir") == "rtl"
    person.consent()

    def side_of(question, words):
        return page.locator(f"[data-question={question}] .anchors").get_by_text(words).bounding_box()["x"]

    high_is_left = orientation == "ascending"
    assert [side_of(name, HIGH) < side_of(name, LOW) for name in ("points", "line")] == [high_is_left] * 2
    person.click("[data-question=points] .points", along=0.02 if high_is_left else 0.98)
    person.click("[data-question=line] .track", along=0.2 if high_is_left else 0.8)
    (track,), (thumb,) = (person.centres(f"[data-question=line] {part}") for part in (".track", ".thumb"))
    width = page.locator(".track").first.bounding_box()["width"]
    assert thumb[0] - track[0] == pytest.approx(width * (-0.3 if high_is_left else 0.3), abs=2)
    page.locator("[data-question=keys] input").press("ArrowLeft" if high_is_left else "ArrowRight")
    person.click("[data-question=pick] input")
    assert page.locator(".thumb").all_inner_texts() == ["80", "51"]
    parts = (".wording", "label:first-child", "label:last-child")
    assert [page.evaluate(IN_SIGHT, f"[data-question=pick] {part}") for part in parts] == [
        ".C++:הפש",
        "-5",
        "Yes!",
    ]
    assert violations(page) == []

    person.next()
    person.see("[data-type=trial]")
    (north,), (palace,) = (person.centres(f"[data-place={place}]") for place in ("north", "palace"))
    assert north[0] < palace[0]
    person.finish()
    scores = {row["question"]: row["score"] for row in site.rows(study, "ratings")}
    assert [scores[name] for name in ("points", "line", "keys")] == pytest.approx([1, 0.8, 0.51])
