"""How a plan's keys are stored: as a JSON list with one on each line, since a save needs only one or two."""

from collections.abc import Sequence
from typing import Any

import orjson

from causelab.spec import Json

_BETWEEN = ",\n"


def encoded(keys: Sequence[Json]) -> str:
    return f"[{_BETWEEN.join(orjson.dumps(key).decode() for key in keys)}]"


def lazily(text: str) -> Sequence[Json]:
    """Each key is decoded when it is asked for, unless the list has a single line."""
    return _Lines(text[1:-1].split(_BETWEEN)) if "\n" in text else orjson.loads(text)


class _Lines(Sequence[Json]):
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, place: int | slice) -> Any:
        return _Lines(self._lines[place]) if isinstance(place, slice) else orjson.loads(self._lines[place])
