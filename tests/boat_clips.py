"""Draws the clips of the template `clip-verbs`. Run it with `make clips`."""

import cmath
from typing import NamedTuple

from PIL import Image, ImageDraw

from causelab.study import catalog
from tests.support.clips import RATE, encoded

WIDTH, HEIGHT, FINER = 640, 360, 3
SECONDS, FAN_STARTS, FAN_BLOWS = 3.6, 1.4, 1.8
BUOY = 500 + 180j


class Scene(NamedTuple):
    """Points and velocities are complex numbers, in pixels and seconds."""

    start: complex
    motor: complex
    end: complex
    fan: complex

    @property
    def wind(self):
        return (self.end - self.start - self.motor * (FAN_STARTS + FAN_BLOWS)) / FAN_BLOWS

    def boat(self, time):
        time = min(time, FAN_STARTS + FAN_BLOWS)
        return self.start + self.motor * time + self.wind * max(0, time - FAN_STARTS) ** 2 / FAN_BLOWS


SCENES = {
    "turned": Scene(130 + 150j, 104 - 22j, BUOY - 38 - 6j, 400 + 22j),
    "hurried": Scene(150 + 180j, 45, BUOY - 40, 24 + 180j),
    "diverted": Scene(130 + 180j, 104, 463 + 285j, 400 + 22j),
}


def frame(scene, time, hull):
    image = Image.new("RGB", (WIDTH * FINER, HEIGHT * FINER), "#cfdcb4")
    pen = ImageDraw.Draw(image)

    def placed(origin, heading, points):
        spots = (origin + point * heading / abs(heading) for point in points)
        return [(spot.real * FINER, spot.imag * FINER) for spot in spots]

    def disc(centre, radius, colour):
        pen.circle(placed(centre, 1, [0])[0], radius * FINER, colour)

    pen.rounded_rectangle(placed(0, 1, [48 + 44j, WIDTH - 30 + (HEIGHT - 26) * 1j]), 50 * FINER, "#a9d3e8")
    blowing = FAN_STARTS <= time < FAN_STARTS + FAN_BLOWS
    for lane in range(-3, 4) if blowing else ():
        for gust in range(4):
            along = 28 + (time * 260 + gust * 70 + lane * 37) % 280
            if along < 28 + (time - FAN_STARTS) * 700:
                across = lane * (6 + along / 9) * 1j
                pen.line(
                    placed(scene.fan, scene.wind, [along + across, along + 22 + across * 1.06]),
                    "#fff",
                    2 * FINER,
                )
    disc(scene.fan, 20, "#55626d")
    disc(scene.fan, 17, "#f7f5f0")
    spin = 14 * (min(max(time, FAN_STARTS), FAN_STARTS + FAN_BLOWS))
    for blade in range(3):
        turn = cmath.exp(1j * (spin + blade * cmath.tau / 3))
        pen.polygon(placed(scene.fan, turn, [0, 13 - 7j, 16, 13 + 5j]), "#55626d")
    for radius, colour in ((15, "#c8402a"), (9, "#fff"), (4, "#c8402a")):
        disc(BUOY, radius, colour)
    boat = scene.boat(time)
    for side in (1j, -1j) if time < FAN_STARTS + FAN_BLOWS else ():
        pen.line(placed(boat, scene.motor, [-24 + 5 * side, -46 + 11 * side]), "#e8f4fa", 3 * FINER)
    pen.polygon(
        placed(boat, scene.motor, [26, 16 + 8j, 4 + 12j, -22 + 10j, -22 - 10j, 4 - 12j, 16 - 8j]), hull
    )
    pen.polygon(placed(boat, scene.motor, [8 + 5j, -12 + 6j, -12 - 6j, 8 - 5j]), "#fff")
    return image.reduce(FINER)


if __name__ == "__main__":
    for name, scene in SCENES.items():
        for number, hull in ((1, "#17557f"), (2, "#7a4a8c")):
            frames = (frame(scene, place / RATE, hull) for place in range(round(SECONDS * RATE)))
            turned = (each.rotate(180 * (number - 1)) for each in frames)
            (catalog.FOLDER / "files" / f"boat-{name}-{number}.mp4").write_bytes(encoded(turned, crf="24"))
