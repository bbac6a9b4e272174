import csv
import io
import re

import pytest

from causelab.runs.enrol import TurnedAwayError
from tests.support import both_databases, people, studies
from tests.support.clock import pass_time
from tests.support.dashboard import content_of, logged, stored, value_of, words

HERE = "studies/tiny/"


def open_draft(visitor, name="tiny", **fields):
    stamp = value_of(visitor.get(f"studies/{name}/open"), "stamp")
    return visitor.post(f"studies/{name}/open", **{"stamp": stamp} | studies.LAB_DETAILS | fields)


def live(lab):
    study = stored(lab)
    with lab.db.read() as conn:
        return lab.version(conn, study.live_version_id)


def counts(visitor, query=""):
    page = visitor.get(f"{HERE}monitor{query}")
    return [int(content_of(page, name)) for name in ("started", "active", "counted", "left")]


def exported(visitor, table):
    return list(csv.DictReader(io.StringIO(visitor.get(f"{HERE}export/{table}").data.decode("utf-8-sig"))))


def listed(reply):
    return re.findall(r'class="name"[^>]*>(\w+)<', reply.text)


@both_databases
def test_opening_asks_for_the_labs_details_and_remembers_them(lab, admin):
    for name in ("mouse-gene-1a", "mouse-gene-1b"):
        admin.post("new", **{"from": name})
    refused = open_draft(admin, "mouse-gene-1a", contact="no address", ethics="Typed with care")
    assert (refused.status_code, stored(lab, "mouse-gene-1a").state) == (400, "draft")
    assert "lab.contact" in words(refused)
    assert "Typed with care" in refused.text
    assert "/s/mouse-gene-1a?PROLIFIC_PID=" in content_of(open_draft(admin, "mouse-gene-1a"), "entry-link")
    assert 'value="lab@example.org"' in admin.get("studies/mouse-gene-1b/open").text


def test_only_the_draft_that_was_reviewed_is_opened(lab, owner):
    stamp = value_of(owner.get(f"{HERE}open"), "stamp")
    studies.draft(lab, debriefing="Slipped in")
    assert "Check it again" in words(open_draft(owner, stamp=stamp))
    assert live(lab).number == 1


def test_pausing_and_closing_stop_only_new_people(lab, study, owner):
    begun = people.consent(lab, study)
    for state in ("paused", "closed", "archived"):
        owner.post(f"{HERE}state", state=state)
        with pytest.raises(TurnedAwayError):
            people.consent(lab, study)
    assert people.send(lab, begun.token, people.script(lab, begun.token)).counts
    assert "Archived (1)" in words(owner.get(""))
    assert "Nothing was changed" in words(owner.post(f"{HERE}state", state="open"))
    for state in ("closed", "open"):
        owner.post(f"{HERE}state", state=state)
    assert people.complete(lab, study).counts


@both_databases
def test_raising_the_target_admits_more_and_publishes_no_other_edit(lab, study, owner):
    for _ in range(4):
        people.complete(lab, study)
    studies.draft(lab, debriefing="Not ready", task={"pigeons": 2})
    owner.post(f"{HERE}target", target="6")
    assert (live(lab).study.target, live(lab).study.task["pigeons"]) == (6, 1)
    assert live(lab).study.debriefing != "Not ready"
    assert '"Not ready"' in stored(lab).draft
    assert "6 people" in words(owner.get(f"{HERE}edit"))
    people.complete(lab, study)
    assert counts(owner) == [5, 0, 5, 0]


def test_a_new_target_leaves_a_paused_study_paused_and_a_broken_draft_as_it_is(lab, owner):
    owner.post(f"{HERE}state", state="paused")
    owner.post(f"{HERE}edit", source="half: [done", stamp=value_of(owner.get(f"{HERE}edit"), "stamp"))
    owner.post(f"{HERE}target", target="6")
    assert (live(lab).study.target, stored(lab).state, stored(lab).draft) == (6, "paused", "half: [done")


