"""A lab that the first release backed up in mid-study."""

import gzip
import io
from contextlib import closing
from pathlib import Path

from PIL import Image

from causelab.lab import Lab
from tests.browser.support.participant import Participant
from tests.browser.support.site import Site
from tests.browser.support.tabs import ChromiumTab
from tests.released.make_backup import STRIPES
from tests.support import both_databases
from tests.support.dashboard import stored
from tests.support.server import Server

BACKUP = Path(__file__).parents[1] / "released" / "0.1.0.db.gz"


@both_databases
def test_runs_under_way_in_its_backup_are_finished(environment, causelab, new_browser, tmp_path):
    (tmp_path / "old.db").write_bytes(gzip.decompress(BACKUP.read_bytes()))
    causelab("restore", tmp_path / "old.db")
    with closing(Lab(environment)) as lab, Server(environment) as server:
        site = Site(lab, server)
        for name in ("watchtower-2", "mouse-gene-1a"):
            study, person = stored(lab, name), Participant(lab, ChromiumTab(new_browser().new_page()))
            before = [row["data"] for row in site.rows(study, "events")]
            person.tab.goto(site.link(study, {"PROLIFIC_PID": "halfway", "SESSION_ID": "session"}))
            assert int(person.see()["step"]) == person.run.answered.count("1") > 0

            assert person.finish() == "completed"
            assert person.text(".code") == study.codes["completed"]
            assert [row["data"] for row in site.rows(study, "events")][: len(before)] == before
            assert [row["analysed"] for row in site.rows(study, "participants")] == [True, True]
            rated = [row for row in site.rows(study, "ratings") if row["question"] == "singular"]
            assert rated[1]["rating"] in [each.get("singular") for each in person.intended.values() if each]


@both_databases
def test_an_uploaded_picture_in_its_backup_is_served_whole_and_stays_in_the_draft(
    environment, causelab, new_browser, tmp_path
):
    (tmp_path / "old.db").write_bytes(gzip.decompress(BACKUP.read_bytes()))
    causelab("restore", tmp_path / "old.db")
    assert "has no problems" in causelab("check", "pictured").stdout
    with closing(Lab(environment)) as lab, Server(environment) as server:
        page = new_browser().new_page()
        page.goto(Site(lab, server).link(stored(lab, "pictured")))
        address = page.get_by_alt_text("Stripes").evaluate("(picture) => picture.src")
        assert Image.open(io.BytesIO(page.request.get(address).body())).tobytes() == STRIPES
