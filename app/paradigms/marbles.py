"""A marble goes through a gate or misses it, while another marble or a wall stays still.

After Stephan, Willemsen and Gerstenberg (2017). Clips and predictions come from the same physics.
"""

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from causelab.analysis.models import omission
from causelab.analysis.models.marble_physics import HEIGHT, WALLS, Box, Film, Stage, film
from causelab.paradigms.base import FOR_MODELS, Paradigm, Trial
from causelab.spec import Json, Problem, Reported, Spec

LEAD_IN_MS = 1000
WALL_AT_GATE: Box = (20, 200, 40, 400)
WALL_IN_CORNER: Box = (20, 380, 40, 580)
Noise = Annotated[float, Field(ge=0, le=2)]


class Shot(Spec):
    """How the resting marble is shot in a primer clip."""

    delay_ms: Annotated[int, Field(ge=0, le=4000)]
    """How long after the other marble it starts."""
    direction: Annotated[float, Field(ge=0, le=360)]
    """In degrees: 90 is up and 180 is left."""
    speed: Annotated[float, Field(ge=50, le=1000)]
    """In pixels a second, on a stage of 800 by 600."""

    def filmed(self, stage: Stage) -> Film:
        x, y = omission.velocity(self.direction, self.speed).tolist()
        return film(stage, self.delay_ms / 1000, (x, y))


class Columns(Reported):
    went_through: bool
    """Whether the rolling marble went through the gate."""
    hit_ms: float | None
    """When the other marble hit it, from the start of its roll. Empty if nothing did."""
    shot_delay_ms: int | None
    """When the other marble was shot. Empty in the test clip."""
    shot_direction: float | None
    """The shot's direction in degrees: 90 is up and 180 is left."""
    shot_speed: float | None
    """The shot's speed in pixels a second."""


