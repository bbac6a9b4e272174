"""Once there are live runs, a person says whether an edit that participants can see is the same design."""

import io

import pytest
from PIL import Image

from causelab.lab import lifecycle
from causelab.lab.pools import ChoiceError
from causelab.results.report import build_report, standalone_html
from causelab.results.selection import select
from causelab.store import audit
from causelab.study import catalog
from causelab.study.appearance import differences
from causelab.study.copying import standalone
from causelab.study.loading import load
from causelab.web import create_app
from tests.support import both_databases
from tests.support.dashboard import Visitor, account, value_of, words
from tests.support.people import complete
from tests.support.studies import LAB_DETAILS, add_file, draft, opened, rows, source

WESTMERE = {"words": {"kingdom": "Westmere"}}


def changes(name, **keys):
    return differences(load(source(name)), {}, load(source(name, **keys)), {})


def singular(**keys):
    return {"steps": {"test": {"questions": {"singular": keys}}}}


def versions_analysed(lab, study):
    return [row["version"] for row in rows(lab, study, "ratings")]


def log(lab, study):
    with lab.db.read() as conn:
        return [each.detail for each in audit.entries(conn, study.id, 0, 99) if each.action == "opened"][::-1]


@pytest.mark.parametrize(
    ("name", "edit", "place"),
    [
        (
            "interpolation-1",
            {"factors": {"structure": {"direct": {"words": {"mechanism": "Indirect."}}}}},
            "discovery.text",
        ),
        (
            "mediators-1",
            {"words": {"effect_present": "Low", "effect_absent": "High"}},
            "variables.effect.present",
        ),
        ("watchtower-2", singular(text="Did the {other_tower} cause it?"), "singular.text"),
        ("watchtower-2", singular(low="Definitely the {target_tower}"), "singular.low"),
        ("watchtower-2", {"words": {"alarm": "Silence"}}, "words.alarm"),
        ("watchtower-2", {"consent": "We expect you to pick the faster tower."}, "consent"),
        ("watchtower-2", {"texts": {"next": "Hurry"}}, "texts.next"),
        ("watchtower-2", {"minutes": 30}, "consent"),
        ("watchtower-2", {"steps": {"check": {"questions": {"crew": {"shuffle": False}}}}}, "crew.shuffle"),
        ("interpolation-1", {"steps": {"test": {"marks": {"cause": "Absent"}}}}, "marks.cause"),
    ],
)
def test_any_edit_that_is_seen_before_a_rating_is_found(name, edit, place):
    assert any(each.place.endswith(place) for each in changes(name, **edit))


@pytest.mark.parametrize(
    "edit",
    [
        {"debriefing": "Thanks.", "title": "Mine", "target": 400, "analyses": [], "exclude": {"pastes": 1}},
        {"steps": {"about_you": {"title": "You"}}, "texts": {"completed_title": "Done", "code_copy": "Take"}},
        singular(models=["alone"], direction="opposite"),
        {"steps": {"first_flights": {"title": "Pigeons from the {first_tower}"}}, "words": {"unused": "x"}},
    ],
)
def test_an_edit_that_nobody_sees_before_a_rating_is_no_difference(edit):
    assert changes("watchtower-2", **edit) == []


def test_a_step_that_can_come_before_a_rating_is_seen_wherever_it_is_listed():
    order = ["story", "briefing", "check", "first_notice", "first_flights", "second_notice", "second_flights"]
    for shuffle, found in ((False, 0), (True, 1)):
        keys = {"order": [*order, {"shuffle": shuffle, "steps": ["test", "about_you"]}]}
        old, new = (load(source("watchtower-2", **keys, steps={"about_you": {"title": t}})) for t in "AB")
        assert len(differences(old, {}, new, {})) == found


def test_a_difference_names_its_levels_and_quotes_what_changed():
    edit = {"factors": {"structure": {"direct": {"words": {"mechanism": "The link is **indirect**."}}}}}
    [found] = changes("interpolation-1", **edit)
    assert (found.place, found.levels) == ("steps.discovery.text", "structure: direct")
    assert found.after.startswith("… are connected. The link is **indirect**.")


@pytest.mark.parametrize("name", catalog.names())
def test_a_written_out_copy_shows_the_same_as_its_original(name):
    assert differences(load(catalog.source(name)), {}, load(standalone(name, "mine")), {}) == []


@both_databases
def test_the_choice_is_needed_logged_and_listed_in_the_report(lab):
    study = opened(lab, target=20)
    opened(lab, target=20, words={"kingdom": "Eastmere"})
    complete(lab, study)
    with pytest.raises(ChoiceError, match="same design or a new one"):
        opened(lab, target=20, **WESTMERE)
    complete(lab, opened(lab, choice="same", target=20, **WESTMERE))
    assert versions_analysed(lab, study) == [2, 3]
    assert log(lab, study)[-1].endswith(
        "same design as version 2, from which it differs in: steps.story.text"
    )
    with select(lab, study.id) as selection:
        page = standalone_html(build_report(selection))
    assert all(part in page for part in ("From version 2 to version 3", "of Eastmere.", "of Westmere."))


