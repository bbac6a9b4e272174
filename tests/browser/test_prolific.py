import csv
from pathlib import Path

import pytest

from tests.browser.support.experimenter import Experimenter
from tests.support import people, studies
from tests.support.dashboard import PASSWORD, account
from tests.support.prolific import PUBLIC_URL, Prolific


@pytest.fixture
def prolific():
    with Prolific() as running:
        running.add_workspace("Grant", "USD")
        yield running


@pytest.fixture
def environment(environment, prolific):
    return environment | prolific.environment | {"CAUSELAB_PUBLIC_URL": PUBLIC_URL}


def test_an_administrator_recruits_and_pays_everyone_once_through_faults(lab, prolific, server, new_browser):
    study = studies.opened(
        lab, minutes=6, recruitment={"eligibility": {"languages": ["English"], "min_age": 21}}
    )
    user, page = account(lab, "pat", study, "owner", admin=True), new_browser(fake_screen=False).new_page()
    me = Experimenter(page)
    page.goto(f"{server.url}/admin/studies/tiny/prolific")
    me.fill(email=user.email, password=PASSWORD)
    me.press("Log in")
    me.checks("not on Prolific yet")
    me.press("Make the draft")
    me.checks("$1,000.00 available")
    page.get_by_role("radio", name="Grant studies").check()
    prolific.after["create"] = [("Lost", 504)]
    me.press("Make the draft")
    me.checks("Grant / Grant studies")
    me.press("See the cost and publish")
    me.checks("In the workspace")
    page.get_by_role("button", name="Spend $6.72").dblclick()
    me.checks("Pause recruiting")
    (listing,) = prolific.studies

    statuses = ["TIMED-OUT", *["AWAITING REVIEW"] * 4]
    late, leaver, *_ = everyone = [
        prolific.submit(listing, each, study.codes["completed"]) for each in statuses
    ]
    for run in [people.consent(lab, study, ids) for ids in everyone]:
        people.send(lab, run.token, people.script(lab, run.token))
    prolific.of(leaver)["status"] = "RETURNED"
    me.opens("Review", "Sync now", within="Prolific")
    me.press("Sync now")
    me.press("See the total and approve")
    me.press("Approve and pay $4.80")
    me.checks("Approved: 3. Refused: 1.")
    me.opens("Recruit", "Refill 1 place", within="Prolific")
    me.opens("Accounts", "Still owed", within="Prolific")
    me.opens("Bonuses", "The approval did not go through", within="Prolific")
    me.press("See the total and pay")
    me.checks("Pay $1.68")
    me.press("Pay $1.68")
    me.checks("Bonuses sent: 1.")
    page.reload()
    assert prolific.of(late)["bonuses"] == [120]

    me.opens("Review", "Sync now", within="Prolific")
    me.press("Sync now")
    me.opens("Accounts", "Settled 5", within="Prolific")
    with page.expect_download() as download:
        me.press("Download as CSV")
    rows = csv.DictReader(Path(download.value.path()).read_text().splitlines())
    assert sorted(row["confirmed"] for row in rows) == ["0.00", *["1.20"] * 4]
