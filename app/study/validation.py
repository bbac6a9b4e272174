"""Pydantic's errors, reworded as problems with a place and a fix."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from difflib import get_close_matches
from functools import reduce
from operator import getitem
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from causelab.spec import Json, Path, Problem, Spec, suggest

S = TypeVar("S", bound=Spec)
FOUNDATIONS = {
    "type",
    "task",
    "factors",
    "within",
    "counterbalance",
    "words",
    "when",
    "orientation",
    "paradigm",
    "items",
    "for_each",
    "clip",
}
AFTER_A_COMMA = (
    "Remove it. If it follows a comma, write a decimal as 0.5, or put quotes around the whole text."
)
PATTERNS = {
    "^[a-z][": "Use lower-case letters, digits and underscores, starting with a letter.",
    "^[a-z0-9]": "Use lower-case letters, digits and hyphens.",
    "^[a-z]{2": "Use a language code such as `de` or `en-GB`.",
    "^[^@": "Write an email address.",
    "^[^,": "Leave out commas: they join levels in a condition's name.",
    "^https": "Write an address that starts with https://.",
    "^\\{": 'Write a number, or a placeholder in quotes such as "{item.seconds}".',
    "^[A-Za-z": "Use letters, digits, hyphens and underscores, without spaces or folders.",
}


def validate(
    model: type[S], data: Json, *, use_defaults: bool = False, spellings: Mapping[Path, str] = {}
) -> tuple[S | None, list[Problem]]:
    """Validate `data`, and go on past faults so that later ones show too.

    A misspelt key is reported, then read as meant. With `use_defaults`, a wrong value is reported,
    then left out. A number where text belongs becomes that text, as `spellings` has it.
    """
    data = deepcopy(data)
    problems: dict[Path, Problem] = {}
    while True:
        try:
            return model.model_validate(data), list(problems.values())
        except ValidationError as failure:
            errors = _relevant(failure.errors(), data)
        if texts := [(path, error["input"]) for path, error in errors if _is_text(error)]:
            for path, value in texts:
                parent_of(data, path)[path[-1]] = spellings.get(path, str(value))
            continue
        if unknown := [path for path, error in errors if error["type"] == "extra_forbidden"]:
            problems |= {path: _mend_key(data, path) for path in unknown}
            continue
        # An error at or above a reported place only follows from what was left out.
        known = {path[:length] for path in problems for length in range(len(path) + 1)}
        fresh = {path: _reword(path, error) for path, error in errors if path not in known}
        problems |= fresh
        optional = [
            path for path in fresh if path and _has_default(path[-1]) and path[-1] in parent_of(data, path)
        ]
        if not (use_defaults and optional):
            return None, list(problems.values())
        for path in optional:
            del parent_of(data, path)[path[-1]]


def _is_text(error: ErrorDetails) -> bool:
    return error["type"] == "string_type" and isinstance(error["input"], int | float)


def parent_of(data: Any, path: Path) -> Any:
    return reduce(getitem, path[:-1], data)


def _has_default(key: str | int) -> bool:
    """Whether some part of the schema can do without this key, and nothing else rests on it."""
    fields = (_keys(spec).get(str(key)) for spec in _specs(Spec))
    return key not in FOUNDATIONS and any(field and not field.is_required() for field in fields)


def _relevant(errors: list[ErrorDetails], data: Json) -> list[tuple[Path, ErrorDetails]]:
    """One error per place. Of a union's alternatives, only the error that lies deepest is kept."""
    placed: dict[Path, ErrorDetails] = {}
    for error in sorted(errors, key=lambda error: error["type"].endswith("_type")):
        placed.setdefault(_path(error, data), error)
    above = {path[:length] for path in placed for length in range(len(path))}
    return [(path, error) for path, error in placed.items() if path not in above]


