"""Two equal marbles on a walled stage with a gate: elastic, frictionless and exact from contact to contact.

The stage is Gerstenberg and Stephan's (2021). Lengths are in pixels with y upward, and times in seconds.
The *runner* rolls from the start. The *striker* lies still until it is shot.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from causelab.analysis.models.checks import Floats

Flags = NDArray[np.bool_]
Pair = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""

WIDTH, HEIGHT, RADIUS = 800, 600, 30
WALLS: tuple[Box, ...] = ((0, 580, 800, 600), (0, 0, 800, 20), (0, 400, 20, 600), (0, 0, 20, 200))
"""The gate is the gap between the last two. The right side is open."""
GATE_MIDDLE = (10, 300)
TIME_LIMIT = 15
LINGER = 1
"""How long a film goes on after its outcome."""
MOST_LEGS = 200
"""The most events in one world. A marble caught in a gap of its own width would bounce for ever."""


class Stage(NamedTuple):
    """What is there before any shot."""

    start: Pair
    velocity: Pair
    striker: Pair | None = (750, 100)
    barrier: Box | None = None


class Leg(NamedTuple):
    """Straight movement up to the next event, in each world that is still running.

    `start` and `end` have the axes marble (runner, striker), coordinate and world.
    """

    worlds: NDArray[np.intp]
    start: Floats
    end: Floats
    time: Floats
    """When the leg ends."""
    collision: Flags
    bounce: Flags
    """Whether it ends with the runner at a wall."""


class Outcomes(NamedTuple):
    """What became of the runner, per world."""

    hit: Flags
    """Whether the striker ever touched it, even off the stage."""
    through: Flags
    """Whether it ended wholly beyond the gate."""
    nearest: Floats
    """Its least distance from the middle of the gate."""


def outcomes(stage: Stage, delays: Floats, shots: Floats) -> Outcomes:
    """Shoot the striker after each of `delays`, with the velocities in the columns of `shots`."""
    found = Outcomes(np.zeros(delays.size, bool), np.zeros(delays.size, bool), np.full(delays.size, np.inf))
    for leg in legs(stage, delays, shots):
        found.hit[leg.worlds[leg.collision]] = True
        found.through[leg.worlds] = leg.end[0, 0] < -RADIUS
        offset, travel = leg.start[0] - np.reshape(GATE_MIDDLE, (2, 1)), leg.end[0] - leg.start[0]
        closest = offset + travel * np.clip(-_dot(offset, travel) / (_dot(travel, travel) + 1e-12), 0, 1)
        found.nearest[leg.worlds] = np.minimum(found.nearest[leg.worlds], np.sqrt(_dot(closest, closest)))
    return found


class Film(NamedTuple):
    """One world, from the start until the runner is through, or a while after it has missed."""

    frames: tuple[tuple[float, ...], ...]
    """Time, then x and y of the runner and of the striker. Movement between two frames is straight."""
    hit_at: float | None
    outcome_at: float
    """When the runner is through the gate, or else first meets a wall on the left or leaves on the right."""
    through: bool


@lru_cache(maxsize=256)
def film(stage: Stage, delay: float = 0, shot: Pair = (0, 0)) -> Film:
    """The path to show, from the computation that `outcomes` counts.

    >>> film(Stage(start=(750, 300), velocity=(-200, 0))).outcome_at
    3.9
    """
    path = list(legs(stage, np.array([delay]), np.reshape(shot, (2, 1))))
    frames = np.array([[0, *path[0].start.flat], *([leg.time[0], *leg.end.flat] for leg in path)])
    frames = frames[np.diff(frames[:, 0], prepend=-1) > 0]
    times, x = frames[:, 0], frames[:, 1]
    through = bool(x[-1] < -RADIUS)
    endings = [] if through else [leg.time[0] for leg in path if leg.bounce[0] and _at_left_wall(leg)]
    for i in np.flatnonzero((x < -RADIUS) if through else (x > WIDTH + RADIUS))[:1]:
        edge = -RADIUS if through else WIDTH + RADIUS
        endings.append(times[i - 1] + (times[i] - times[i - 1]) * (edge - x[i - 1]) / (x[i] - x[i - 1]))
    outcome_at = round(float(min(endings, default=TIME_LIMIT)), 6)
    end = min(outcome_at + LINGER, TIME_LIMIT)
    shown = [*frames[times < end].tolist(), [float(np.interp(end, times, column)) for column in frames.T]]
    hit_at = next((float(leg.time[0]) for leg in path if leg.collision[0]), None)
    return Film(tuple(map(tuple, shown)), hit_at, outcome_at, through)


def _at_left_wall(leg: Leg) -> bool:
    """Whether the runner ends the leg near the gate's wall, and not at the top or the bottom one."""
    x, y = leg.end[0, :, 0]
    return bool(x < 3 * RADIUS and WALLS[1][3] + RADIUS + 1e-6 < y < WALLS[0][1] - RADIUS - 1e-6)


