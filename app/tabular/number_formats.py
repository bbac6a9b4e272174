"""A workbook's number as its cell shows it."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal

_LITERAL = r'"([^"]*)"|\\(.)|\[\$([^\]-]*)(?:-[0-9A-Fa-f]+)?\]|([$£€¥ ])|[_*].'
_SIMPLE = re.compile(
    rf"(?P<before>(?:{_LITERAL})*)(?P<grouped>#,##)?(?P<digits>0+)(?:\.(?P<decimals>0+))?"
    rf"(?P<percent> ?%)?(?P<after>(?:{_LITERAL})*)"
)


class Shown(float):
    """A number, with the text that stands for it."""

    text: str


def shown(number: float, number_format: str) -> Shown | None:
    """None unless the format is one of fixed decimals, perhaps with thousands, a percent sign or a unit."""
    first, *others = number_format.split(";")
    found = _SIMPLE.fullmatch(first)
    if not found or (others and number <= 0):
        return None
    places = len(found["decimals"] or "")
    scaled = Decimal(f"{abs(number):.15g}") * (100 if found["percent"] else 1)
    rounded = scaled.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=1000))
    width = len(found["digits"]) + places + bool(places)
    before, after = (
        re.sub(_LITERAL, lambda part: "".join(part.groups("")), found[side]) for side in ("before", "after")
    )
    digits = f"{rounded:0{width}{',' * bool(found['grouped'])}f}{found['percent'] or ''}"
    cell = Shown(number)
    cell.text = f"{'-' * (number < 0 and bool(rounded))}{before}{digits}{after}".strip()
    return cell
