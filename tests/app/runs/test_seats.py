from collections import Counter
from random import Random

from causelab.runs import review
from causelab.runs.enrol import TurnedAwayError
from tests.support import both_databases
from tests.support.clock import pass_time
from tests.support.own_study import looping, opened, stories
from tests.support.people import complete, consent, script, send
from tests.support.studies import rows

MORE = {
    "within": {"norm": {"kept": {}, "broken": {}}},
    "factors": {"frame": {"gain": {}, "loss": {}}},
    "target": 12,
}
DEALT = looping(stories(6), more=MORE, sample=2, rotate=True, shuffle=True)


def ratings_per_item(lab, study):
    return Counter((row["frame"], row["norm"], row["item"]) for row in rows(lab, study, "ratings"))


@both_databases
def test_each_item_ends_equally_often_in_each_condition_after_dropouts_and_exclusions(lab, monkeypatch):
    study, rng = opened(lab, **DEALT), Random(1)
    try:
        while True:
            run = consent(lab, study)
            fate = rng.choice(["finishes", "finishes", "leaves", "is excluded"])
            if fate == "leaves":
                pass_time(monkeypatch, 30)
                continue
            send(lab, run.token, script(lab, run.token))
            if fate == "is excluded":
                review.exclude(lab, run.id, "a test", "test")
    except TurnedAwayError:
        assert list(ratings_per_item(lab, study).values()) == [1] * 24


def test_a_replacement_takes_the_seat_of_whoever_is_silent_while_their_lease_still_holds(lab, monkeypatch):
    study = opened(lab, **DEALT)
    gone, slow = consent(lab, study), [consent(lab, study) for _ in range(3)]
    for _ in range(8):
        complete(lab, study)
    pass_time(monkeypatch, 2)
    for run in slow:
        send(lab, run.token, script(lab, run.token)[:2])
    replacement = complete(lab, study)
    assert (replacement.cell, replacement.seat) == (gone.cell, gone.seat)
    for run in slow:
        send(lab, run.token, script(lab, run.token))
    assert list(ratings_per_item(lab, study).values()) == [1] * 24
