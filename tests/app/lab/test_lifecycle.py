from contextlib import closing

import pytest

from causelab.errors import UserError
from causelab.lab import Lab, lifecycle
from causelab.lab.pools import ChoiceError
from causelab.lab.target import set_target
from causelab.prolific.places import shortfall
from causelab.study.design import Design
from tests.support import both_databases
from tests.support.people import complete, consent, script, send
from tests.support.studies import draft, opened, rows

OTHER_DESIGN = {"task": {"pigeons": 2}}


@both_databases
def test_mending_a_typo_keeps_one_balance_and_one_analysis(lab):
    study = opened(lab, target=2)
    begun = consent(lab, study)
    mended = opened(lab, choice="same", target=2, words={"kingdom": "Westmere"})
    later = complete(lab, mended)
    send(lab, begun.token, script(lab, begun.token))
    assert later.cell != begun.cell
    assert [row["version"] for row in rows(lab, study, "ratings")] == [1, 2]
    assert mended.codes == study.codes


def test_a_new_design_says_what_it_costs_and_is_never_pooled_with_the_old(lab):
    study = opened(lab, target=2)
    complete(lab, study)
    begun = consent(lab, study)
    for choice in (None, "same"):
        with pytest.raises(ChoiceError, match="only be another design") as refused:
            opened(lab, choice=choice, target=2, **OTHER_DESIGN)
    assert "live runs so far (2)" in str(refused.value.placement.own)
    opened(lab, target=2, choice="new", **OTHER_DESIGN)
    assert len(script(lab, begun.token)) == 10
    send(lab, begun.token, script(lab, begun.token))
    assert {complete(lab, study).cell for _ in range(2)} == {1, 2}
    assert [row["version"] for row in rows(lab, study, "ratings")] == [2, 2]
    assert [row["version"] for row in rows(lab, study, "ratings", versions=[1])] == [1, 1]
    assert len(rows(lab, study, "participants")) == 4


def test_runs_still_count_after_an_upgrade_that_works_out_fingerprints_anew(lab, environment, monkeypatch):
    study = opened(lab)
    complete(lab, study)
    earlier = Design.fingerprint.func
    monkeypatch.setattr(Design, "fingerprint", property(lambda design: earlier(design)[::-1]))

    with closing(Lab(environment)) as upgraded:
        live = set_target(upgraded, study, 6, "test")
        with upgraded.db.read() as conn:
            assert shortfall(conn, lifecycle.find(conn, "tiny"), live.design) == 5
        opened(upgraded, choice="same", words={"kingdom": "Westmere"})
        assert len(rows(upgraded, study, "ratings")) == 1
        with pytest.raises(ChoiceError):
            opened(upgraded, **OTHER_DESIGN)


def test_a_draft_does_not_reach_participants_until_it_is_opened(lab):
    study = opened(lab)
    draft(lab, **OTHER_DESIGN)
    assert consent(lab, study).version_id == study.live_version_id


def test_an_unchanged_draft_makes_no_new_version(lab):
    assert opened(lab).live_version_id == opened(lab).live_version_id


def test_opening_needs_the_labs_details(lab):
    with pytest.raises(UserError, match="who runs the study"):
        lifecycle.open_study(lab, lifecycle.get_or_adopt(lab, "watchtower-2", "test"), "test")
