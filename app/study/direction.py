"""Languages that are written from right to left, and left-to-right text within them."""

import unicodedata

SCRIPTS = {"adlm", "arab", "aran", "hebr", "mand", "nkoo", "rohg", "samr", "syrc", "thaa"}
LANGUAGES = {
    *(
        "ar",
        "acm",
        "aeb",
        "apc",
        "ars",
        "ary",
        "arz",
        "azb",
        "bal",
        "ckb",
        "dv",
        "fa",
        "glk",
        "he",
        "iw",
        "ks",
    ),
    *("lrc", "mzn", "nqo", "pnb", "prs", "ps", "rhg", "sd", "skr", "syr", "ug", "ur", "yi"),
}
START, END = "\N{LEFT-TO-RIGHT ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def is_right_to_left(language: str) -> bool:
    """For a code such as `he` or `pa-Arab`. A script that it names outranks the language's usual one."""
    name, *more = language.lower().split("-")
    script = next((part for part in more[:1] if len(part) == 4 and part.isalpha()), None)
    return script in SCRIPTS if script else name in LANGUAGES


def is_foreign(text: str) -> bool:
    """Whether there is text, and no letter of it runs from right to left."""
    return bool(text.strip()) and not any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)


def isolated(text: str) -> str:
    """Marked so that right-to-left text around it moves none of its signs, as in `-5` or `Thank you!`."""
    return f"{START}{text}{END}" if is_foreign(text) else text
