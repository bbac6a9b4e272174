import io
import re
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from causelab.analysis import palette
from causelab.locations import STATIC
from causelab.study import catalog
from causelab.web.dashboard.drafts import changes
from tests.support import both_databases, people, studies
from tests.support.dashboard import content_of, logged, stored, value_of, words

EDIT = "studies/tiny/edit"
FILES = EDIT.replace("edit", "files")


def name_in(reply):
    return reply.request.path.split("/")[3]


def upload(content, name="study.yaml"):
    return io.BytesIO(content), name


def save(visitor, source, stamp=None):
    return visitor.post(EDIT, source=source, stamp=stamp or value_of(visitor.get(EDIT), "stamp"))


@pytest.mark.parametrize("built_in", {name.split("-")[0]: name for name in catalog.names()}.values())
def test_a_built_in_study_of_each_family_becomes_a_draft_whose_pages_work(admin, built_in):
    assert name_in(admin.post("new", **{"from": built_in})) == built_in
    for tab in ("design", "design/cells/1", "monitor", "results", "export"):
        assert admin.get(f"studies/{built_in}/{tab}").status_code == 200


def test_a_members_study_name_never_shows_whether_another_has_it(study, join):
    outsider = join(None, "outsider")
    for wanted in ("tiny", "free"):
        reply = outsider.post("new", name=wanted, **{"from": "mouse-gene-1a"})
        assert re.fullmatch(rf"{wanted}-\w{{5}}", name_in(reply))
        assert "problem" not in words(reply)


def test_an_administrator_gets_the_exact_name_or_is_told_that_it_is_taken(admin):
    assert name_in(admin.post("new", name="My Pilot", **{"from": "mouse-gene-1a"})) == "my-pilot"
    assert "is taken" in words(admin.post("new", name="my-pilot", **{"from": "mouse-gene-1a"}))


def test_an_upload_from_windows_is_kept_as_written(lab, admin):
    text = "# Größe\nextends: mouse-gene-1a\nname: pilot\n"
    admin.post("new", file=upload(text.replace("\n", "\r\n").encode("utf-8-sig")))
    assert stored(lab, "pilot").draft == text


def test_an_upload_with_problems_becomes_a_draft_that_shows_them(lab, admin):
    assert "The draft has 1 problem Line 2" in words(admin.post("new", file=upload(b"name: a\n\tb: c")))
    assert stored(lab, "study").draft == "name: a\n\tb: c"
    for tab in ("design", "monitor", "open"):
        assert "Line 2" in words(admin.get(f"studies/study/{tab}"))


@pytest.mark.parametrize(
    ("content", "message"),
    [("é".encode("latin-1"), "not UTF-8"), ("a".encode("utf-16"), "UTF-8 text"), (b"#" * 200_001, "200 kB")],
    ids=["latin-1", "utf-16", "long"],
)
def test_a_file_that_is_no_study_file_is_refused_with_the_reason(admin, content, message):
    assert message in words(admin.post("new", file=upload(content)))


@both_databases
def test_the_editor_keeps_a_text_with_problems_and_names_their_lines(lab, study, owner):
    text = "\nextends: watchtower-2\nname: tiny\ntargit: 40\n# </textarea> 🕊\n"
    page = save(owner, text.replace("\n", "\r\n"))
    assert stored(lab).draft == text
    assert content_of(page, "source") == "\n" + text
    assert "Line 4 targit targit is not a key" in words(page)
    assert stored(lab).live_version_id == study.live_version_id


def test_checking_a_text_stores_nothing(lab, study, owner):
    assert "Line 1" in words(owner.post(f"{EDIT}/check", source="nonsense"))
    assert "2 conditions, 2 cells, 4 people" in words(owner.post(f"{EDIT}/check", source=study.draft))
    assert stored(lab) == study


def test_a_text_that_is_too_long_comes_back(lab, study, owner):
    text = "# é\n" * 50_000
    page = save(owner, text)
    assert "Not saved" in page.text
    assert content_of(page, "source") == "\n" + text
    assert stored(lab) == study


@both_databases
def test_two_people_editing_at_once_lose_neither_text(lab, owner, join):
    editor, stamp = join("editor"), value_of(owner.get(EDIT), "stamp")
    theirs, mine = studies.source("tiny", title="Theirs"), studies.source("tiny", title="Mine")
    save(editor, theirs, stamp)
    page = save(owner, mine, stamp)
    assert (page.status_code, stored(lab).draft, content_of(page, "source")) == (409, theirs, "\n" + mine)
    save(owner, mine, value_of(page, "stamp"))
    assert stored(lab).draft == mine
    assert owner.get("studies/tiny/versions/file?version=2").text == theirs