def _path(error: ErrorDetails, data: Any) -> Path:
    """The error's location without the names that pydantic gives to a union's alternatives."""
    path: list[str | int] = []
    tagged = False
    part: Any
    for part in error["loc"]:
        if not tagged and isinstance(data, dict) and data.get("type") == part and part != error["loc"][-1]:
            tagged = True
        elif (isinstance(data, dict) and part in data) or (
            isinstance(data, list) and isinstance(part, int) and part < len(data)
        ):
            path.append(part)
            data, tagged = data[part], False
    return (*path, error["loc"][-1]) if error["type"] == "missing" else tuple(path)


def _mend_key(data: Any, path: Path) -> Problem:
    data, key = parent_of(data, path), str(path[-1])
    value = data.pop(key)
    # The keys that are right tell which part of the schema this is.
    overlap = {spec: len(_keys(spec).keys() & data.keys()) for spec in _specs(Spec)}
    likely = [spec for spec, shared in overlap.items() if shared == max(overlap.values())]
    known = {name for spec in likely for name in _keys(spec)} - {*data, key}
    if close := get_close_matches(key.lower(), known, n=1, cutoff=0.7):
        if key not in {name for spec in overlap for name in _keys(spec)}:
            data[close[0]] = value
        return Problem(path, f"`{key}` is not a key here.", f"Did you mean `{close[0]}`?")
    fix = AFTER_A_COMMA if value is None else "Remove it, or check how far it is indented."
    return Problem(path, f"`{key}` is not a key here.", fix)


def _keys(spec: type[Spec]) -> dict[str, FieldInfo]:
    return {field.alias or name: field for name, field in spec.model_fields.items()}


def _specs(base: type[Spec]) -> Iterator[type[Spec]]:
    for spec in base.__subclasses__():
        yield spec
        yield from _specs(spec)


def _reword(path: Path, error: ErrorDetails) -> Problem:
    context, given = error.get("ctx", {}), error["input"]
    match error["type"]:
        case "missing":
            return Problem(path, f"`{path[-1]}` is missing.", "Add it.")
        case "union_tag_not_found":
            return Problem(path, "`type` is missing.", "Add it, to say what kind of thing this is.")
        case "union_tag_invalid":
            kinds = context["expected_tags"].replace("'", "").split(", ")
            fix = suggest(context["tag"], kinds)
            return Problem((*path, "type"), f"There is no type `{context['tag']}`.", fix)
        case "literal_error":
            options = context["expected"].replace("'", "").replace(" or ", ", ").split(", ")
            if given in options:
                return Problem(path, "This should be a number.", "Remove its quotes.")
            return Problem(path, f"`{str(given)[:40]}` is not possible here.", suggest(str(given), options))
        case "string_pattern_mismatch":
            fix = next(fix for start, fix in PATTERNS.items() if context["pattern"].startswith(start))
            return Problem(path, f"`{str(given)[:40]}` cannot be used here.", fix)
        case "string_type" if given is None:
            return Problem(
                path, "This is empty.", "Write a text after the colon. The texts `null` and `~` need quotes."
            )
        case "string_type":
            return Problem(path, "This should be text.", "Put it in quotes, above all if it starts with `{`.")
        case "float_parsing":
            return Problem(
                path, f"`{str(given)[:40]}` is not a number.", "Write one such as 0.5, with no unit."
            )
        case "int_parsing":
            return Problem(path, f"`{str(given)[:40]}` is not a whole number.", "Write only its digits.")
        case "too_short" if "actual_length" in context:
            return Problem(
                path,
                f"This has {context['actual_length']} of at least {context['min_length']} entries.",
                "Add more.",
            )
        case "dict_type" | "model_type" | "model_attributes_type":
            return Problem(path, "This should hold `key: value` lines.", "Indent them under it.")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "This should")
    shown = (
        f"It is `{str(given)[:40]}` now; change it." if isinstance(given, str | int | float) else "Change it."
    )
    return Problem(path, f"{message}.", shown)
