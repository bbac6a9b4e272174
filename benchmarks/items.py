"""Time a lab's own study as its table and its clips grow together.

    python -m benchmarks.items [-n ITEMS]

Each item has a clip of its own, of about 100 kB, and a person sees 40 of them. The sizes are a quarter of
ITEMS, half, and all. A command is timed once, as a whole process. `ratio` is the largest over the smallest:
at most 4 if time is linear, and up to 16 if it is quadratic.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.interfaces import seconds
from causelab.cli.output import print_table
from tests.support import clips
from tests.support.server import CAUSELAB, process_environment

STUDY = """\
name: many
title: Many clips
public_title: Many clips
consent: Do you agree?
target: 400
lab: {name: A benchmark, contact: lab@example.org, ethics: Simulated people only.}
factors:
  voice: [active, passive]
items:
  clips: clips.csv
steps:
  rate:
    type: questions
    clip: "{item.file}"
    clip_description: Coloured noise.
    questions:
      caused: {type: slider, text: "{item.claim}", low: "No", high: "Yes", models: [mine]}
order:
  - {for_each: clips, sample: 5, per: kind, shuffle: true, most_in_a_row: {kind: 1}, steps: [rate]}
"""
COMMANDS = [
    "check many.yaml",
    "open many.yaml",
    "simulate many -n 400",
    "export many ratings --mode simulated",
    "report many --mode simulated -o report.html",
]


def write_study(folder: Path, items: int) -> float:
    """Returns the megabytes of clips."""
    rng = np.random.default_rng(items)
    rows = ["item,file,kind,claim[active],claim[passive],mine"]
    for n in range(items):
        (folder / f"clip{n}.mp4").write_bytes(clips.video(0.2, seed=n, side=160, crf="12"))
        rows.append(f"c{n},clip{n}.mp4,kind{n % 8},It moved {n}.,{n} was moved.,{rng.random():.2f}")
    (folder / "clips.csv").write_text("\n".join(rows))
    (folder / "many.yaml").write_text(STUDY)
    return sum(clip.stat().st_size for clip in folder.glob("*.mp4")) / 1e6


def timings(items: int) -> Iterator[float]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"{items} items, {write_study(folder, items):.0f} MB of clips")
        environment = process_environment({"CAUSELAB_HOME": str(folder / "home")})
        for command in COMMANDS:
            arguments = [CAUSELAB, *command.split()]
            yield seconds(
                partial(
                    subprocess.run, arguments, cwd=folder, env=environment, check=True, capture_output=True
                )
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("-n", type=int, default=2000, metavar="ITEMS")
    most = parser.parse_args().n
    sizes = [most // 4, most // 2, most]
    measured = zip(COMMANDS, *[list(timings(size)) for size in sizes], strict=True)
    rows = [
        (command, *(round(time, 2) for time in (small, half, full)), round(full / small, 1))
        for command, small, half, full in measured
    ]
    print_table(["command", *(f"{size}_items_s" for size in sizes), "ratio"], rows)


if __name__ == "__main__":
    main()
