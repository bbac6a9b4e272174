import pytest
from hypothesis import given
from hypothesis import strategies as st

from causelab.study import catalog, document
from causelab.study.copying import standalone
from causelab.study.document import StudyError
from causelab.study.loading import load
from tests.support.studies import source

COPY = standalone("watchtower-3", "mine")


def problems(text):
    with pytest.raises(StudyError) as caught:
        load(text)
    return caught.value.problems


def edited(*edits):
    text = COPY
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


@pytest.mark.parametrize("name", catalog.names())
def test_a_copy_of_a_built_in_study_stands_alone_and_is_the_same_study(name):
    copy = standalone(name, name)
    assert "extends" not in document.read(copy).data
    assert load(copy).study.model_dump() == load(catalog.source(name)).study.model_dump()


@pytest.mark.parametrize(
    ("old", "new", "message", "fix"),
    [
        ("target: 160", "traget: 160", "`traget` is not a key", "Did you mean `target`?"),
        ("target: 160", "target: 150", "150 people do not divide evenly over 32 cells", "128 or 160"),
        ("target: 160", "target: many", "`many` is not a whole number", "digits"),
        ("strength: 20/24", "strength: 50%", "`50%` is not a number", "0.5"),
        ("{shape: 10}", "{shape: 10,5}", "`5` is not a key", "decimal as 0.5"),
        ("  north: North", "\tnorth: North", "has a tab", "spaces"),
        ("title: Before you begin", "title: Check #1 of 2", "would end at its `#`", "quotes"),
        ("title: Before you begin", "title: **Before** you begin", "starts with `*`", "quotes"),
        ("title: Before you begin", "title: {kingdom} awaits", "does not fit", "starts with a brace"),
        ("pigeons: 24", "pigoens: 24", "`pigoens` is not a key", "Did you mean `pigeons`?"),
        ("rounds: 4", "round: 4", "`round` is not a key", "Did you mean `rounds`?"),
        ("rounds: 4", "rounds: 1", "greater than or equal to 2", "`1`"),
        ("strength: 20/24", "strength: 0.8", "24 pigeons cannot show a strength of 0.8", "19/24"),
        ("strength: 20/24", "strength: 20/0", "number or a fraction", "`20/0`"),
        (
            "target: {shape: 30}",
            "target: {shape: 45}",
            "counts as lost after 5000 ms",
            "raise `lost_ms` to 6",
        ),
        ("first_tower: [", "frist_tower: [", "changes nothing", "Did you mean `first_tower`?"),
        ("format: 1", 'format: "1"', "should be a number", "Remove its quotes"),
        ("title: Before you begin", "title:  # later", "is empty", "Write a text"),
        ("type: quiz", "type: quizz", "no type `quizz`", "Did you mean `quiz`?"),
        ("scene: test", "scene: tests", "no scene `tests`", "Did you mean `test`?"),
        ("phase: first_flights", "phase: flights", "no phase `flights`", "Did you mean"),
        ("correct: pigeon", "correct: pidgeon", "not one of the options", "Did you mean `pigeon`?"),
        ("orientation: counterbalanced", "orientation: balanced", "not possible", "`counterbalanced`"),
        ("models: [w_c]", "models: [wc]", "no model or numeric column `wc`", "Did you mean `w_c`?"),
        ("paradigm: watchtower", "paradigm: watchtowers", "no paradigm `watchtowers`", "`watchtower`"),
        ("name: mine", "name: My Study", "`My Study` cannot be used", "lower-case"),
        ("title: Before you begin", "title: {kingdom}", "should be text", "quotes"),
        ("title: Before you begin", "title: Before: you begin", "not valid YAML", "quotes"),
        ("kingdom of {kingdom}", "kingdom of {kindgom}", "`{kindgom}` is unknown", "Did you mean `kingdom`?"),
        ("run by {lab}", "run by {target_tower}", "differs between cells", "Remove it"),
        ("One pigeon is enough.", "![a bird](bird.png)", "no picture `bird.png`", "beside the study file"),
        ("  - briefing\n", "  - briefing\n  - breifing\n", "no step `breifing`", "Did you mean `briefing`?"),
        ("[strength, latency, question]", "[strenght, latency, question]", "`strenght`", "`strength`"),
    ],
)
def test_a_slip_is_reported_once_with_its_line_and_a_fix(old, new, message, fix):
    text = edited((old, new))
    (problem,) = problems(text)
    assert message in problem.message
    assert fix in problem.fix
    assert problem.line == line_of(text, new) + new.strip().count("\n")


