"""What belongs to the design in a study's order and items: changing it makes runs incomparable."""

from causelab.spec import Json
from causelab.study.items.of_study import Items
from causelab.study.order import Order, Place, fold, groups, up_to_last, walk
from causelab.study.schema import Study


def outline(study: Study, items: Items) -> list[object]:
    """The items that each group deals, and then the order."""
    measured = _measured(study)
    decks = [list(items.strata(group).values()) for group, _ in groups(measured) if group in items.loops]
    early = {place.path for _, place in walk(measured) if place.branches or place.loop}

    def step(name: str, place: Place) -> object:
        # A step that only some levels get is part of the manipulation, even if it is all text.
        return study.steps[name].outline() or (name if place.conditions or place.path in early else None)

    def group(rules: Json, inner: list[object]) -> object:
        return [rules, kept] if (kept := list(filter(None, inner))) else None

    return [*decks, list(filter(None, fold(study.order, step, group)))]


def _measured(study: Study) -> Order:
    """The order up to its last trial, rating or choice about an item."""
    looped = {name for name, place in walk(study.order) if place.loop}

    def measures(name: str) -> bool:
        chooses = any(each.summary == "counts" for each in study.steps[name].asked.values())
        return bool(study.steps[name].outline()) or (chooses and name in looped)

    return up_to_last(study.order, measures)