@pytest.mark.parametrize("target", ["5", "0", "-2", "many", "9" * 30])
def test_a_target_that_cannot_fill_the_cells_equally_is_refused_on_the_same_page(lab, owner, target):
    sent_from = {"headers": {"Referer": f"http://localhost/admin/{HERE}"}}
    page = owner.post(f"{HERE}target", sent_from, target=target)
    assert (page.request.path, 'role="alert"' in page.text) == (f"/admin/{HERE}", True)
    assert live(lab).study.target == 4


def test_an_edit_of_the_design_says_its_cost_and_is_never_counted_with_the_old_one(lab, study, owner):
    people.complete(lab, study)
    under_way = people.consent(lab, study)
    studies.draft(lab, debriefing="A typo mended")
    assert "costs nothing" in words(owner.get(f"{HERE}open"))
    open_draft(owner)
    assert counts(owner) == [2, 1, 1, 0]

    studies.draft(lab, task={"pigeons": 2})
    assert "The live runs so far (2)" in words(owner.get(f"{HERE}open"))
    assert (open_draft(owner).status_code, live(lab).number) == (400, 2)
    open_draft(owner, design="new")
    finished = people.send(lab, under_way.token, people.script(lab, under_way.token))
    new = people.complete(lab, study)
    assert (finished.status, finished.version_id) == ("completed", study.live_version_id)
    assert counts(owner) == [1, 0, 1, 0]
    assert "2 runs of another design" in words(owner.get(f"{HERE}monitor"))
    assert [row["participant"] for row in exported(owner, "ratings.csv")] == [new.participant]
    assert "1 person has completed" in words(owner.get(f"{HERE}results"))
    assert "2 people have completed" in words(owner.get(f"{HERE}results?version=1,2"))


def test_previews_and_simulated_runs_change_neither_live_counts_nor_default_exports(lab, study, owner):
    person = people.complete(lab, study)
    owner.post(f"{HERE}design/preview", start=0)
    results = owner.post(f"{HERE}results/simulate")
    assert "Simulated data" in words(results)
    assert "RMSE" in words(results)
    assert counts(owner) == [1, 0, 1, 0]
    assert counts(owner, "?mode=simulated")[2] == 4
    assert counts(owner, "?mode=preview") == [1, 1, 0, 0]
    assert [row["participant"] for row in exported(owner, "participants.csv")] == [person.participant]
    for tab in ("monitor", "runs", "export"):
        assert "Simulated data" in words(owner.get(f"{HERE}{tab}?mode=simulated"))
    figure = owner.get(f"{HERE}results/figures/means-singular.pdf?mode=simulated")
    assert (figure.data[:4], "simulated" in figure.headers["Content-Disposition"]) == (b"%PDF", True)


@both_databases
def test_excluding_frees_the_cell_keeps_the_data_is_logged_and_can_be_undone(lab, study, owner):
    run, *_ = [people.complete(lab, study) for _ in range(4)]
    page = f"{HERE}runs/{run.participant}"
    assert "Give a reason" in words(owner.post(f"{page}/exclude", reason=" "))
    assert "Excluded: <b>Rushed</b>" in words(owner.post(f"{page}/exclude", reason="<b>Rushed</b>"))
    assert counts(owner)[2] == 3
    assert people.consent(lab, study).cell == run.cell
    assert run.participant in {row["participant"] for row in exported(owner, "ratings.csv?status=all")}
    assert listed(owner.get(f"{HERE}runs?status=excluded")) == [run.participant]
    owner.post(f"{page}/include")
    assert counts(owner)[2] == 4
    assert re.search(f"undid an exclusion .* excluded {run.participant}", words(owner.get(f"{HERE}log")))