class Marbles(Paradigm):
    """Participants watched a marble go through a gate or miss it, while something else stayed still."""

    outcome: Literal["through", "missed"]
    """What the rolling marble does in the test clip."""
    idle: Literal["marble", "wall"] = "marble"
    """What stays still: a second marble, or a wall that can slide in front of the gate."""
    expectation: Literal["none", "statistical", "social"] = "none"
    """Why the second marble is expected to change the outcome: primer clips, or its player's aim."""
    primers: Annotated[list[Shot], Field(max_length=20)] = []
    """For a statistical expectation: shots that hit the rolling marble and give the other outcome."""
    noise: Annotated[Noise, FOR_MODELS] = 0.1
    """For `simulation`: the SD of the factor on an expected shot's velocity. Unused with no expectation."""
    noise_2021: Annotated[Noise, FOR_MODELS] = 0.4
    """The same for `simulation_2021`, which always uses it."""

    words: ClassVar = {
        "runner": "The letter on the rolling marble. May be empty.",
        "striker": "The letter on the resting marble.",
        "runner_player": "Who plays the rolling marble, for a social expectation.",
        "striker_player": "Who plays the resting marble.",
        "gate": "The gate's name.",
        "wall": "The sliding wall's name.",
        "layout": "Describes the stage before a clip, for those who cannot see it.",
        "rolls": "Says how the marble starts to roll.",
        "hits": "Says that the other marble hits it.",
        "stays": "Says that the other marble, or the wall, stayed still.",
        "goes_through": "Says that the marble went through the gate.",
        "misses": "Says that it missed.",
    }
    placeholders: ClassVar = {"primers": "The number of primer clips."}
    art: ClassVar = ("runner", "striker", "runner_player", "striker_player")
    phases: ClassVar = {
        "primers": "For a statistical expectation: the primer clips, in random order.",
        "test": "The clip in which the second marble, or the wall, stays still.",
    }
    rests_on: ClassVar = {"primers": 0.75, "test": 1}
    scenes: ClassVar = {
        "overview": "The stage before a clip, with the players or the wall's other place.",
        "result": "The outcome of the test clip, with the marble's path.",
    }
    models: ClassVar = omission.MODELS
    Columns: ClassVar = Columns

    @property
    def _stage(self) -> Stage:
        if self.idle == "wall":
            return _walled(self._wall_places[0])
        return omission.ON_COURSE if self.outcome == "through" else omission.OFF_COURSE

    @property
    def _wall_places(self) -> tuple[Box, Box]:
        """Where the sliding wall is, and where it could have gone."""
        return (WALL_IN_CORNER, WALL_AT_GATE) if self.outcome == "through" else (WALL_AT_GATE, WALL_IN_CORNER)

    @property
    def _primers(self) -> list[Shot]:
        return self.primers if self.expectation == "statistical" else []

    def problems(self) -> Iterator[Problem]:
        if self.idle == "wall" and self.expectation != "none":
            yield Problem(("expectation",), "Expectations are about a second marble.", "Set it to `none`.")
            return
        if self.expectation == "statistical" and not self.primers:
            yield Problem(("primers",), "A statistical expectation needs primer clips.", "List some shots.")
        for place, shot in enumerate(self._primers):
            clip, fix = shot.filmed(self._stage), "Change its direction, speed or delay."
            if clip.hit_at is None or clip.hit_at >= clip.outcome_at:
                yield Problem(("primers", place), "This shot does not hit the rolling marble in time.", fix)
            elif clip.through == film(self._stage).through:
                yield Problem(
                    ("primers", place), f"After this shot the outcome is still `{self.outcome}`.", fix
                )

    def placeholder_values(self, words: Mapping[str, str]) -> dict[str, str]:
        return {"primers": str(len(self._primers))}

    def trials(self, phase: str, rng: Random) -> list[Trial]:
        if phase == "test":
            return [self._trial(None)]
        return [self._trial(shot) for shot in rng.sample(self._primers, len(self._primers))]

    def _trial(self, shot: Shot | None) -> Trial:
        clip = shot.filmed(self._stage) if shot else film(self._stage)
        show = self._shown(clip) | {"start_ms": LEAD_IN_MS}
        row = {"went_through": clip.through, "hit_ms": show["hit_ms"]}
        row |= {f"shot_{name}": shot and getattr(shot, name) for name in Shot.model_fields}
        return Trial(
            show, row, seconds=LEAD_IN_MS / 1000 + clip.frames[-1][0] + 1, planned_ms=show["outcome_ms"]
        )

    def _shown(self, clip: Film) -> Json:
        """In the screen's coordinates, with y downward. A frame is a time, then each marble's x and y."""
        frames = [(1000 * time, x, HEIGHT - y, x2, HEIGHT - y2) for time, x, y, x2, y2 in clip.frames]
        walled = self.idle == "wall"
        return {
            "walls": [_rectangle(wall) for wall in WALLS],
            "barrier": _rectangle(self._wall_places[0]) if walled else None,
            "frames": [[round(value, 1) for value in frame[: 3 if walled else 5]] for frame in frames],
            "hit_ms": None if clip.hit_at is None else round(1000 * clip.hit_at, 1),
            "outcome_ms": round(1000 * clip.outcome_at, 1),
            "through": clip.through,
        }

    def scene(self, name: str, shown: Sequence[Json]) -> Json:
        scene = {"view": name, **self._shown(film(self._stage))}
        if name == "overview":
            other = _rectangle(self._wall_places[1]) if self.idle == "wall" else None
            return scene | {"players": self.expectation == "social", "other_place": other}
        return scene

    def predictions(self) -> dict[str, float]:
        if self.idle == "wall":
            # The wall has one other place, so there is one counterfactual.
            actual, imagined = (film(_walled(place)).through for place in self._wall_places)
            return dict.fromkeys(self.models, float(actual != imagined))
        noise = None if self.expectation == "none" else self.noise
        return omission.predict(self._stage, noise, self.noise_2021)

    def methods(self) -> str:
        happened = "went through" if self.outcome == "through" else "missed"
        aim = "stop it from going" if self.outcome == "through" else "help it"
        before = {
            "none": "",
            "statistical": f" Before that, {len(self.primers)} clips showed a hit with the other outcome.",
            "social": f" The second marble's player was said to want to {aim} through.",
        }
        idle = "a sliding wall" if self.idle == "wall" else "a second marble"
        return f"The marble {happened} the gate while {idle} stayed still.{before[self.expectation]}"


def _walled(place: Box) -> Stage:
    return omission.ON_COURSE._replace(striker=None, barrier=place)


def _rectangle(box: Box) -> Json:
    left, bottom, right, top = box
    return {"x": left, "y": HEIGHT - top, "width": right - left, "height": top - bottom}


PARADIGM = Marbles
