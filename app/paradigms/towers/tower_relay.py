"""Pigeons pass lookout posts, whose logs show a mechanism active or broken (Stephan 2019, section 7.2.1)."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import mechanisms
from causelab.paradigms.base import Trial
from causelab.paradigms.towers import columns
from causelab.paradigms.towers.cause import GammaCause
from causelab.paradigms.towers.columns import Role
from causelab.paradigms.towers.families import plain
from causelab.paradigms.towers.kingdom import SHORTEST_MS
from causelab.paradigms.towers.two_towers import IDLE, OPPOSITE, Side, TwoTowers
from causelab.spec import Json, Problem

RouteName = Literal["short", "long"]
POSTS = ("post_a", "post_b")


class Route(GammaCause):
    """A way to the palace, past one post. Its `strength` counts only the pigeons that pass that post."""

    pigeons: Annotated[int, Field(ge=1, le=200)]
    """How many of a tower's pigeons take it."""


class Columns(columns.Columns):
    route: RouteName | None
    """The route whose post the pigeon passes. Empty if it is lost before either."""


class TowerRelay(TwoTowers):
    """Two like towers send pigeons to a palace, each past one of two posts that show the route taken."""

    short: Route
    """One route, the same for both towers."""
    long: Route
    """The other. Pigeons that take neither are lost before they reach a post."""
    upper_route: RouteName = "short"
    """The route past each tower's upper post."""
    post_ms: Annotated[float, Field(ge=SHORTEST_MS, le=60_000)] = 300
    """How long after leaving a pigeon passes its post, on either route."""
    log_of: Role = "other"
    """The tower whose posts' logs may be read in the test case."""
    log: Literal["unread", "short", "long", "neither"] = "unread"
    """What they show: the route that the pigeon took, or that it passed `neither` post."""

    words: ClassVar = {
        **TwoTowers.words,
        "post_a": "The name of each tower's upper post.",
        "post_b": "The name of its lower post.",
        "seen": "Marks a post that a pigeon has passed.",
        "quiet": "Marks a post that none has passed.",
        "unknown": "Marks a post whose log is not read.",
    }
    placeholders: ClassVar = {
        **TwoTowers.placeholders,
        "log_tower": "The name of the tower whose posts' logs may be read.",
        "short_post": "The name of the short route's post.",
        "long_post": "The name of the long route's post.",
    }
    art: ClassVar = (*TwoTowers.art, "post")
    models: ClassVar = mechanisms.MODELS
    Columns: ClassVar = Columns

    @property
    def named(self) -> dict[str, Route]:
        return {"short": self.short, "long": self.long}

    def sample_size(self, name: str) -> int:
        return self.named[name].pigeons

    @property
    def _strays(self) -> int:
        return self.pigeons - self.short.pigeons - self.long.pigeons

    @property
    def _log_side(self) -> Side:
        return self.target_tower if self.log_of == "target" else OPPOSITE[self.target_tower]

    def _post(self, route: str) -> str:
        return POSTS[route != self.upper_route]

    def problems(self) -> Iterator[Problem]:
        if own := list(super().problems()):
            yield from own
            return
        if self._strays < 0:
            routed = self.pigeons - self._strays
            yield Problem(
                ("pigeons",), f"The two routes take {routed} pigeons.", f"Raise it to {routed} or more."
            )
        elif self.log == "neither" and not self._strays:
            yield Problem(("log",), "Every pigeon that was watched passed a post.", "Raise `pigeons`.")
        flights = [time for route in self.named.values() for time in self.flights(route, route.pigeons)]
        if self.post_ms + SHORTEST_MS > min(flights):
            message = f"A pigeon would land after {min(flights):.0f} ms, before it is seen at its post."
            yield Problem(("post_ms",), message, "Lower it, or lengthen the flights.")
        if self._strays > 0 and max(flights) >= self.lost_ms:
            message = f"The longest flight takes {max(flights):.0f} ms, by when a pigeon counts as lost."
            yield Problem(("lost_ms",), message, "Raise it, or shorten the flights.")

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        posts = {f"{route}_post": words[self._post(route)] for route in self.named}
        return super().placeholder_values(words) | posts | {"log_tower": words[self._log_side]}

    def block(self, side: Side, rng: Random) -> list[Trial]:
        sends, row = {**IDLE, side: self.send_ms}, self.row("flight", side)
        trials = [self.flight_trial(sends, None, row | {"route": None})] * self._strays
        for name, route in self.named.items():
            passing = sends | {f"{side}_{self._post(name)}": self.send_ms + self.post_ms}
            flights: list[float | None] = [*self.flights(route, route.pigeons)]
            flights += [None] * (route.pigeons - len(flights))
            trials += [self.flight_trial(passing, flight, row | {"route": name}) for flight in flights]
        return rng.sample(trials, len(trials))

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        if name != "test":
            return super().scene(name, shown)
        marks = {f"{side}_{post}": "unknown" for side in OPPOSITE for post in POSTS}
        if self.log != "unread":
            for route in self.named:
                marks[f"{self._log_side}_{self._post(route)}"] = "lit" if route == self.log else "quiet"
        return {"view": name, "marks": marks}

    def predictions(self) -> dict[str, float]:
        routes = [(r.pigeons, r.strength, r.shape, r.scale_ms) for r in self.named.values()]
        unseen = mechanisms.Paths(*zip(*routes, (self._strays, 0, 1, 1), strict=True))
        seen = unseen._replace(possible=[self.log in (path, "unread") for path in (*self.named, "neither")])
        return plain(mechanisms.predict(*((seen, unseen) if self.log_of == "target" else (unseen, seen))))

    def methods(self) -> str:
        routes = (f"on the {name} route, {self.describe(r, r.pigeons)}" for name, r in self.named.items())
        found = {"unread": "were not read", "neither": "showed no pigeon"}
        return (
            f"Of each tower's {self.pigeons} pigeons, {self._strays} reached no post; {'; '.join(routes)}. "
            f"The {self.log_of} tower's logs {found.get(self.log, f'showed the {self.log} route')}."
        )


PARADIGM = TowerRelay
