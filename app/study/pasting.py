"""What pasted text does to a study file. The parser's own messages would blame something else."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from causelab.spec import Problem

FROM_WORD = str.maketrans(
    {"\v": " ", "\f": " ", "\x1e": "\N{NON-BREAKING HYPHEN}", "\x1f": "\N{SOFT HYPHEN}"}
)
"""A word processor's own line break, page break and hyphens, which YAML refuses."""

IN_QUOTES = 'Put the whole text in "double quotes"'
AS_A_BLOCK = "Write `>-` after the colon, and the text on the next line, indented."
NEAR = 2
"""A slip shows within this many lines of where it is."""
_SPACE = "[\xa0\u2000-\u200a\u202f\u205f\u3000]"
_KEY = r"^ *(?:- )?[\w-]+"


class Slip(NamedTuple):
    pattern: str
    """Matches from where the slip begins. What its group `kept` holds is not part of it."""
    mended: str
    message: str
    fix: str


SLIPS = [
    Slip(
        r"[\x00-\x08\x0e-\x1d\x7f-\x9f\u2028\u2029\ufffe\uffff]",
        "",
        "This line has a control character, {code}, at place {place}. It comes with pasted text.",
        "Delete it, or type the line anew.",
    ),
    Slip(
        r"[\u200b-\u200f\u202a-\u202e\u2060-\u2069\xad\ufeff]",
        "",
        "This line has an invisible character, {code}, at place {place}. It comes with pasted text.",
        "Delete it, or type the line anew.",
    ),
    Slip(
        _SPACE,
        " ",
        "This line has a special space, {code}, at place {place}. It comes with pasted text.",
        "Replace all such with ordinary spaces.",
    ),
    Slip(
        r"^(?P<kept> *)[–—•·▪◦*][ \t]", "- ", "This entry of a list starts with `{first}`.", "Use a hyphen."
    ),
    Slip(rf"(?P<kept>{_KEY})：", ": ", "This colon is a full-width one.", "Type `:` and a space."),
    Slip(r"[−–](?=\.?\d)", "-", "This number has `{first}` for its minus.", "Use a hyphen."),
    Slip(
        rf"(?P<kept>{_KEY}: +)[“„‘«].*",
        "text",
        "Curly quotes do not hold a text together, as straight ones do.",
        f"{IN_QUOTES}.",
    ),
    Slip(
        rf"(?P<kept>{_KEY}: +)(?:[@%`]|!\[|[>|-] +[^\s#]|\[[^\]\n]*\]\().*",
        "text",
        "A text that starts with `{first}` is not read as one.",
        f"{IN_QUOTES}.",
    ),
    Slip(
        rf"(?P<kept>{_KEY}: +)(?:\"[^\"\n]*\"[,.]? *\w|'(?:[^'\n]*$|[^'\n]*'[,.]? *\w)).*",
        "text",
        "A text that starts with a quotation mark has to end with it, and hold no other.",
        AS_A_BLOCK,
    ),
]


def explained(
    source: str, problems: list[Problem], problems_of: Callable[[str], list[Problem]]
) -> list[Problem]:
    """The source's `problems`, with each slip in place of those near it that go when it is mended."""
    causes = []
    for slip in SLIPS:
        if not (suspects := list(_near(slip, source, problems))):
            continue
        pattern = re.compile(slip.pattern, re.MULTILINE)
        mended = pattern.sub(r"\g<kept>" * pattern.groups + slip.mended, source)
        left = problems_of(mended)
        staying = {(each.path, each.line, each.fix) for each in left}
        if gone := [each for each in suspects if (each[0].path, each[0].line, each[0].fix) not in staying]:
            causes.append(min(gone, key=lambda pair: abs((pair[0].line or 0) - (pair[1].line or 0)))[1])
            source, problems = mended, left
    return sorted([*causes, *problems], key=lambda problem: problem.line or 0)


def _near(slip: Slip, source: str, problems: list[Problem]) -> Iterator[tuple[Problem, Problem]]:
    """Each problem, with the slip wherever that occurs near it."""
    lines = source.split("\n")
    for problem in problems:
        for number in range(
            max(1, (problem.line or 1) - NEAR), min(len(lines), (problem.line or 1) + NEAR) + 1
        ):
            if found := re.search(slip.pattern, line := lines[number - 1]):
                place = found.end("kept") if found.groupdict() else found.start()
                message = slip.message.format(
                    first=line[place], code=f"U+{ord(line[place]):04X}", place=place + 1
                )
                yield problem, Problem((), message, slip.fix, number)
