"""A study's `order`: a list of step names and groups, which may hold further groups.

Only this module looks at the entries. Others call `walk` for the steps, each with its place, or `fold` for a
value that keeps the nesting.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Annotated, NamedTuple, Protocol, TypeVar

from pydantic import Field

from causelab.spec import Json, Name, Path
from causelab.study.branching import If
from causelab.study.items.dealing import ItemRules
from causelab.study.levels import When
from causelab.study.occasion import Occasion

T = TypeVar("T")


class Group(ItemRules):
    """Steps that are shown together."""

    steps: Annotated[list["Name | Group"], Field(min_length=1, max_length=200)]
    """Names of steps, or further groups."""
    when: dict[Name, list[str] | str] = {}
    """Show them only at these levels, as in `{latency: slow}`."""
    if_: If = Field({}, alias="if")
    """Show them only after these answers, as in `{noticed: "yes"}` or `{age: {at_least: 18}}`."""
    shuffle: bool = False
    """Show them in random order. With `for_each`, it is the items that are shuffled."""
    repeat: bool = False
    """Show them once per round: for each combination of the `within` factors."""
    times: Annotated[int, Field(ge=1, le=500)] = 1
    """Show them this often, each time as a `block`. With `for_each`, show each item this often."""
    practice: bool = False
    """Keep their answers and trials out of every table but `events`, and out of the report and the bonus."""

    @property
    def shuffles_steps(self) -> bool:
        return self.shuffle and not self.for_each

    @property
    def is_blocked(self) -> bool:
        return self.times > 1 and not self.for_each


Order = Sequence[str | Group]


class Route(Protocol):
    """One way through an order: a person's, or that of all who could be in a condition."""

    @property
    def rng(self) -> Random | None:
        """Shuffles the groups that ask for it. Without one, they stay as written."""

    def passes(self, group: Group, at: Occasion) -> Sequence[Occasion]:
        """Each time that the group's steps are shown."""


class Place(NamedTuple):
    """Where an entry stands."""

    path: Path = ()
    """From `order` to the entry, in the study file."""
    groups: tuple[Group, ...] = ()
    """The groups around it, outermost first."""
    at: Occasion = Occasion()
    """On a route: the round, block and item."""

    @property
    def conditions(self) -> list[When]:
        """Each `when` that must be met to get here."""
        return [group.when for group in self.groups if group.when]

    @property
    def branches(self) -> list[If]:
        """The same for each `if`."""
        return [group.if_ for group in self.groups if group.if_]

    @property
    def repeated(self) -> bool:
        return any(group.repeat or group.rotate for group in self.groups)

    @property
    def shuffled(self) -> bool:
        return any(group.shuffles_steps for group in self.groups)

    @property
    def practice(self) -> bool:
        return any(group.practice for group in self.groups)

    @property
    def in_blocks(self) -> bool:
        return any(group.is_blocked for group in self.groups)

    @property
    def loop(self) -> Group | None:
        """The group around it that goes through items."""
        return next((group for group in self.groups if group.for_each), None)

    def within(self, group: Group) -> "Place":
        return self._replace(path=(*self.path, "steps"), groups=(*self.groups, group))

    def is_surely_before(self, other: "Place") -> bool:
        """Whether nobody can meet the two in the other order."""
        for depth, (own, theirs) in enumerate(zip(self.path[::2], other.path[::2], strict=False)):
            if own != theirs:
                return int(own) < int(theirs) and not (depth and self.groups[depth - 1].shuffles_steps)
        return False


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
    if route and route.rng and at.groups and at.groups[-1].shuffles_steps:
        numbered = route.rng.sample(numbered, len(numbered))
    for number, entry in numbered:
        place = at._replace(path=(*at.path, number))
        yield entry, place
        if isinstance(entry, Group):
            inside = place.within(entry)
            for occasion in route.passes(entry, place.at) if route else [place.at]:
                yield from _entries(entry.steps, route, inside._replace(at=occasion))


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
    if isinstance(last, Group) and not (last.shuffle or last.repeat or last.for_each or last.times > 1):
        last = last.model_copy(update={"steps": up_to_last(last.steps, is_wanted)})
    return [*earlier, last]