@both_databases
def test_the_monitor_and_the_filters_tell_what_became_of_everyone(lab, study, owner, monkeypatch):
    pass_time(monkeypatch, -64)
    left = people.consent(lab, study)
    people.send(lab, left.token, [*people.script(lab, left.token)[:2], people.note("blur", 1)])
    finisher = people.consent(lab, study)
    script = people.script(lab, finisher.token)
    script[-1]["data"]["answers"]["comments"] = "<script>Too fast</script>"
    timed = [event["data"] for event in script if event["data"].get("shown_ms")]
    timed[0]["shown_ms"] += 500
    pass_time(monkeypatch, 4)
    people.send(lab, finisher.token, script)
    pass_time(monkeypatch, 60)
    active = people.consent(lab, study)

    assert counts(owner) == [3, 1, 1, 1]
    page = owner.get(f"{HERE}monitor")
    assert "<script>Too" not in page.text
    shown = words(page)
    for fact in ("Median duration 4.0 min", "briefing 1 1 dropped", "focus losses 1 run", "<script>Too fast"):
        assert fact in shown
    assert "3 more completed runs" in shown
    assert "mistimed trials 1 run" in shown
    assert "reloads" not in shown
    assert int(re.search(r"Worst error (\d+)", shown)[1]) == pytest.approx(500, abs=9)
    for query, run in {"status=dropped": left, "status=active": active, "flag=focus_losses": left}.items():
        assert listed(owner.get(f"{HERE}runs?{query}")) == [run.participant]
    assert listed(owner.get(f"{HERE}runs?status=counted&cell={finisher.cell}")) == [finisher.participant]
    assert listed(owner.get(f"{HERE}runs?flag=loads")) == []


def test_the_list_pages_through_every_run_and_keeps_its_filter(lab, owner):
    study = studies.opened(lab, target=120)
    runs = [people.consent(lab, study).participant for _ in range(53)]
    first = owner.get(f"{HERE}runs?status=active")
    assert "status=active&amp;page=2" in first.text
    assert listed(first) + listed(owner.get(f"{HERE}runs?status=active&page=2")) == runs[::-1]


@pytest.mark.parametrize("query", ["mode=x", "status=x", "flag=x", "cell=x", "page=-1", "version=x"])
def test_a_bad_filter_is_named(owner, query):
    reply = owner.get(f"{HERE}runs?{query}")
    assert (reply.status_code, query.partition("=")[0] in words(reply)) == (400, True)


@both_databases
def test_a_person_is_found_by_prolific_id_and_erased_without_the_id_in_an_address_or_the_log(
    lab, study, owner
):
    ids = people.prolific_ids()
    person, run, other = ids["PROLIFIC_PID"], people.complete(lab, study, ids), people.complete(lab, study)
    for search in (f"{HERE}runs", "find"):
        page = owner.post(search, terms=f" {person.upper()}\n")
        assert (page.request.full_path, person in page.text) == (
            f"/admin/{HERE}runs/{run.participant}?",
            True,
        )
    assert len(listed(owner.post("find", terms=f"{person}, {other.participant}"))) == 2
    assert "Nothing matches" in words(owner.post("find", terms="%\0"))
    here = f"{HERE}runs/{run.participant}"
    assert "Leave the recruiter's id out" in words(owner.post(f"{here}/exclude", reason=f"{person} asked"))
    assert "Tick the box" in words(owner.post(f"{here}/erase"))
    assert "The answers are erased" in words(owner.post(f"{here}/erase", sure="on"))
    assert {row["participant"] for row in exported(owner, "events.csv")} == {other.participant}
    assert ("owner@example.org", "erased", run.participant) in logged(lab, study)
    assert person not in str(logged(lab, study))


def test_an_analyst_gets_no_recruiter_id_or_code_and_nobody_gets_a_runs_keys(lab, study, owner, join):
    ids, analyst = people.prolific_ids(), join("analyst")
    run = people.complete(lab, study, ids)
    replay = f"replay.tiny.{run.participant}"
    for path in [
        replay,
        *(HERE + tab for tab in ("", "runs", f"runs/{run.participant}", "monitor", "export")),
    ]:
        assert not [key for key in (run.token, ids["SESSION_ID"]) if key in owner.get(path).text]
        page = analyst.get(path)
        assert page.status_code == 200
        assert not [
            key for key in (*ids.values(), *study.codes.values(), "recruiter_ids") if key in page.text
        ]
    assert study.codes["completed"] not in owner.get(replay).text
    assert "Nothing matches" in words(analyst.post(f"{HERE}runs", terms=ids["PROLIFIC_PID"]))
    assert "Nothing matches" in words(analyst.post("find", terms=ids["PROLIFIC_PID"]))
    assert analyst.get(f"{HERE}export/recruiter_ids.csv").status_code == 403
    assert ids["PROLIFIC_PID"] in owner.get(f"{HERE}export/recruiter_ids.csv").text


