from collections import Counter
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from causelab.study.occasion import Occasion
from causelab.study.plan import build_plan
from tests.support.own_study import RATE, design, looping, problems, stories

TWO_BY_TWO = {"norm": {"kept": {}, "broken": {}}, "structure": {"both": {}, "either": {}}}


def shown(own, seat=0, seed=0, cell=1):
    return [Occasion.of_key(key, 0) for key in build_plan(own, cell, seed, seat=seat).keys]


def spread(counts, size):
    """The most that two of `size` things differ in their count."""
    return max(counts.values()) - (min(counts.values()) if len(counts) == size else 0)


@given(st.integers(1, 12), st.data())
def test_after_any_number_of_people_no_item_is_ahead_by_more_than_one(size, data):
    sample = data.draw(st.integers(1, size))
    own, seen = design(**looping(stories(size), sample=sample)), Counter()
    for seat in range(2 * size):
        items = [at.item for at in shown(own, seat)]
        assert len(set(items)) == sample
        seen.update(items)
        assert spread(seen, size) <= 1


@given(st.integers(4, 10), st.data())
def test_rotated_items_come_equally_often_in_each_condition_and_once_for_a_person(size, data):
    sample = data.draw(st.integers(4, size))
    own = design(**looping(stories(size), more={"within": TWO_BY_TWO}, sample=sample, rotate=True))
    seen = Counter()
    for seat in range(4 * size):
        person = shown(own, seat)
        assert len({at.item for at in person}) == len(person) == sample
        assert spread(Counter(at.round for at in person), 4) <= 1
        seen.update((at.item, at.round) for at in person)
        assert spread(seen, 4 * size) <= (1 if seat % 4 == 3 else 2)
    assert set(seen.values()) == {sample}


def test_counterbalancing_cells_share_their_conditions_deal():
    more = {"counterbalance": {"side": {"left": {}, "middle": {}, "right": {}}}, "target": 6}
    own = design(**looping(stories(12), more=more, sample=2))
    dealt = [at.item for cell in (1, 2, 3) for seat in (0, 1) for at in shown(own, seat, cell=cell)]
    assert sorted(dealt) == sorted(f"s{n}" for n in range(12))


def test_a_later_group_with_the_same_rules_gets_the_same_items_and_blocks_get_their_own_share():
    steps = {"read": {"type": "page", "text": "{item.story}"}, "rate": RATE}
    loop = {"for_each": "stories", "sample": 8, "shuffle": True}
    order = [
        {"repeat": True, "steps": [loop | {"rotate": True, "steps": ["read"]}]},
        loop | {"steps": ["rate"]},
    ]
    own = design(items={"stories": stories(20)}, steps=steps, order=order, within=TWO_BY_TWO)
    for seat in range(6):
        person = shown(own, seat, seed=seat)
        assert {at.item for at in person[:8]} == {at.item for at in person[8:]}
        assert [len(list(run)) for _, run in groupby(at.round for at in person[:8])] == [2] * 4


@given(st.lists(st.integers(1, 6), min_size=2, max_size=4), st.integers(1, 2), st.integers(0, 999))
def test_a_limit_is_kept_whenever_any_order_could_keep_it(counts, most, seed):
    kinds = [f"k{kind}" for kind, count in enumerate(counts) for _ in range(count)]
    keys = looping(stories(len(kinds), kind=kinds.__getitem__), shuffle=True, most_in_a_row={"kind": most})
    if max(counts) > most * (sum(counts) - max(counts) + 1):
        assert "too many to keep apart" in problems(**keys)[0]
        return
    order = [kinds[int(at.item[1:])] for at in shown(design(**keys), seed=seed)]
    assert sorted(order) == sorted(kinds)
    assert max(len(list(run)) for _, run in groupby(order)) <= most


def test_repetitions_strata_fixed_places_and_two_limits_hold_together():
    items = stories(14, kind=lambda n: "abc"[n % 3] if n < 12 else "catch")
    rules = {"sample": 2, "per": "kind", "times": 2, "fixed": {"s12": 1, "s13": -3}, "shuffle": True}
    own = design(**looping(items, **rules, most_in_a_row={"kind": 1, "item": 1}))
    orders = set()
    for seat in range(30):
        person = shown(own, seat, seed=seat)
        kinds = [items[int(at.item[1:])]["kind"] for at in person]
        assert (person[0].item, person[-3].item) == ("s12", "s13")
        assert Counter(kinds) == {"a": 4, "b": 4, "c": 4, "catch": 2}
        assert len(list(groupby(kinds))) == 14
        assert Counter(at.repetition for at in person) == {1: 8, 2: 6}
        assert [at.position for at in person] == list(range(1, 15))
        orders.add(tuple(kinds))
    assert len(orders) > 20


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"sample": 7}, "only 6 items"),
        ({"rotate": True}, "no `within` factors"),
        ({"for_each": "story"}, "Did you mean `stories`"),
        ({"where": {"kind": "c"}}, "no kind `c`"),
        ({"fixed": {"s1": 6, "s2": -1}}, "not different places"),
        ({"most_in_a_row": {"kind": 1}}, "without `shuffle`"),
        ({"shuffle": True, "sample": 3, "most_in_a_row": {"kind": 1}}, "add `per: kind`"),
        ({"shuffle": True, "fixed": {"s0": 1, "s2": 2}, "most_in_a_row": {"kind": 1}}, "No order was found"),
        ({"times": 400}, "The limit is 2,000"),
    ],
)
def test_rules_that_cannot_be_followed_are_named(rules, said):
    assert said in " ".join(problems(**looping(stories(6, kind=lambda n: "ab"[n % 2]), **rules)))


@pytest.mark.parametrize(("rules", "people"), [({"sample": 4}, 3), ({"sample": 4, "rotate": True}, 12)])
def test_a_target_that_leaves_items_uneven_is_told_the_multiple_that_would_not(rules, people):
    def uneven(target):
        more = {"target": target} | ({"within": TWO_BY_TWO} if "rotate" in rules else {})
        return design(**looping(stories(6), more=more, **rules)).uneven_items

    assert f"a multiple of {people} people" in uneven(people + 1)
    assert uneven(2 * people) == ""
