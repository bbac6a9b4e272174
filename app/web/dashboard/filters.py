"""How templates write times, numbers and messages."""

import math
import re
from datetime import UTC, datetime

from markupsafe import Markup, escape

from causelab.store.run_search import USUAL_COUNT
from causelab.store.runs import Run
from causelab.study.conditions import inner_levels
from causelab.study.design import Design
from causelab.study.occasion import BLOCK, Occasion

NOTHING = "–"


def moment(seconds: float | None) -> str:
    """In UTC. The page's script turns it into the reader's time."""
    if seconds is None:
        return NOTHING
    at = datetime.fromtimestamp(seconds, UTC)
    element = Markup('<time datetime="{}">{} UTC</time>')
    return element.format(at.isoformat(timespec="seconds"), at.strftime("%Y-%m-%d %H:%M"))


def duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def shown(value: object) -> str:
    """A table's value, rounded for reading."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return NOTHING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 or value.is_integer() else f"{value:.3g}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def in_words(name: str) -> str:
    return name.replace("_", " ")


def with_code(message: str) -> Markup:
    """A message, with what it puts in backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(message))))


def raised(run: Run) -> list[str]:
    """The flags that say something happened in a run."""
    return [flag for flag, count in run.flags.items() if count > USUAL_COUNT.get(flag, 0)]


def in_round(at: Occasion, design: Design) -> str:
    """An occasion's round, block and item."""
    levels = inner_levels(design, at, by_item=True)
    return ", ".join(
        f"{name} {level}" if name == BLOCK and at.block else level for name, level in levels.items()
    )


FILTERS = {
    each.__name__: each for each in (moment, duration, shown, counted, in_words, with_code, raised, in_round)
}
