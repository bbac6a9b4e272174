"""The walk of a study's order, on its own."""

from random import Random

import pytest
from pydantic import TypeAdapter

from causelab.study.order import Group, fold, groups, up_to_last, walk
from causelab.study.route import Route
from tests.support.own_study import design


def order_of(*entries):
    return TypeAdapter(list[str | Group]).validate_python(entries)


ROUND = {"repeat": True, "steps": ["trial", {"when": {"weather": "wet"}, "steps": ["rain"]}]}
ORDER = order_of("story", {"when": {"dose": ["high"]}, "steps": ["warning", ROUND]}, "end")
DESIGN = design(
    steps={"story": {"type": "page", "text": "It was {sky}."}},
    within={"weather": {"dry": {"words": {"sky": "blue"}}, "wet": {"words": {"sky": "grey"}}}},
    order=[{"repeat": True, "steps": ["story"]}],
)


def test_as_written_each_step_comes_once_with_its_place():
    places = dict(walk(ORDER))
    assert list(places) == ["story", "warning", "trial", "rain", "end"]
    assert places["rain"].path == (1, "steps", 1, "steps", 1, "steps", 0)
    assert places["rain"].conditions == [{"dose": ["high"]}, {"weather": "wet"}]
    assert [name for name, place in places.items() if place.repeated] == ["trial", "rain"]
    assert [place.repeated for _, place in groups(ORDER)] == [False, False, True]


@pytest.mark.parametrize(
    ("dose", "between"),
    [("low", []), ("high", [("warning", None), ("trial", 1), ("rain", 1), ("trial", 0)])],
)
def test_a_route_takes_its_rounds_in_turn_and_skips_what_its_levels_do_not_meet(dose, between):
    met = [
        (name, place.at.round)
        for name, place in walk(ORDER, Route(DESIGN, {"dose": dose}, round_order=[1, 0]))
    ]
    assert met == [("story", None), *between, ("end", None)]


def test_a_shuffle_moves_an_inner_group_as_a_whole():
    order = order_of({"shuffle": True, "steps": ["a", {"steps": ["b", "c"]}]}, "d")
    met = {
        "".join(name for name, _ in walk(order, Route(DESIGN, {}, rng=Random(seed)))) for seed in range(20)
    }
    assert met == {"abcd", "bcad"}


def test_a_group_is_shuffled_only_when_it_is_reached():
    """Otherwise a stored seed would give another plan, since the steps draw from the same generator."""
    rng, same = Random(0), Random(0)
    steps = walk(order_of("first", {"shuffle": True, "steps": [*"abcdef"]}), Route(DESIGN, {}, rng=rng))
    next(steps)
    assert rng.random() == same.random()
    assert [name for name, _ in steps] == same.sample("abcdef", 6)


def test_a_fold_keeps_the_nesting_and_gives_only_the_keys_that_a_group_sets():
    folded = fold(ORDER, lambda name, _: name[0], lambda rules, inner: (list(rules), inner))
    assert folded == ["s", (["when"], ["w", (["repeat"], ["t", (["when"], ["r"])])]), "e"]


@pytest.mark.parametrize(
    ("rules", "wanted", "kept"),
    [({}, "b", "ab"), ({"shuffle": True}, "b", "abc"), ({"repeat": True}, "b", "abc"), ({}, "z", "abcd")],
)
def test_what_can_come_before_a_step_includes_the_rest_of_a_shuffled_or_repeated_group(rules, wanted, kept):
    order = up_to_last(order_of("a", {"steps": ["b", "c"], **rules}, "d"), wanted.__eq__)
    assert "".join(name for name, _ in walk(order)) == kept
