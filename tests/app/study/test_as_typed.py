"""What an author types or pastes is what participants read, or the message names the cause."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from causelab.results.tables.questions import unscored
from causelab.study import direction, document
from causelab.study.document import StudyError
from causelab.study.loading import load
from causelab.study.plan import build_plan
from causelab.study.typesetting import Typesetter
from tests.support.studies import DOT, InMemory

START = "extends: watchtower-2\nname: x\n"
LABELS = """\
words: {{dose: {0}}}
factors:
  amount:
    low: {{words: {{pill: {0}}}}}
    high: {{words: {{pill: many}}}}
steps:
  about_you:
    title: {0}
    text: "{{dose}} {{pill}}"
    questions:
      pick: {{type: choice, text: Which?, options: {{a: {0}, b: neither}}}}
      rate: {{type: slider, text: How?, low: {0}, high: more}}
analyses: []
published: null
target: 160
"""


def last_step(source):
    return build_plan(load(source), 1, seed=0).shown["steps"][-1]


def question(step, name):
    return next(each for each in step["questions"] if each["id"] == name)


@pytest.mark.parametrize(
    "typed",
    ["1.000", "2.50", "007", "+5", ".5", "1e3", "1_000", "0x1F", "True", "FALSE", "2020-13-45", "=", ".inf"],
)
def test_a_label_that_looks_like_a_number_stays_as_typed_even_after_an_edit_by_causelab(typed):
    source = START + LABELS.format(typed)
    for text in (source, document.with_values(source, target=320)):
        step = last_step(text)
        assert (step["title"], step["html"]) == (typed, f"<p>{typed} {typed}</p>\n")
        assert (question(step, "pick")["options"][0]["label"], question(step, "rate")["left"]) == (
            typed,
            typed,
        )


def test_a_name_that_is_a_number_is_still_matched_by_its_value():
    pick = "{type: choice, text: Which?, options: {0.50: half, 1: all}, correct: .5}"
    study = load(START + f"steps: {{about_you: {{questions: {{pick: {pick}}}}}}}").study
    assert (study.questions["pick"].options, study.questions["pick"].correct) == (
        {"0.5": "half", "1": "all"},
        "0.5",
    )


def with_text(line):
    return f"{START}steps:\n  about_you:\n{line}\n"


@pytest.mark.parametrize(
    ("pasted", "read"), [("a\vb", "a b"), ("a\x1eb", "a‑b"), ("a\xa0b", "a\xa0b"), ("“Hi” – 5", "“Hi” – 5")]
)
def test_pasted_text_is_read(pasted, read):
    assert load(with_text(f"    text: {pasted}")).study.steps["about_you"].text == read


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("\xa0\xa0\xa0\xa0text: Hi", "special space, U+00A0, at place 1"),
        ("    text:\xa0Hi", "special space, U+00A0, at place 10"),
        ("    te\u200bxt: Hi", "invisible character, U+200B, at place 7"),
        ("    text: It\x92s", "control character, U+0092, at place 13"),
        ("    text：Hi", "full-width"),
        ("    text: “Note: this”", "Curly quotes"),
        ("    text: ![A map](map.svg)", "starts with `!`"),
        ("    text: [A site](https://example.org) has it", "starts with `[`"),
        ("    text: > 5", "starts with `>`"),
        ("    text: &more text", "starts with `&`"),
        ("    text: #1 choice", "end at its `#`"),
        ('    text: "Hi", she said', "starts with a quotation mark"),
        ('    text: "C:\\data"', "backslash"),
    ],
)
def test_or_the_message_names_the_cause_and_its_line(line, cause):
    with pytest.raises(StudyError) as refused:
        load(with_text(line))
    (problem,) = refused.value.problems
    assert (problem.line, cause in problem.message) == (5, True), problem


def test_harmless_pasted_characters_are_not_blamed_for_another_fault():
    with pytest.raises(StudyError) as refused:
        load(with_text("    text: 5\xa0km, −3 and {nothing}"))
    assert ["`{nothing}` is unknown" in problem.message for problem in refused.value.problems] == [True]


def test_formatting_in_a_label_is_rendered_for_people_and_dropped_for_the_codebook():
    pick = "{type: choice, text: Which?, options: {a: '**Bold** <b>', b: '![A map](map.svg)', c: '1. > 5'}}"
    design = load(
        START + f"steps: {{about_you: {{questions: {{pick: {pick}}}}}}}", InMemory({"map.svg": DOT})
    )
    options = question(build_plan(design, 1, 0, "/p/").shown["steps"][-1], "pick")["options"]
    assert [option["label"] for option in options] == [
        {"html": "<strong>Bold</strong> &lt;b&gt;", "plain text": "Bold <b>"},
        {"html": '<img src="/p/map.svg" alt="A map" />', "plain text": "A map"},
        "1. > 5",
    ]
    assert unscored([design])["pick"].labels == {"a": "Bold <b>", "b": "A map", "c": "1. > 5"}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("ab 1.,-+#>()%/'\"é中", min_size=1).map(str.strip))
def test_a_label_without_markdown_is_shown_exactly(text):
    assert Typesetter().line(text) == text


def test_a_star_within_a_word_stays():
    for text in ("Schüler*in oder Student*in", "2*3*4"):
        assert Typesetter().line(text) == text
    assert Typesetter().line("*Lehrer*in* `a*b`")["html"] == "<em>Lehrer*in</em> <code>a*b</code>"


def test_the_direction_follows_the_language_or_its_script():
    assert all(map(direction.is_right_to_left, ["ar", "he-IL", "fa", "ur", "pa-Arab-PK", "ckb"]))
    assert not any(map(direction.is_right_to_left, ["en", "de-CH", "pa", "ku", "ks-Deva", "ar-Latn", "hi"]))


def test_values_are_isolated_in_right_to_left_text_but_not_in_addresses():
    hebrew = Typesetter.of("he")
    html = hebrew.html(
        hebrew.fill("כתבו אל [{contact}](mailto:{contact}) {name}", {"contact": "a@b.c", "name": "דן"})
    )
    assert 'href="mailto:a@b.c"' in html
    assert ">\u2066a@b.c\u2069</a> דן<" in html
