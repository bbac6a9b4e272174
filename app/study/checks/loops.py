"""Checks of the groups that repeat: over items, or in blocks."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from causelab.spec import Problem, unknown
from causelab.study.design import Design
from causelab.study.items import arranging
from causelab.study.items.dealing import ItemRules
from causelab.study.items.lists import ItemList
from causelab.study.items.source import ITEM
from causelab.study.levels import levels_of
from causelab.study.occasion import BLOCK, Occasion
from causelab.study.order import Group, Place, groups
from causelab.study.plan import MOST_STEPS
from causelab.study.route import Route

MOST_SHOWINGS = 200_000
"""Of one group: items times repetitions, blocks, rounds and conditions."""
ITEMS_TRIED, MOST_TURNS_TRIED = 5000, 100


def problems(design: Design) -> Iterator[Problem]:
    study = design.study
    for name, own in design.items.lists.items():
        yield from (problem.under("items", name) for problem in own.problems())
        if not any(group.for_each == name for group in design.items.loops):
            yield Problem(
                ("items", name),
                "This list is never shown.",
                f"Add a group with `for_each: {name}` to `order`.",
            )
    for name in {*design.factors, *study.words} & {BLOCK} if design.items.blocks else ():
        yield Problem(
            ("order",),
            f"A group with `times` numbers its blocks as `{name}`.",
            "Rename your own factor or word.",
        )
    if study.items and ITEM in design.factors:
        yield Problem(
            ("items",), f"The tables name the items in a column `{ITEM}`.", "Rename your factor of that name."
        )
    for group, place in groups(study.order):
        yield from (problem.under("order", *place.path) for problem in _of_group(design, group, place))


def _of_group(design: Design, group: Group, place: Place) -> Iterator[Problem]:
    if group.is_blocked and place.in_blocks:
        yield Problem(("times",), "This group is already in blocks.", "Remove `times`.")
    if not group.for_each:
        for key in group.model_dump(include=set(ItemRules.model_fields), exclude_defaults=True):
            yield Problem(
                (key,), "This is about items.", "Add `for_each` with the name of a list, or remove it."
            )
    elif group.for_each not in design.items.lists:
        yield from unknown([group.for_each], design.items.lists, "list", ("for_each",))
    elif place.loop:
        yield Problem(
            ("for_each",), "This group is already shown for each item.", "Put it after the other, not inside."
        )
    else:
        yield from (
            list(_naming(design, group, design.items.of(group)))
            or list(_sizes(design, group, place))
            or _limits(design, group, place)
        )


def _naming(design: Design, group: Group, items: ItemList) -> Iterator[Problem]:
    kind = "column, alike in every condition, called"
    yield from unknown([group.per] if group.per else [], items.traits, kind, ("per",))
    yield from unknown(
        group.most_in_a_row, [*items.traits, *design.study.within], "column or factor", ("most_in_a_row",)
    )
    yield from unknown(group.where, items.traits, kind, ("where",))
    for column in group.where.keys() & items.traits.keys():
        yield from unknown(
            levels_of(group.where[column]), dict.fromkeys(items.traits[column]), column, ("where", column)
        )
    yield from unknown(group.fixed, items.rows, "item", ("fixed",))
    for key, needed, is_given in (
        ("per", "sample` or `rotate", group.sample or group.rotate),
        ("most_in_a_row", "shuffle", group.shuffle),
    ):
        if getattr(group, key) and not is_given:
            yield Problem((key,), f"This does nothing without `{needed}`.", "Add that, or remove it.")
    if group.rotate and not design.study.within:
        yield Problem(
            ("rotate",),
            "There are no `within` factors to rotate the items through.",
            "Add one, or remove it.",
        )
    for key in ("rotate", "fixed") if group.repeat else ():
        if getattr(group, key):
            yield Problem(
                (key,), "With `repeat`, every item is shown in every round.", "Remove one of the two."
            )


def _sizes(design: Design, group: Group, place: Place) -> Iterator[Problem]:
    strata, rounds = design.items.strata(group), len(design.rounds)
    if not strata and not group.fixed:
        yield Problem(("where",), "No item has all of these values.", "Ask for fewer.")
    for value, own in strata.items():
        if (group.sample or 0) > len(own):
            which = f" with the {group.per} `{value}`" if group.per else ""
            yield Problem(("sample",), f"There are only {len(own):,} items{which}.", "Lower it.")
    dealt = sum(group.sample or len(own) for own in strata.values())
    if group.rotate and dealt < rounds:
        message = f"A person would get {dealt} items for {rounds} rounds, and so miss some conditions."
        yield Problem(("rotate",), message, "Give them more items, or vary a factor between participants.")
    size = dealt * group.times * (rounds if group.repeat else 1) + len(group.fixed)
    if size > MOST_STEPS:
        yield Problem(
            ("for_each",),
            f"A person would get {size:,} items.",
            f"The limit is {MOST_STEPS:,}. Use `sample`.",
        )
    blocks = (
        design.items.blocks if place.in_blocks or any(g.is_blocked for g, p in groups(group.steps)) else 1
    )
    if (
        sum(map(len, strata.values())) * group.times * blocks * rounds * len(design.conditions)
        > MOST_SHOWINGS
    ):
        fix = f"Keep items times repetitions, blocks, rounds and conditions under {MOST_SHOWINGS:,}."
        yield Problem(("for_each",), "These are too many items for so many conditions.", fix)
    places = Counter(given if given > 0 else size + 1 + given for given in group.fixed.values())
    if any(count > 1 or not 1 <= at <= size for at, count in places.items()):
        yield Problem(
            ("fixed",), f"These are not different places among {size:,}.", "Count from 1, or back from -1."
        )


def _limits(design: Design, group: Group, place: Place) -> Iterator[Problem]:
    """Whether the unluckiest hand can be kept apart by each limit, and then whether real ones can by all."""
    if not group.most_in_a_row:
        return
    items, strata = design.items.of(group), design.items.strata(group).values()
    copies = group.times * (len(design.rounds) if group.repeat else 1)
    size = copies * sum(group.sample or len(own) for own in strata) + len(group.fixed)
    for column in group.most_in_a_row.keys() & items.traits.keys():
        alike = Counter(items.trait(item, column) for item in group.fixed)
        for own in strata:
            for value, count in Counter(items.trait(item, column) for item in own).items():
                alike[value] += copies * min(count, group.sample or count)
        ((value, count),) = alike.most_common(1)
        if count > group.most_in_a_row[column] * (size - count + 1):
            fix = f"Raise the limit{f', or add `per: {column}`' if group.sample and not group.per else ''}."
            message = f"Of a person's {size} items, {count} can be `{value}`: too many to keep apart."
            yield Problem(("most_in_a_row", column), message, fix)
            return
    for turn in range(min(MOST_TURNS_TRIED, 3 + ITEMS_TRIED // size)):
        route = Route(design, design.cells[turn % len(design.cells)].levels, turn, Random(turn))
        if not arranging.keeps(
            route.passes(group, Occasion(0 if place.repeated else None)), route.limits(group)
        ):
            yield Problem(
                ("most_in_a_row",),
                "No order was found that keeps these limits.",
                "Raise one, or fix fewer places.",
            )
            return
