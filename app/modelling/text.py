"""An input's value from the text that people type, and an input's description for them."""

import math
import re
from typing import Any

import numpy as np

from causelab.analysis.models.inputs import Input, Series, Setting


def parse(one: Input, text: str) -> Any:
    """A number, several numbers or a word, as the input takes. Other text raises `ValueError`."""
    if isinstance(one, Setting) and one.words and (one.size == 0 or text.strip()[:1].isalpha()):
        return text.strip().casefold()
    return numbers(text) if one.numbered else number(text)


def number(text: str) -> float:
    try:
        if math.isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a number such as 0.5.")


def numbers(text: str) -> tuple[float, ...]:
    """With commas or spaces between them."""
    if re.search(r"\d,\d", text) and re.search(r"\d\s+[-+.\d]", text):
        raise ValueError(f"{text!r} has both commas and spaces between digits. Write decimals as in 0.5.")
    return tuple(map(number, text.replace(",", " ").split() or [text]))


def takes(one: Input) -> str:
    """The values that an input takes, such as "a whole number (0 or more)"."""
    kind = one.takes if isinstance(one, Setting) else f"a {'whole ' * one.range.whole}number"
    if isinstance(one, Series):
        kind += f" for each of the {one.of}"
    return f"{kind} ({one.range.bounds})" if one.range.bounds else kind


def default(one: Input) -> str:
    """`required`, `optional`, or the default as it would be typed."""
    if one.required or one.default is None:
        return "required" if one.required else "optional"
    typed = one.default if isinstance(one.default, str) else " ".join(f"{x:g}" for x in np.ravel(one.default))
    return f"default {typed}"


def describe(one: Input) -> str:
    """All that is declared of an input, for a line of help."""
    return f"{one.meaning} Takes {takes(one)}; {default(one)}."