def test_a_preview_decides_nothing_and_a_choice_made_twice_is_made_once(lab):
    study = opened(lab)
    complete(lab, study)
    lifecycle.freeze(lab, draft(lab, **WESTMERE))
    with pytest.raises(ChoiceError):
        opened(lab, **WESTMERE)
    first, again = (opened(lab, choice=choice, **WESTMERE) for choice in ("same", "same"))
    assert first.live_version_id == again.live_version_id == lifecycle.freeze(lab, again).id
    assert versions_analysed(lab, study) == [1]


@pytest.mark.parametrize(("mistake", "meant", "analysed"), [("same", "new", [3]), ("new", "same", [1, 3])])
def test_a_choice_can_be_corrected_until_someone_has_seen_the_edit(lab, mistake, meant, analysed):
    study = opened(lab)
    complete(lab, study)
    opened(lab, choice=mistake, **WESTMERE)
    complete(lab, opened(lab, choice=meant, **WESTMERE))
    opened(lab, choice=mistake, **WESTMERE)
    assert versions_analysed(lab, study) == analysed


def report_of(lab, study):
    with select(lab, study.id) as selection:
        return standalone_html(build_report(selection))


def test_words_that_nobody_has_read_are_not_quoted(lab, causelab):
    study = opened(lab, "watchtower-2")
    complete(lab, study)
    edit = {"steps": {"test": {"questions": {"singular": {"text": "Was it the weather?"}}}}}
    opened(lab, "watchtower-2", "same", **edit)
    assert "the weather" not in report_of(lab, study) + causelab("export", "watchtower-2", "codebook").stdout
    complete(lab, study)
    assert "the weather" in report_of(lab, study)


def test_an_input_of_the_models_is_no_new_design_and_applies_to_earlier_runs(lab):
    study = opened(lab, "mouse-gene-1a")
    for _ in range(3):
        complete(lab, study)
    opened(lab, "mouse-gene-1a", task={"alpha": 0})
    singular = [row for row in rows(lab, study, "ratings") if row["question"] == "singular"]
    # Without preemption, the generalized equation is the standard one.
    assert [row["generalized"] for row in singular] == pytest.approx([1, 1, 1])
    assert "The analysis plan was changed after" in report_of(lab, study)


def test_a_text_that_was_frozen_before_anyone_came_is_still_a_change(lab):
    opened(lab, **WESTMERE)
    study = opened(lab)
    complete(lab, study)
    with pytest.raises(ChoiceError):
        opened(lab, **WESTMERE)
    complete(lab, opened(lab, choice="new", **WESTMERE))
    assert versions_analysed(lab, study) == [3]


def test_going_back_says_that_the_earlier_runs_count_again(lab, causelab, tmp_path):
    study = opened(lab)
    for _ in range(3):
        complete(lab, study)
    complete(lab, opened(lab, choice="new", **WESTMERE))
    (file := tmp_path / "tiny.yaml").write_text(source("tiny"))
    refusal = causelab("open", file, fails=True).stderr
    assert "of Westmere." in refusal
    assert "The live runs of version 1 (3) count again" in refusal
    assert "zero" not in refusal
    assert "not both" in causelab("open", file, "--same-design", "--new-design", fails=True).stderr
    assert "live runs of version 1 (3) count" in causelab("open", file, "--new-design").stderr
    assert versions_analysed(lab, study) == [1, 1, 1]
    assert log(lab, study)[1:] == ["version 2, as a new design", "version 1, back in the design of version 1"]


def test_an_earlier_design_with_a_mended_typo_can_be_rejoined(lab):
    study = opened(lab)
    complete(lab, study)
    opened(lab, choice="new", task={"pigeons": 2})
    with pytest.raises(ChoiceError):
        opened(lab, **WESTMERE)
    opened(lab, choice="same", **WESTMERE)
    assert versions_analysed(lab, study) == [1]


def upload(lab, study, colour):
    Image.new("RGB", (2, 2), colour).save(picture := io.BytesIO(), "PNG")
    with lab.db.write() as conn:
        add_file(conn, study, "palace.png", picture.getvalue())


def test_a_replaced_picture_needs_a_choice_and_cannot_slip_in_after_the_review(lab):
    study = draft(lab, art={"palace": "palace.png"})
    upload(lab, study, "red")
    lifecycle.open_study(lab, study, "test")
    complete(lab, study)
    account(lab, "admin", admin=True)
    owner = Visitor(create_app(lab)).log_in("admin")
    reviewed = {"stamp": value_of(owner.get("studies/tiny/open"), "stamp")} | LAB_DETAILS
    upload(lab, study, "blue")
    page = owner.post("studies/tiny/open", **reviewed, design="same")
    assert page.status_code == 400
    assert "file palace.png" in words(page)
    assert page.text.count('type="radio"') == 2
    assert "checked" not in page.text
    assert log(lab, study) == ["version 1"]
