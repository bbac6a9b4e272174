"""Cases, tables and diagrams, in studies of other paradigms and in the published ones."""

import re
from collections import Counter
from pathlib import Path

import pytest

from causelab.study import catalog, document
from causelab.study.document import StudyError
from causelab.study.loading import load
from causelab.study.plan import build_plan
from tests.support import people, studies

MANUAL = (Path(__file__).parents[3] / "docs" / "study-file.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"(?s)## Cases, tables and diagrams.*?```yaml\n(.*?)```", MANUAL)[1]
MICE = f"""extends: mouse-gene-1a
{EXAMPLE}  summary:
    type: table
    unit: Day
    variables:
      rain: {{label: Rain, present: Wet, absent: Dry}}
    rows:
      - {{has: [rain], count: 2}}
      - {{has: []}}
order: [story, briefing, check, experiment, learning, theory, summary, general, one_mouse, about_you]
"""


def shown(design, kind, **levels):
    cell = next(cell for cell in design.cells if levels.items() <= cell.levels.items())
    return [step for step in build_plan(design, cell.number, seed=1).shown["steps"] if step["type"] == kind]


def built_in(name):
    return load(catalog.source(name))


def arrows(step):
    labels = [node["label"] for node in step["scene"]["nodes"]]
    return {(labels[a["cause"]], a["sign"], labels[a["effect"]]) for a in step["scene"]["arrows"]}


def test_a_mouse_gene_study_shows_its_own_mice_case_by_case_and_exports_them(lab):
    study = studies.opened(lab, "mice", **document.read(MICE).data)
    for _ in range(3):
        people.complete(lab, study)
    cases = [row for row in studies.rows(lab, study, "trials") if row["has_cause"] is not None]

    for condition, expressing in (("zero", 0), ("third", 8), ("half", 12)):
        seen = [(row["has_cause"], row["has_effect"]) for row in cases if row["condition"] == condition]
        expected = {(True, True): 24, (False, True): expressing, (False, False): 24 - expressing}
        assert Counter(seen) == Counter(expected)
        assert seen != sorted(seen, reverse=True)
    assert {row["planned_ms"] for row in cases} == {3000}
    assert len(studies.rows(lab, study, "ratings")) == 6


def test_a_node_and_its_arrows_appear_only_at_their_levels():
    (zero,), (half,) = (shown(load(MICE), "diagram", base_rate=level) for level in ("zero", "half"))
    assert arrows(zero) == {("Chemical", "plus", "Gene"), ("Cold", "minus", "Gene")}
    assert arrows(half) == {("Chemical", "plus", "Gene")}
    assert [(node["column"], node["row"]) for node in zero["scene"]["nodes"]] == [(0, 0), (1, 0), (1, -1)]


def test_other_cases_make_a_new_design_and_other_labels_do_not():
    fingerprint = load(MICE).fingerprint
    assert load(MICE.replace("label: Chemical", "label: Drug")).fingerprint == fingerprint
    for old, new in (("show_ms: 3000", "show_ms: 2000"), ("count: 2", "count: 3"), ("minus", "plus")):
        assert load(MICE.replace(old, new)).fingerprint != fingerprint


@pytest.mark.parametrize(
    ("old", "new", "message", "fix"),
    [
        ("effect: {label", "efect: {label", "no variable `efect`", "Did you mean `effect`?"),
        ("show_ms: 3000", "guess: effekt", "no variable `effekt`", "Did you mean `effect`?"),
        ("    unit: Mouse", "    guess: effect\n    unit: Mouse", "move on by themselves", "`show_ms`"),
        ("has: [rain]", "has: [rian]", "no variable `rian`", "Did you mean `rain`?"),
        ("    show_ms: 3000", "    only: {cause: true, effect: false}", "no case to show", "`only`"),
        ("cause: chemical,", "cause: chemicals,", "no node `chemicals`", "Did you mean `chemical`?"),
        ("art: pipette", "art: pipet", "no drawing `pipet`", "Did you mean `pipette`?"),
        ("base_rate: zero", "base_rate: zerro", "no level `zerro`", "Did you mean `zero`?"),
        ("sign: minus", "sign: minsu", "not possible", "Did you mean `minus`?"),
        ("above: gene", "above: cold", "no free place above `cold`", "remove `above`"),
        ("    arrows:", "    arrows: \n      - {cause: gene, effect: chemical}", "form a loop", "Remove one"),
        ("    nodes:", "    like: theory\n    nodes:", "a diagram of its own", "Keep one"),
        ("    unit: Day", "    shuffle: true\n    unit: Day", "shuffles questions", "Remove it"),
    ],
)
def test_a_slip_is_named_with_its_line_and_a_fix(old, new, message, fix):
    text = MICE.replace(old, new, 1)
    with pytest.raises(StudyError) as caught:
        load(text)
    (problem,) = caught.value.problems
    assert message in problem.message
    assert fix in problem.fix
    assert problem.line == text[: text.index(new)].count("\n") + 1


def test_a_paradigm_without_cases_asks_for_rows():
    steps = {"learning": document.read(EXAMPLE).data["steps"]["learning"]}
    with pytest.raises(StudyError, match=r"no cases of its own\. List them under `rows`"):
        load(studies.source("tiny", steps=steps))


@pytest.mark.parametrize(
    ("name", "levels", "counts"),
    [
        ("interpolation-1", {}, {"11": 18, "10": 6, "01": 5, "00": 19}),
        ("interpolation-3", {"contingency": "low"}, {"11": 11, "10": 13, "01": 5, "00": 19}),
        ("interpolation-4", {}, {"11": 10, "10": 14, "00": 24}),
    ],
)
def test_the_interpolation_studies_show_the_published_contingencies(name, levels, counts):
    assert Counter(step["trial"]["cases"][-1] for step in shown(built_in(name), "cases", **levels)) == counts


@pytest.mark.parametrize("name", [f"interpolation-{number}" for number in range(1, 6)])
def test_every_diagram_is_as_long_as_the_models_assume(name):
    design = built_in(name)
    for cell in {cell.condition: cell for cell in design.cells}.values():
        discovery, test = shown(design, "diagram", **cell.levels)
        assert arrows(test) == arrows(discovery)
        assert max(node["column"] for node in test["scene"]["nodes"]) == design.stage(cell.number).task.links


@pytest.mark.parametrize(("structure", "links"), [("direct", 1), ("two links", 2), ("four links", 4)])
def test_each_link_of_the_diagram_is_asked_about_equally_often(structure, links):
    asked = Counter()
    for link in "1234":
        _, test = shown(built_in("interpolation-4"), "diagram", structure=structure, asked_link=link)
        parent, child = re.search(
            r"</strong> (?:the )?(.+) to have (.+)\?", test["questions"][0]["html"]
        ).groups()
        asked[parent, "plus", child] += 1
    assert asked == dict.fromkeys(arrows(test), 4 // links)


@pytest.mark.parametrize(("contingency", "flashes"), [("low", 4), ("high", 16)])
def test_the_sea_devil_flashes_only_with_noise_and_the_trials_asked_about_are_as_shown(contingency, flashes):
    design = built_in("sea-devil")
    silence, noise = (step["scene"]["cases"] for step in shown(design, "table", contingency=contingency))
    assert silence == ["00"] * 20
    assert Counter(noise) == {"11": flashes, "10": 20 - flashes}
    titles = [step["title"] for step in shown(design, "questions", contingency=contingency)]
    assert titles[1:3] == [f"Trial {noise.index(case) + 1}" for case in ("11", "10")]


def test_the_second_table_adds_a_mediator_that_explains_the_exceptions():
    tables = shown(built_in("mediators-1"), "table", contingency="probabilistic")
    before, after = (step["scene"]["cases"] for step in tables)
    assert Counter(after) == {"111": 4, "100": 1, "011": 1, "000": 4}
    assert before == [cause + effect for cause, _, effect in after]


def test_a_studys_own_words_do_not_fill_the_description_of_every_arrow():
    design = load(catalog.source("interpolation-3"))
    assert "cause" in design.study.words
    assert (
        build_plan(design, 1, seed=0).shown["texts"]["arrow_minus"] == "{cause} makes {effect} less likely."
    )