def test_a_runs_page_shows_its_answers_and_what_was_out_of_the_ordinary(lab, study, owner):
    run = people.consent(lab, study)
    script = people.script(lab, run.token)
    next(e for e in script if "singular" in e["data"].get("answers", {}))["data"]["answers"]["singular"] = 7
    again = people.note("answer", 0, spent_ms=5)
    people.send(lab, run.token, [*script[:3], again, people.note("paste", 2, characters=12), *script[3:]])
    page = words(owner.get(f"{HERE}runs/{run.participant}"))
    for fact in (
        "singular 7 0.7",
        "2 out of the ordinary",
        "kept aside",
        "Pasted text characters 12",
        "Trial 2",
    ):
        assert fact in page


def test_live_results_stay_hidden_until_someone_chooses_to_look(lab, study, owner, join, monkeypatch):
    analyst = join("analyst")
    people.complete(lab, study)
    assert "Hidden while data come in" in words(analyst.get(f"{HERE}results"))
    for path in ("report.html", "figures/means-singular.svg"):
        assert analyst.get(f"{HERE}results/{path}").status_code == 403
    assert 'class="report"' in analyst.post(f"{HERE}results/look").text
    assert logged(lab, study)[-1] == ("analyst@example.org", "looked at live results", "with 1 completed")
    assert "Hidden" in words(owner.get(f"{HERE}results"))
    pass_time(monkeypatch, 61)
    assert "Hidden" in words(analyst.get(f"{HERE}results"))
    owner.post(f"{HERE}state", state="closed")
    assert 'class="report"' in analyst.get(f"{HERE}results").text


def test_the_export_pages_links_and_lines_carry_its_filters(lab, study, owner):
    page = owner.get(f"{HERE}export?status=all&version=1&table=trials")
    assert f"{HERE}export/wide.sav?version=1&amp;status=all" in page.text
    assert page.text.count("/api/v1/studies/tiny/trials.csv?version=1&amp;status=all") == 3
    owner.get(f"{HERE}export/trials.csv")
    assert logged(lab, study)[-1][:2] == ("owner@example.org", "exported")


@both_databases
def test_a_run_excluded_before_its_end_is_no_dropout(lab, study, owner):
    token = people.consent(lab, study).token
    name = people.stored_run(lab, token).participant
    owner.post(f"{HERE}runs/{name}/exclude", reason="A colleague")

    monitor = words(owner.get(f"{HERE}monitor"))
    assert "Excluded before the end: 1" in monitor
    assert "Nobody has left" in monitor
    assert listed(owner.get(f"{HERE}runs?status=unfinished")) == [name]
    assert [row["status"] for row in exported(owner, "participants.csv?status=unfinished")] == ["unfinished"]
    people.send(lab, token, people.script(lab, token))
    assert [row["status"] for row in exported(owner, "participants.csv")] == ["completed"]


def test_results_say_where_the_live_runs_are_when_none_counts(lab, study, owner):
    run = people.complete(lab, study)
    owner.post(f"{HERE}runs/{run.participant}/exclude", reason="A colleague")
    page = words(owner.get(f"{HERE}results"))
    assert "1 completed but excluded" in page
    studies.opened(lab, choice="new", task={"pigeons": 2})
    later = owner.get(f"{HERE}results")
    assert "1 live run has another design" in words(later)
    assert "version=1" in later.text
    assert "No live" not in page + words(later) + words(owner.get(f"{HERE}monitor"))
