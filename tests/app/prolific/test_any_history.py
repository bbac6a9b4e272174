"""Seeded histories of actions, faults and crashes."""

import pytest

from causelab.prolific import review
from tests.support.prolific.world import World


@pytest.mark.parametrize("seed", range(12))
def test_nobody_is_paid_twice_or_forgotten_and_the_log_is_true(environment, prolific, monkeypatch, seed):
    world = World(environment, prolific, monkeypatch, seed)
    world.draft()
    world.publish()
    for _ in range(150):
        world.step()
        world.check_nobody_is_paid_twice()
        world.check_nobody_owed_is_settled()
        assert world.claimed() <= prolific.effects
    world.heal()
    world.check_nobody_is_paid_twice()
    # A study that was resumed unheard, and filled again before it was read back, shows no trace of that.
    assert (prolific.effects - world.claimed()).keys() <= {"START"}
    assert sum(each["status"] == "UNPUBLISHED" for each in prolific.studies.values()) <= 1
    assert world.books().listings.keys() == prolific.studies.keys()
    assert not list(filter(world.is_owed, world.finished))
    assert {review.standing(world.books().accounts[person]) for person in world.finished} <= {
        "settled",
        "undecided",
    }
    world.lab.close()
