"""A random order that keeps fixed places, and limits on how many alike may follow each other."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
TRIES = 200


class Limit(NamedTuple, Generic[T]):
    kind: Callable[[T], Hashable]
    most: int
    """How many of one kind may stand in a row."""


def arranged(
    free: Sequence[T], fixed: Mapping[int, T], limits: Sequence[Limit[T]], rng: Random | None
) -> list[T]:
    """`fixed` counts places from 1, or from -1 at the end. Without `rng`, the rest keep their order.

    If no order is found that keeps the limits, the last try is returned.
    """
    size = len(free) + len(fixed)
    at = _places(fixed, size)
    for _ in range(TRIES):
        # What is most plentiful piles up at the end that is filled last, so either end may be that one.
        backwards = bool(rng and limits and rng.random() < 0.5)
        mirrored = {size - 1 - place: each for place, each in at.items()} if backwards else at
        order = _filled(rng.sample(free, len(free)) if rng else free, mirrored, limits if rng else ())
        if not rng or keeps(order, limits):
            break
    return order[::-1] if backwards else order


def keeps(order: Sequence[T], limits: Sequence[Limit[T]]) -> bool:
    return not any(
        _run(order[max(0, place - limit.most) : place], limit, each) >= limit.most
        for limit in limits
        for place, each in enumerate(order)
    )


def _places(fixed: Mapping[int, T], size: int) -> dict[int, T]:
    """From 0. A place that is taken, or past an end, gives way to the nearest free one."""
    at: dict[int, T] = {}
    for given, each in fixed.items():
        wanted = given - 1 if given > 0 else size + given
        at[min(set(range(size)) - at.keys(), key=lambda place: abs(place - wanted))] = each
    return at


def _run(before: Sequence[T], limit: Limit[T], new: T) -> int:
    """How many at the end of `before` are of the same kind as `new`."""
    kind = limit.kind(new)
    return next((n for n, each in enumerate(reversed(before)) if limit.kind(each) != kind), len(before))


def _filled(free: Sequence[T], at: Mapping[int, T], limits: Sequence[Limit[T]]) -> list[T]:
    """Each place takes the first that may stand there."""
    waiting, order = list(reversed(free)), list[T]()
    left = [Counter(map(limit.kind, [*free, *at.values()])) for limit in limits]
    for place in range(size := len(free) + len(at)):
        if place in at:
            order.append(at[place])
        else:
            demands = [
                (limit, _urgent(kinds, limit.most, size - place))
                for limit, kinds in zip(limits, left, strict=True)
            ]
            fitting = (n for n in reversed(range(len(waiting))) if _fits(order, waiting[n], demands, at))
            order.append(waiting.pop(next(fitting, -1)))
        for limit, kinds in zip(limits, left, strict=True):
            kinds[limit.kind(order[-1])] -= 1
    return order


def _urgent(kinds: Counter[Hashable], most: int, places: int) -> list[Hashable]:
    """The kind, if any, that must come now, since too few others are left to keep it apart."""
    return [kind for kind, count in kinds.most_common(1) if count > most * (places - count)]


def _fits(
    order: list[T], new: T, demands: Sequence[tuple[Limit[T], list[Hashable]]], at: Mapping[int, T]
) -> bool:
    following = [at[len(order) + 1]] if len(order) + 1 in at else []
    return all(
        (not urgent or limit.kind(new) in urgent)
        and _run(order[-limit.most :], limit, new) + _run(following, limit, new) < limit.most
        for limit, urgent in demands
    )
