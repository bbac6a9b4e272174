import html
import io
import re

import pytest

from causelab.web import create_app
from causelab.web.dashboard.routing import ACCESS
from tests.support import people
from tests.support.dashboard import Visitor, account, content_of, words
from tests.support.prolific import TOKEN

TAB = "studies/tiny/prolific"


def member(lab, study, admin):
    account(lab, "pat", study, "owner", admin=admin)
    return Visitor(create_app(lab)).log_in("pat")


def confirm(visitor, path, page):
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    return visitor.post(path, **{name: html.unescape(value) for name, value in fields})


def test_without_a_token_the_tab_gives_link_codes_review_and_ids(lab, study):
    del lab.environment["PROLIFIC_TOKEN"]
    visitor, ids = member(lab, study, admin=False), people.prolific_ids()
    page = visitor.get(TAB)
    assert "PROLIFIC_PID={{%PROLIFIC_PID%}}" in content_of(page, "entry-link")
    assert f"{study.codes['no_consent']} Request a return" in words(page)
    people.complete(lab, study, ids)
    visitor.post(f"{TAB}/test", participant=people.complete(lab, study).participant)
    text = f"Submission id,Participant id,Status\n{ids['SESSION_ID']},{ids['PROLIFIC_PID']},TIMED-OUT"
    page = visitor.post(f"{TAB}/upload", file=(io.BytesIO(text.encode()), "export.csv"))
    assert content_of(page, "approve-ids") == ids["PROLIFIC_PID"]
    assert "Marked as tests" in words(page)


def test_owning_a_study_does_not_give_the_use_of_the_token(lab, study, prolific, listing):
    visitor, calls = member(lab, study, admin=False), len(prolific.calls)
    assert "for the server's administrators" in words(visitor.get(TAB))
    harmless = {
        "prolific",
        "prolific_review",
        "prolific_bonuses",
        "prolific_accounts",
        "prolific_statement",
        "prolific_upload",
        "prolific_sync",
        "prolific_mark_test",
    }
    spending = [view for view in ACCESS if view.startswith("prolific") and view not in harmless]
    urls = visitor.client.application.url_map.bind("")
    paths = [urls.build(f"dashboard.{view}", {"name": "tiny"}).removeprefix("/admin/") for view in spending]
    assert {visitor.post(path, confirmed="1").status_code for path in paths} == {403}
    assert visitor.get(f"{TAB}/draft").status_code == 403
    assert len(prolific.calls) == calls


def test_an_administrator_goes_from_draft_to_bonus_and_confirms_each_total(lab, study, prolific):
    visitor = member(lab, study, admin=True)
    page = visitor.post(f"{TAB}/draft", reward="80p", description="My own words")
    assert "two decimals" in words(page)
    assert "My own words" in page.text
    assert "below Prolific's minimum" in words(visitor.post(f"{TAB}/draft", reward="0.50"))
    (made,) = prolific.studies.values()
    page = visitor.post(f"{TAB}/buy")
    assert ("Spend £2.80" in words(page), made["status"]) == (True, "UNPUBLISHED")
    confirm(visitor, f"{TAB}/buy", page)
    page = visitor.post(f"{TAB}/buy", more="2")
    confirm(visitor, f"{TAB}/buy", page), confirm(visitor, f"{TAB}/buy", page)
    assert (made["status"], made["total_available_places"]) == ("ACTIVE", 6)

    ids = prolific.submit(made["id"], code=study.codes["completed"], seconds=600)
    people.complete(lab, study, ids)
    visitor.post(f"{TAB}/sync")
    page = visitor.post(f"{TAB}/decide", decision="approve")
    assert ("pay £0.50" in words(page), prolific.of(ids)["status"]) == (True, "AWAITING REVIEW")
    confirm(visitor, f"{TAB}/decide", page)
    visitor.post(f"{TAB}/sync")
    assert "you owe £0.50 to 1 person" in words(visitor.get(f"{TAB}/bonuses"))
    page = visitor.post(f"{TAB}/bonuses/pay", hourly="6")
    assert ("Pay £0.70" in words(page), prolific.of(ids)["bonuses"]) == (True, [])
    confirm(visitor, f"{TAB}/bonuses/pay", page)
    assert "used already" in words(confirm(visitor, f"{TAB}/bonuses/pay", page))
    assert prolific.of(ids)["bonuses"] == [50]
    confirm(visitor, f"{TAB}/move", visitor.post(f"{TAB}/move", move="stop"))
    assert made["status"] == "COMPLETED"


@pytest.mark.parametrize("page", ["", "/review"])
def test_an_outage_is_reported_as_text_and_without_the_token(lab, study, prolific, listing, page):
    visitor = member(lab, study, admin=False)
    prolific.before["study"] = [({"message": f"<b>Down</b> {TOKEN}"}, 503)]
    visitor.post(f"{TAB}/sync")
    shown = visitor.get(TAB + page).text
    assert "&lt;b&gt;Down" in shown
    assert TOKEN not in shown


def test_the_accounts_page_and_its_file_show_each_person_with_the_currency(lab, study, prolific, publish):
    prolific.add_workspace("<b>Grant</b>", "USD")
    ids = prolific.submit(publish(project="p2"), "TIMED-OUT")
    run, visitor = people.complete(lab, study, ids), member(lab, study, admin=True)
    assert "&lt;b&gt;Grant" in visitor.get(f"{TAB}/draft").text
    visitor.post(f"{TAB}/sync")
    confirm(visitor, f"{TAB}/decide", visitor.post(f"{TAB}/decide", decision="approve"))
    assert f"{run.participant} owed Reward $0.80 $0.00 $0.00" in words(visitor.get(f"{TAB}/accounts"))
    confirm(visitor, f"{TAB}/bonuses/pay", visitor.post(f"{TAB}/bonuses/pay", owed="reward"))
    visitor.post(f"{TAB}/sync")
    assert visitor.get(f"{TAB}/accounts.csv").text.splitlines()[1:] == [
        f"{ids['PROLIFIC_PID']},{run.participant},settled,reward,USD,0.80,0.80,0.80,0.00"
    ]


def test_a_full_study_offers_to_refill_and_a_stopped_one_does_not(lab, study, prolific, listing, finish):
    visitor, everyone = member(lab, study, admin=True), [finish()[0] for _ in range(4)]
    prolific.of(everyone[0])["status"] = "RETURNED"
    visitor.post(f"{TAB}/sync")
    assert "Refill 1 place" in words(visitor.get(TAB))
    visitor.post(f"{TAB}/move", move="resume")
    visitor.post(f"{TAB}/move", move="stop", confirmed="1")
    prolific.studies[listing]["status"] = "AWAITING REVIEW"
    visitor.post(f"{TAB}/sync")
    shown = words(visitor.get(TAB))
    assert ("On Prolific Ended" in shown, "Refill" in shown) == (True, False)


def test_the_monitor_shows_the_surplus_and_its_cost(lab, study, prolific, listing, synced):
    begun = [people.consent(lab, study, prolific.submit(listing)) for _ in range(6)]
    for run in begun:
        people.send(lab, run.token, people.script(lab, run.token))
    synced()
    assert "Surplus: 2 runs, costing £1.60" in words(
        member(lab, study, admin=False).get("studies/tiny/monitor")
    )
