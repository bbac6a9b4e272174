"""A person who takes part, by looking at the page, clicking and typing.

`drivers/PARADIGM.py` says how they play that paradigm's trial, in `play(person, trial)`, and
`drivers/cases.py` how they play a case.
"""

import io
import json
from functools import cached_property
from importlib import import_module
from pathlib import Path

from PIL import Image

from tests.support import people

FOLDER = Path(__file__).parent
FRAMES = (FOLDER / "frames.js").read_text()
SIGHT = (FOLDER / "sight.js").read_text().rstrip(";\n")
UNLOCKED = ".next:enabled"
PLAYABLE = ".play[aria-disabled=false]"
AT_SPEED = """(speed) => {
  const media = document.querySelector(".clip :is(video, audio)");
  media.playbackRate = speed;
  delete media.dataset.ended;
  media.onended = () => { media.dataset.ended = "" };
}"""
TIMED_CASE = ".timed:not(.masked)"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
WATCH = """(selector) => {
  document.querySelector(selector)?.setAttribute("data-watched", "");
  window.fakeScreen?.resume();
}"""

CENTRES = """(selector) => {
  const elements = [...document.querySelectorAll(selector)];
  elements[0].scrollIntoView({block: "nearest"});
  return elements.map((e) => e.getBoundingClientRect()).map((b) => [b.x + b.width / 2, b.y + b.height / 2]);
}"""
ALONG = """([selector, share]) => {
  const element = document.querySelector(selector);
  element.scrollIntoView({block: "center"});
  const box = element.getBoundingClientRect();
  return [box.x + box.width * share, box.y + box.height / 2];
}"""


class Participant:
    def __init__(self, lab, tab):
        self.lab, self.tab = lab, tab

    @property
    def page(self):
        """Playwright's page, in Chromium."""
        return self.tab.page

    @cached_property
    def boot(self):
        self.see()
        return json.loads(self.tab.evaluate("() => document.getElementById('boot').textContent"))

    @property
    def steps(self):
        return self.boot["plan"]["steps"]

    @property
    def texts(self):
        return self.boot["plan"]["texts"]

    @property
    def token(self):
        return self.boot["events_url"].split("/")[-2]

    @property
    def run(self):
        """As the server holds it now."""
        return people.stored_run(self.lab, self.token)

    @cached_property
    def intended(self):
        """By step, the answers of an attentive person. A test may change them."""
        events = people.script(self.lab, self.token)
        return {event["step"]: event["data"].get("answers") for event in events if event["kind"] == "answer"}

    def see(self, selector="[data-step], [data-ending]"):
        """Wait for something, and return the sheet's `step`, `type` or `ending`, and more (see sight.js)."""
        return self.tab.evaluate(SIGHT, selector)

    def centres(self, selector):
        return [tuple(point) for point in self.tab.evaluate(CENTRES, selector)]

    def click(self, selector, along=0.5):
        self.tab.click(*self.tab.evaluate(ALONG, [selector, along]))

    def next(self):
        self.see(UNLOCKED)
        self.click(UNLOCKED)

    def consent(self):
        self.see("#agree:enabled")
        self.tab.leave_by(lambda: self.click("#agree"))
        self.see()
        return self

    def withdraw(self):
        self.click("#withdraw")
        self.click("dialog .danger")

    def answer(self, question, value):
        place = f"[data-question={question['id']}]"
        if question["type"] in ("scale", "choice"):
            self.click(f"{place} input[value='{value}']")
        elif question["type"] == "checkboxes":
            for each in value:
                self.click(f"{place} input[value='{each}']")
        elif question["type"] == "matrix":
            for row, each in value.items():
                self.click(f"{place} [data-part={row}] input[value='{each}']")
        elif question["type"] == "shares":
            for row, each in value.items():
                self.click(f"{place} [data-part={row}] .track", each / question["total"])
        elif question["type"] == "slider":
            self.click(f"{place} .track", (value - question["min"]) / (question["max"] - question["min"]))
        else:
            self.click(f"{place} :is(input, textarea)")
            self.tab.type(str(value))

    def fill_in(self, index, answers=None):
        answers = self.intended[index] if answers is None else answers
        for question in self.steps[index]["questions"]:
            if question["id"] in answers:
                self.answer(question, answers[question["id"]])

    def wrong_answers(self, index, name=None):
        """To a quiz: all right but this one, or the first."""
        name = name or next(iter(self.intended[index]))
        return self.intended[index] | {name: "2" if self.intended[index][name] == "1" else "1"}

    def play_clip(self, speed=16):
        """Once to its end, by default at the highest speed that browsers have."""
        self.see(PLAYABLE)
        self.tab.evaluate(AT_SPEED, speed)
        self.click(PLAYABLE)
        self.see(".clip [data-ended]")

    def work(self, sight):
        """Do what the step in sight asks, short of pressing Next."""
        index = int(sight["step"])
        step = self.steps[index]
        if clip := step.get("pace", {}).get("clip"):
            for _ in range(clip["plays"]):
                self.play_clip()
        if "questions" in step and step["type"] != "feedback":
            self.see(".questions:enabled")
            self.fill_in(index)
        elif "trial" in step:
            if sight["button"] == self.texts["trial_start"]:
                self.next()
            name = Path(self.boot["paradigm_url"]).stem if step["type"] == "trial" else step["type"]
            _driver(name).play(self, step["trial"])

    def play(self, until=None, look=lambda sight: None):
        """Go on until the step of this number or type, or past the last. Returns what is then in sight.

        `look` is called at every step, just before Next is pressed.
        """
        sight = self.see()
        while "step" in sight and until not in (int(sight["step"]), sight["type"]):
            self.work(sight)
            look(self.see(f"{UNLOCKED}, {TIMED_CASE}"))
            if self.steps[int(sight["step"])].get("trial", {}).get("show_ms"):
                self.tab.evaluate(WATCH, TIMED_CASE)
            else:
                self.click(UNLOCKED)
            sight = self.see(f".sheet:not([data-step='{sight['step']}'])")
        return sight

    def finish(self, **options):
        """Play to the ending, and return its name."""
        self.play(**options)
        return self.see("[data-ending]")["ending"]

    def text(self, selector):
        self.see(selector)
        return self.tab.evaluate("(selector) => document.querySelector(selector).innerText", selector)

    def colour_at(self, selector):
        """The colour on the screen in the middle of an element."""
        (point,) = self.centres(selector)
        return (
            Image.open(io.BytesIO(self.page.screenshot())).convert("RGB").getpixel(tuple(map(round, point)))
        )

    def stored(self):
        """What the browser's storage holds of this run."""
        everything = self.tab.evaluate("() => ({...localStorage})")
        return {key: value for key, value in everything.items() if self.boot["run"] in key}

    def pause_at(self, selector):
        """Make the fake screen stand still as soon as `selector` matches."""
        self.tab.evaluate("(selector) => { fakeScreen.pauseAt = selector }", selector)

    def resume(self, **options):
        self.tab.evaluate("(options) => fakeScreen.resume(options)", options)


def _driver(name):
    return import_module(f"tests.browser.support.drivers.{name}")