def legs(stage: Stage, delays: Floats, shots: Floats) -> Iterator[Leg]:
    """Advance all worlds event by event, until time is up."""
    walls = (*WALLS, stage.barrier) if stage.barrier else WALLS
    worlds, time, waiting = np.arange(delays.size), np.zeros(delays.size), delays.astype(float)
    # A stage without a striker gets one far outside, where nothing can reach it.
    place = np.array([stage.start, stage.striker or (0, 1e6)], float)[..., None]
    speed = np.array([stage.velocity, (0, 0)], float)[..., None]
    place, speed = place.repeat(delays.size, -1), speed.repeat(delays.size, -1)
    for _ in range(MOST_LEGS):
        if not worlds.size:
            return
        with np.errstate(divide="ignore", invalid="ignore"):
            to_walls = [[_to_box(place[m], speed[m], wall) for wall in walls] for m in (0, 1)]
            to_other = _to_circle(place[0] - place[1], speed[0] - speed[1], 2 * RADIUS)
        to_wall, to_end = np.min(to_walls, axis=1), TIME_LIMIT - time
        span = np.minimum.reduce([*to_wall, to_other, to_end, waiting - time])

        start, place = place, place + speed * span
        shot, collision = waiting - time == span, to_other == span
        time = time + span
        yield Leg(worlds, start, place, time, collision, to_wall[0] == span)

        for marble, times in enumerate(to_walls):
            for wall, to_this in zip(walls, times, strict=True):
                at = np.flatnonzero(to_this == span)
                centre = place[marble].take(at, -1)
                speed[marble][:, at] -= 2 * _along(speed[marble].take(at, -1), centre - _within(centre, wall))
        at = np.flatnonzero(collision)
        exchange = _along(speed[0][:, at] - speed[1][:, at], place[0][:, at] - place[1][:, at])
        speed[..., at] += np.array([-exchange, exchange])
        speed[1][:, shot] += shots[:, worlds[shot]]
        waiting[shot] = np.inf
        going = np.flatnonzero(span < to_end)
        worlds, time, waiting = worlds[going], time[going], waiting[going]
        place, speed = place.take(going, -1), speed.take(going, -1)


def _dot(a: Floats, b: Floats) -> Floats:
    return np.asarray(a[0] * b[0] + a[1] * b[1])


def _along(vector: Floats, direction: Floats) -> Floats:
    return direction * (_dot(vector, direction) / _dot(direction, direction))


def _within(points: Floats, box: Box) -> Floats:
    """The box's nearest points."""
    return np.array([points[0].clip(box[0], box[2]), points[1].clip(box[1], box[3])])


def _to_circle(offset: Floats, speed: Floats, radius: float) -> Floats:
    """The time until `offset` has shrunk to `radius`; infinite if it never does."""
    closing, gap = -_dot(offset, speed), _dot(offset, offset) - radius**2
    discriminant = closing**2 - _dot(speed, speed) * gap
    time = np.maximum(gap, 0) / (closing + np.sqrt(np.abs(discriminant)))
    return np.where((closing > 1e-6) & (discriminant > 0), time, np.inf)


def _to_box(place: Floats, speed: Floats, box: Box) -> Floats:
    """The time until a marble touches the box, whose outline for its centre has rounded corners."""
    low, high = np.reshape(box, (2, 2, 1))
    first, second = (low - RADIUS - place) / speed, (high + RADIUS - place) / speed
    near, far = np.minimum(first, second), np.maximum(first, second)
    enter = np.maximum(np.maximum(near[0], near[1]), 0)
    at = np.flatnonzero((enter < np.minimum(far[0], far[1])) & (enter < TIME_LIMIT))
    speed = speed.take(at, -1)
    entry = place.take(at, -1) + speed * enter[at]
    # Beside a face the marble touches on entry, and beside a corner a little later or never.
    times = np.full(enter.size, np.inf)
    times[at] = enter[at] + _to_circle(entry - _within(entry, box), speed, RADIUS)
    return times
