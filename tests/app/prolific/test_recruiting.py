import pytest

from causelab.errors import UserError
from causelab.lab import lifecycle
from causelab.prolific import recruiting
from causelab.runs import review
from causelab.study.loading import load
from tests.support import people, studies
from tests.support.dashboard import logged
from tests.support.prolific import PUBLIC_URL

LINK = "/s/tiny?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
LEFT_HANDED = {"filter_id": "handedness", "selected_values": ["1"]}


def test_a_draft_has_the_link_the_codes_and_the_reward_in_pence(causelab, prolific, study):
    result = causelab("prolific", "draft", "tiny", "--reward", "0.80", "--description", "1 < 2")
    made = prolific.studies[result.stdout.strip()]
    assert (made["reward"], made["total_available_places"], made["estimated_completion_time"]) == (80, 4, 6)
    assert (made["external_study_url"], made["description"]) == (PUBLIC_URL + LINK, "<p>1 &lt; 2</p>")
    actions = {each["code"]: each["actions"][0]["action"] for each in made["completion_codes"]}
    assert actions.keys() == set(study.codes.values()) - {study.codes["screened_out"]}
    reviewed = {name for name, code in study.codes.items() if actions.get(code) == "MANUALLY_REVIEW"}
    assert reviewed == {"completed", "failed_attention"}
    assert set(actions.values()) == {"MANUALLY_REVIEW", "REQUEST_RETURN"}
    assert "£4.48" in result.stderr
    assert "Warning" not in result.stderr


@pytest.mark.parametrize(
    ("currency", "reward", "warning"),
    [("GBP", "0.59", "£0.60"), ("GBP", "0.60", None), ("USD", "0.79", "$0.80"), (None, "0.70", "$0.80")],
)
def test_pay_below_the_minimum_is_warned_of(causelab, prolific, study, currency, reward, warning):
    prolific.workspaces["ws1"]["currency"] = currency
    said = causelab("prolific", "draft", "tiny", "--reward", reward).stderr
    assert f"pay at least {warning}" in said if warning else "Warning" not in said


def test_drafting_again_updates_the_draft_or_replaces_a_deleted_one(causelab, prolific, study):
    first = causelab("prolific", "draft", "tiny", "--reward", "0.80").stdout.strip()
    prolific.studies[first]["filters"] = [LEFT_HANDED]
    causelab("prolific", "draft", "tiny", "--reward", "0.90")
    assert [(each["reward"], each["filters"]) for each in prolific.studies.values()] == [(90, [LEFT_HANDED])]
    prolific.studies.clear()
    assert causelab("prolific", "draft", "tiny", "--reward", "1").stdout.strip() in prolific.studies


def test_publishing_shows_the_total_and_needs_a_yes(causelab, prolific, study):
    causelab("prolific", "draft", "tiny", "--reward", "0.80")
    (made,) = prolific.studies.values()
    for answer in ("", "n\n"):
        assert "£4.48" in causelab("prolific", "publish", "tiny", input=answer, fails=True).stderr
    assert made["status"] == "UNPUBLISHED"
    causelab("prolific", "publish", "tiny", input="y\n")
    assert "already published" in causelab("prolific", "draft", "tiny", "--reward", "1", fails=True).stderr
    for command, status in [("pause", "PAUSED"), ("resume", "ACTIVE"), ("stop", "COMPLETED")]:
        causelab("prolific", command, "tiny")
        assert made["status"] == status
    assert "new draft" in causelab("prolific", "add-places", "tiny", "--yes", fails=True).stderr


def test_nothing_is_published_at_a_changed_price_or_to_a_closed_door(causelab, lab, prolific, study):
    causelab("prolific", "draft", "tiny", "--reward", "0.80")
    (made,) = prolific.studies.values()
    stamp = recruiting.order(lab, study).stamp
    made["reward"] = 800
    with pytest.raises(UserError, match="no longer the one that you confirmed"):
        recruiting.buy(lab, study, None, stamp, "test")
    with lab.db.write() as conn:
        lifecycle.set_state(conn, study, "paused", "test")
    assert "not open here" in causelab("prolific", "publish", "tiny", "--yes", fails=True).stderr
    assert made["status"] == "UNPUBLISHED"


def test_places_are_added_once_for_the_runs_that_were_excluded(
    causelab, lab, prolific, study, listing, finish
):
    runs = [finish()[1] for _ in range(3)]
    assert "are enough" in causelab("prolific", "add-places", "tiny", "--yes", fails=True).stderr
    for run in runs[:2]:
        review.exclude(lab, run.id, "Misread the task.", "test")
    stamp = recruiting.order(lab, study, 2).stamp
    assert "2 places at £0.80: £2.24" in causelab("prolific", "add-places", "tiny", "--yes").stderr
    with pytest.raises(UserError):
        recruiting.buy(lab, study, 2, stamp, "test")
    assert prolific.studies[listing]["total_available_places"] == 6
    assert listing not in str(logged(lab, study))


