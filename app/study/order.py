"""A study's `order`: a list of step names and groups, which may hold further groups.

Only this module looks at the entries. Others call `walk` for the steps, each with its place, or `fold` for a
value that keeps the nesting.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from causelab.spec import Json, Name, Path, Spec
from causelab.study.levels import When, levels_meet

T = TypeVar("T")


class Group(Spec):
    """Steps that are shown together."""

    steps: Annotated[list["Name | Group"], Field(min_length=1, max_length=200)]
    """Names of steps, or further groups."""
    when: dict[Name, list[str] | str] = {}
    """Show them only at these levels, as in `{latency: slow}`."""
    shuffle: bool = False
    """Show them in random order."""
    repeat: bool = False
    """Show them once per round: for each combination of the `within` factors."""


Order = Sequence[str | Group]


class Route(NamedTuple):
    """What decides one person's way through an order."""

    levels: Mapping[str, str]
    """The levels of their cell."""
    rounds: Mapping[int, Mapping[str, str]]
    """Each round's within-participant levels, by the round's index, in the order in which they come."""
    rng: Random | None = None
    """Shuffles the groups that ask for it. Without one, they stay as written."""

    def meets(self, when: When, round_index: int | None) -> bool:
        within = {} if round_index is None else self.rounds[round_index]
        return not when or levels_meet({**self.levels, **within}, when)


class Place(NamedTuple):
    """Where an entry stands."""

    path: Path = ()
    """From `order` to the entry, in the study file."""
    groups: tuple[Group, ...] = ()
    """The groups around it, outermost first."""
    round: int | None = None
    """The round's index, when a route is inside a repeated group."""

    @property
    def conditions(self) -> list[When]:
        """Each `when` that must be met to get here."""
        return [group.when for group in self.groups if group.when]

    @property
    def repeated(self) -> bool:
        return any(group.repeat for group in self.groups)

    @property
    def shuffled(self) -> bool:
        return any(group.shuffle for group in self.groups)


def walk(order: Order, route: Route | None = None) -> Iterator[tuple[str, Place]]:
    """The steps' names and places: each as written, or as the person on `route` meets them.

    A group is shuffled only when the walk reaches it, so the steps can draw from the same `rng` in between.
    """
    return ((entry, place) for entry, place in _entries(order, route, Place()) if isinstance(entry, str))


def groups(order: Order) -> Iterator[tuple[Group, Place]]:
    """Every group as written, the outer ones first."""
    return ((entry, place) for entry, place in _entries(order, None, Place()) if isinstance(entry, Group))


def _entries(order: Order, route: Route | None, at: Place) -> Iterator[tuple[str | Group, Place]]:
    numbered = list(enumerate(order))
    if route and route.rng and at.groups and at.groups[-1].shuffle:
        numbered = route.rng.sample(numbered, len(numbered))
    for number, entry in numbered:
        place = at._replace(path=(*at.path, number))
        yield entry, place
        if isinstance(entry, Group):
            for inside in _passes(entry, place, route):
                yield from _entries(entry.steps, route, inside)


def _passes(group: Group, place: Place, route: Route | None) -> list[Place]:
    """A place inside the group for each time that its steps are shown. Without a route, that is once."""
    inside = place._replace(path=(*place.path, "steps"), groups=(*place.groups, group))
    if route is None:
        return [inside]
    rounds: list[int | None] = [*route.rounds] if group.repeat else [place.round]
    return [inside._replace(round=index) for index in rounds if route.meets(group.when, index)]


def fold(order: Order, step: Callable[[str, Place], T], group: Callable[[Json, list[T]], T]) -> list[T]:
    """A value for each top-level entry. `group` gets the keys that a group sets, and its entries' values."""
    inner: dict[Path, list[T]] = {}
    # Backwards, a group comes after all that it holds.
    for entry, place in reversed(list(_entries(order, None, Place()))):
        if isinstance(entry, Group):
            rules = entry.model_dump(exclude={"steps"}, exclude_defaults=True)
            value = group(rules, inner[*place.path, "steps"])
        else:
            value = step(entry, place)
        inner.setdefault(place.path[:-1], []).insert(0, value)
    return inner.get((), [])


def up_to_last(order: Order, is_wanted: Callable[[str], bool]) -> Order:
    """The part that someone may meet up to the last wanted step. If no step is wanted, that is all of it."""
    ends = [place.path[0] for name, place in walk(order) if is_wanted(name)]
    if not ends:
        return order
    *earlier, last = order[: int(ends[-1]) + 1]
    if isinstance(last, Group) and not (last.shuffle or last.repeat):
        last = last.model_copy(update={"steps": up_to_last(last.steps, is_wanted)})
    return [*earlier, last]