def test_an_uploaded_picture_mends_the_draft_and_goes_with_a_copy(lab, owner):
    assert "no picture" in words(save(owner, studies.source("tiny", debriefing="![A dot](dot.svg)")))
    assert "not a PNG" in words(owner.post(FILES, files=upload(b"text", "dot.png")))
    assert "problem" not in words(owner.post(FILES, files=upload(b"<svg/>", "dot.svg")))
    assert "sandbox" in owner.get(f"{FILES}/dot.svg").headers["Content-Security-Policy"]
    copy = name_in(owner.post("studies/tiny/copy"))
    assert "no picture" in words(owner.post(f"{FILES}/remove", file="dot.svg"))
    assert "No problems" in words(owner.get(f"studies/{copy}/edit"))
    assert stored(lab, copy).codes != stored(lab).codes
    assert ("owner@example.org", "removed a file", "dot.svg") in logged(lab, stored(lab))


def test_a_replay_finds_the_studys_own_pictures(lab, owner):
    owner.post(FILES, files=upload(b"<svg/>", "castle.svg"))
    run = people.complete(lab, studies.opened(lab, art={"palace": "castle.svg"}))
    frame = re.search('<iframe .* src="([^"]+)', owner.get(f"studies/tiny/runs/{run.participant}").text)[1]
    picture = re.search(r'"([^"]*castle\.svg)"', owner.client.get(frame).text)[1]
    assert owner.client.get(urljoin(frame, picture)).data == b"<svg/>"


def test_the_design_shows_the_published_predictions(admin):
    admin.post("new", **{"from": "watchtower-2"})
    page = words(admin.get("studies/watchtower-2/design"))
    assert "5 conditions in 40 cells" in page
    # With equal latencies and sure causes, each cause wins half of the races.
    assert "G3/G3 0.500 1.000" in page


def test_a_preview_has_the_chosen_cell_and_jumps_to_the_step_of_the_schedule(lab, owner):
    stay = {"follow_redirects": False}
    address = urlsplit(owner.post("studies/tiny/design/preview", stay, cell=2, seed=7, start=4).location)
    run = people.stored_run(lab, address.path.rpartition("/")[2])
    assert (run.mode, run.cell, run.seed, parse_qs(address.query)) == ("preview", 2, 7, {"start": ["4"]})
    assert "Preview" in words(owner.post("studies/tiny/design/preview", cell=2))
    assert "no cell 3" in words(owner.post("studies/tiny/design/preview", cell=3))
    assert owner.get("studies/tiny/design/cells/3").status_code == 404


def test_versions_show_what_changed(lab, owner):
    studies.opened(lab, debriefing="Thank you")
    studies.draft(lab, debriefing="Thank you", task={"pigeons": 2})
    between, to_draft = owner.get("studies/tiny/versions?old=1&new=2"), owner.get("studies/tiny/versions")
    assert "Thank you" in "".join(re.findall("<ins>(.*)</ins>", between.text))
    assert ["never counted" in page.text for page in (between, to_draft)] == [False, True]
    assert owner.get("studies/tiny/versions?old=9").status_code == 404


@given(*[st.lists(st.sampled_from("abcd"), max_size=30)] * 2)
def test_the_changes_shown_turn_the_old_text_into_the_new(old, new):
    lines = [line for stretch in changes("\n".join(old), "\n".join(new)) for line in stretch]
    removed = {line.number for line in lines if line.change == "removed"}
    text = [line for number, line in enumerate(old, 1) if number not in removed]
    for line in lines:
        if line.change == "added":
            text.insert(line.number - 1, line.text)
    assert text == new


def test_the_dashboards_colours_are_those_of_the_figures():
    css = (STATIC / "dashboard/layout.css").read_text()
    for name in ("blue", "vermilion", "green", "orange", "sky"):
        assert f"--{name}: {getattr(palette, name.upper())};" in css


def test_a_name_keeps_its_accented_letters_without_their_accents(admin):
    reply = admin.post("new", name="Große Wachtürme 4", **{"from": "watchtower-4"})
    assert name_in(reply) == "grosse-wachturme-4"


def test_the_editor_and_the_opening_page_show_what_a_translation_left_in_english(owner):
    assert "still in English" not in words(owner.get(EDIT))
    for page in (save(owner, studies.source("tiny", language="de")), owner.get("studies/tiny/open")):
        assert "still in English" in words(page)
        assert "“North Tower”" in words(page)