@pytest.mark.parametrize("status", ["AWAITING REVIEW", "PAUSED"])
def test_a_full_study_is_refilled_after_a_return(command, prolific, listing, finish, status):
    everyone = [finish()[0] for _ in range(4)]
    assert prolific.studies[listing]["status"] == "AWAITING REVIEW"
    prolific.of(everyone[0])["status"], prolific.studies[listing]["status"] = "RETURNED", status
    assert "are enough" in command("add-places", "--yes", fails=True)
    command("resume")
    assert (prolific.studies[listing]["status"], prolific.effects["places"]) == ("ACTIVE", 0)


def test_the_project_is_never_guessed_and_its_workspace_pays_in_its_currency(
    causelab, command, prolific, study
):
    prolific.add_workspace("Grant", "USD", funds=300)
    assert "`p2` (Grant / Grant studies, with $3.00)" in command("draft", fails=True)
    assert "p1,Thesis / Thesis studies,ws1,GBP," in causelab("prolific", "projects").stdout
    assert "no such project" in command("draft", "--project", "p9", fails=True)
    assert "another workspace" in command("draft", "--project", "p1", "--workspace", "ws2", fails=True)
    assert not prolific.studies
    # Six minutes at the recommended $12 an hour.
    assert "4 places at $1.20" in command("draft", "--project", "p2")
    said = command("draft", "--reward", "0.65")
    assert "$6.50 an hour, below Prolific's minimum of $8.00" in said
    assert "has only $3.00" in said
    assert "Insufficient funds" in command("publish", "--yes", fails=True)
    prolific.workspaces["ws2"]["funds"] = 1000
    assert "$3.64 with fees and VAT, paid by Grant" in command("publish", "--yes")
    assert [each["funds"] for each in prolific.workspaces.values()] == [100_000, 636]


def test_a_confirmation_does_not_cover_another_wallet(command, lab, prolific, study):
    prolific.add_workspace("Grant", "GBP")
    command("draft", "--project", "p1")
    stamp = recruiting.order(lab, study).stamp
    command("draft", "--project", "p2")
    with pytest.raises(UserError, match="no longer the one"):
        recruiting.buy(lab, study, None, stamp, "test")


def test_naming_a_workspace_signs_the_links_of_its_project(command, prolific, study):
    prolific.add_workspace("Grant", "USD")
    command("draft", "--reward", "1", "--workspace", "ws2")
    (made,) = prolific.studies.values()
    assert (made["project"], made["is_external_study_url_secure"]) == ("p2", True)


def test_a_second_draft_keeps_what_the_first_had_and_blocks_its_people(causelab, command, prolific, publish):
    prolific.add_workspace("Grant", "USD")
    first = publish(project="p2", description="In our own words.")
    prolific.studies[first]["filters"] = [LEFT_HANDED | {"filter_title": "Added by Prolific"}]
    command("stop")
    second = prolific.studies[causelab("prolific", "draft", "tiny").stdout.strip()]
    assert (second["description"], second["project"], second["reward"]) == (
        "<p>In our own words.</p>",
        "p2",
        80,
    )
    assert second["filters"] == [
        LEFT_HANDED,
        {"filter_id": "previous_studies_blocklist", "selected_values": [first]},
    ]


RULES = {
    "languages": ["english"],
    "countries": ["United Kingdom", "Germany"],
    "min_approval_rate": 95,
    "max_age": 65,
}


def test_eligibility_goes_to_prolific_and_into_the_method_and_must_still_hold_on_publishing(
    causelab, command, lab, prolific, tmp_path
):
    studies.opened(lab, recruitment={"eligibility": RULES | {"countries": ["United Kingdon"]}})
    assert "Did you mean `United Kingdom`?" in command("draft", fails=True)
    studies.opened(lab, recruitment={"eligibility": RULES})
    command("draft")
    (made,) = prolific.studies.values()
    assert made["filters"] == [
        {"filter_id": "fluent-languages", "selected_values": ["19"]},
        {"filter_id": "current-country-of-residence", "selected_values": ["0", "3"]},
        {"filter_id": "approval_rate", "selected_range": {"lower": 95, "upper": 100}},
        {"filter_id": "age", "selected_range": {"lower": 18, "upper": 65}},
    ]
    causelab("report", "tiny", "-o", tmp_path / "report.html")
    assert (
        "an approval rate of at least 95% and were at most 65 years old."
        in (tmp_path / "report.html").read_text()
    )
    made["filters"][1]["selected_values"] = ["0", "1"]
    del made["filters"][3]
    assert "rules on current country of residence and age" in command("publish", "--yes", fails=True)


@pytest.mark.parametrize(
    ("recruitment", "said"),
    [
        ({"source": "anonymous", "eligibility": RULES}, "Only Prolific"),
        ({"eligibility": RULES | {"min_age": 70}}, "below"),
    ],
)
def test_eligibility_that_could_not_hold_is_a_problem_of_the_file(recruitment, said):
    with pytest.raises(UserError, match=said):
        load(studies.source("tiny", recruitment=recruitment))