def test_every_problem_is_reported_in_one_go():
    slips = [("summary:", "sumary:"), ("target: 160", "target: 161"), ("rounds: 4", "rounds: four")]
    slips += [("strength: 12/24", "strength: 0.4"), ("kingdom of {kingdom}", "kingdom of {land}")]
    text = edited(*slips)
    assert [problem.line for problem in problems(text)] == sorted(line_of(text, new) for _, new in slips)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"words": {"palace": None}}, "`palace` is missing"),
        ({"factors": {"latency": {"G1/G5": {"words": {"kindgom": "A"}}}}}, "No text uses `{kindgom}`"),
        ({"texts": {"nxet": "Weiter"}}, "`nxet` is not a key"),
        ({"art": {"palace": "../secret.png"}}, "cannot be used"),
        ({"order": ["story", "story"]}, "never shown"),
        ({"factors": {"score": ["a", "b"]}}, "already a column"),
        ({"factors": {"extra": ["a", "b", "a"]}}, "listed twice"),
        ({"factors": {f"f{n}": list("abcdefgh") for n in range(12)}}, "cells are too many"),
        ({"within": {f"f{n}": list("abcdefgh") for n in range(12)}}, "rounds are too many"),
        ({"within": {"block": ["a", "b"]}}, "asked outside the rounds"),
        ({"counterbalance": {"orientation": None}}, "No factor counterbalances"),
        ({"task": {"pigeons": 100_000}}, "less than or equal to 200"),
        ({"extends": "watchtower-9"}, "no built-in study"),
        ({"lab": {"name": "A", "contact": "none", "ethics": "B"}}, "cannot be used"),
    ],
)
def test_parts_that_do_not_fit_together_are_reported(change, message):
    assert any(message in problem.message for problem in problems(source("watchtower-2", **change)))


def test_a_run_has_a_limited_number_of_trials():
    order = [*catalog.data("_watchtower")["order"], *["first_flights"] * 10]
    assert "more than 2,000" in problems(source("tiny", order=order, task={"pigeons": 200}))[0].message


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 300_000, "larger than 200 kB"),
        (ALIASES, "expand too far"),
        ("a: " + "[" * 5000, "not valid YAML"),
        ("a: !!python/object/apply:os.getcwd []", "only text, numbers"),
        ("a: !!python/name:os.getcwd", "only text, numbers"),
        ("a: 1\na: 2", "duplicate key"),
        ('a: "\\0"', "not a character"),
        ("", "list of `key: value` lines"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_not_plain_data_of_modest_size_is_refused(text, message):
    assert message in problems(text)[0].message


@pytest.mark.parametrize("resave", [lambda text: text.replace("\n", "\r\n"), lambda text: f"\ufeff{text}"])
def test_a_file_saved_on_windows_is_the_same_study(resave):
    assert load(resave(COPY)).study.model_dump() == load(COPY).study.model_dump()


@given(st.data(), st.sampled_from([None, "", "x", -1, 0.5, True, [], [1], {}, {"x": 1}, "{x}", 1e308]))
def test_no_wrong_value_anywhere_gives_anything_but_problems_with_lines(data, value):
    file = document.read(COPY)
    *path, last = data.draw(st.sampled_from([path for path in file.lines if path]))
    parent = file.data
    for key in path:
        parent = parent[key]
    parent[last] = value
    try:
        lines = [1] if load(document.dump(file.data)).cells else []
    except StudyError as error:
        lines = [problem.line for problem in error.problems]
    assert lines
    assert all(lines)


def test_a_translator_can_put_a_comma_in_any_label_of_a_copy():
    copy = edited(("It sends a pigeon", "Sie tut, was sie soll"), ("How old are you?", "Ihr Alter, bitte"))
    steps = load(copy).study.steps
    assert steps["check"].questions["crew"].options["pigeon"] == "Sie tut, was sie soll"
    assert steps["about_you"].questions["age"].text == "Ihr Alter, bitte"


def test_a_hash_sign_can_stand_in_quotes_in_a_block_and_before_a_comment():
    file = document.read('a: "Mouse #1"\nb: |\n  Mouse #2\nc: Mouse # the third\n')
    assert file.data == {"a": "Mouse #1", "b": "Mouse #2\n", "c": "Mouse"}