def made_on_site(prolific, study, url=PUBLIC_URL + LINK, **actions):
    codes = [
        {"code": study.codes[ending], "actions": [{"action": action}]} for ending, action in actions.items()
    ]
    prolific.studies["abc"] = {
        "id": "abc",
        "status": "ACTIVE",
        "external_study_url": url,
        "completion_codes": codes,
    }
    prolific.studies["abc"] |= {"reward": None, "total_available_places": None}


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"url": f"{PUBLIC_URL}/s/other"}, "somewhere else"),
        ({"url": f"http://localhost.invalid{LINK}"}, "somewhere else"),
        ({"url": None}, "somewhere else"),
        ({"url": f"{PUBLIC_URL}/s/tiny"}, "lacks `PROLIFIC_PID={{%PROLIFIC_PID%}}` and `SESSION_ID="),
        ({"url": PUBLIC_URL + LINK.replace("&SESSION_ID=", "&session=")}, "lacks `SESSION_ID="),
        ({"no_consent": "AUTOMATICALLY_APPROVE"}, "pays people whose ending is “Did not consent”"),
        ({"no_consent": "FIXED_SCREEN_OUT_PAYMENT"}, "pays people"),
        ({"withdrawn": "AUTOMATICALLY_APPROVE"}, "pays people"),
        ({"completed": "REQUEST_RETURN"}, "asks people who finish to return"),
    ],
)
def test_a_study_that_would_lose_or_wrongly_pay_people_is_not_linked(command, prolific, study, changed, said):
    made_on_site(prolific, study, **changed)
    assert said in command("link", "abc", fails=True)
    assert "not on Prolific yet" in command("pause", fails=True)


def test_a_linked_study_without_reward_or_places_is_synced(command, prolific, study):
    made_on_site(prolific, study, completed="AUTOMATICALLY_APPROVE", no_consent="MANUALLY_REVIEW")
    assert "letters and digits" in command("link", "../users/me", fails=True)
    said = command("link", "abc")
    assert ("lacks the codes" in said, "paid after 21 days" in said) == (True, True)
    prolific.submit("abc")
    assert "Submissions: 1." in command("sync")
    assert "cost is not known" in command("add-places", "-n", "1", "--yes", fails=True)


@pytest.mark.parametrize("recruiting_one", ["linked", "drafted"])
def test_commands_go_to_the_listing_that_recruits(command, prolific, listing, recruiting_one):
    own = prolific.studies[listing]
    url = own["external_study_url"].replace("localhost", "www.localhost")
    other = prolific.studies["abc"] = own | {"id": "abc", "external_study_url": url}
    (own if recruiting_one == "linked" else other)["status"] = "COMPLETED"
    command("sync")
    command("link", "abc")
    assert "Recruiting is paused." in command("pause")
    assert {own["status"], other["status"]} == {"PAUSED", "COMPLETED"}


@pytest.mark.parametrize("case", ["applied", "added later", "loosened on the site"])
def test_the_method_states_only_the_rules_that_the_listing_kept_to(
    causelab, command, lab, study, prolific, tmp_path, case
):
    def add_rule():
        studies.opened(lab, minutes=6, recruitment={"eligibility": {"min_age": 30}})

    if case != "added later":
        add_rule()
    command("draft"), command("publish", "--yes")
    (listing,) = prolific.studies
    add_rule()
    if case == "loosened on the site":
        prolific.studies[listing]["filters"] = []
    people.complete(lab, study, prolific.submit(listing))
    command("sync")
    causelab("report", "tiny", "-o", tmp_path / "report.html")
    assert ("at least 30 years old" in (tmp_path / "report.html").read_text()) == (case == "applied")


def test_a_deleted_rule_leaves_the_next_draft_unless_it_was_changed_on_the_site(command, lab, prolific):
    studies.opened(lab, recruitment={"eligibility": {"min_age": 30, "min_approval_rate": 95}})
    command("draft")
    (made,) = prolific.studies.values()
    stricter = {"filter_id": "approval_rate", "selected_range": {"lower": 99, "upper": 100}}
    made["filters"] = [stricter, made["filters"][1] | {"filter_title": "Age"}, LEFT_HANDED]
    studies.opened(lab)
    assert "Nothing was done" in command("publish", fails=True)
    command("draft")
    assert made["filters"] == [stricter, LEFT_HANDED]


def test_the_method_keeps_a_rule_that_the_listing_still_applies(causelab, command, lab, prolific, tmp_path):
    study = studies.opened(lab, recruitment={"eligibility": {"min_age": 30}})
    command("draft"), command("publish", "--yes")
    people.complete(lab, study, prolific.submit(*prolific.studies))
    studies.opened(lab, recruitment={"eligibility": {"min_age": 20}})
    command("add-places", "-n", "2", "--yes")
    causelab("report", "tiny", "-o", tmp_path / "report.html")
    assert "at least 30 years old" in (tmp_path / "report.html").read_text()
