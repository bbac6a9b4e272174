"""Checks of the texts: every placeholder has a value, and every label is given."""

from collections.abc import Iterator

from causelab.spec import Path, Problem, suggest
from causelab.study import markup
from causelab.study.design import PLACEHOLDERS, Design
from causelab.study.interface import default_texts
from causelab.study.schema import Study

BEFORE_A_CELL = {"public_title", "consent", "texts"}
SHOWN = {*BEFORE_A_CELL, "debriefing", "steps", "words", "factors", "within", "counterbalance"}


def strings_in(value: object, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_in(inner, (*path, key))


def shown_texts(study: Study) -> Iterator[tuple[Path, str]]:
    """Every string that can reach a participant, with its place in the file."""
    return strings_in(study.model_dump(include=SHOWN))


def pictures_used(study: Study) -> dict[str, Path]:
    """The pictures that the study shows, each with a place that names it."""
    used = {name: path for path, text in shown_texts(study) for name in markup.pictures_in(text)}
    return used | {name: ("art", slot) for slot, name in study.art.items()}


def problems(design: Design) -> Iterator[Problem]:
    study, paradigm, defaults = design.study, design.paradigm, default_texts()
    for name, meaning in paradigm.words.items():
        if name not in study.words:
            yield Problem(("words", name), f"`{name}` is missing. {meaning}", "Add it under `words`.")
    for name in sorted(study.words.keys() & {*PLACEHOLDERS, *paradigm.placeholders}):
        yield Problem(("words", name), f"`{{{name}}}` is filled in automatically.", "Rename or remove it.")
    for section, given, known in (("texts", study.texts, defaults), ("art", study.art, paradigm.art)):
        for name in given:
            if name not in known:
                yield Problem((section, name), f"`{name}` is not a key here.", suggest(name, known))

    texts = list(shown_texts(study))
    common = {*PLACEHOLDERS, *study.words} - {"round"}
    by_level = {str(path[4]): path for path, _ in texts if path[3:4] == ("words",) and len(path) == 5}
    used = {*paradigm.words, *(name for _, text in texts for name in markup.placeholders_in(text))}
    for name in sorted(by_level.keys() - used):
        yield Problem(by_level[name], f"No text uses `{{{name}}}`.", suggest(name, sorted(used)))
    anywhere = {*common, "round", *by_level, *paradigm.placeholders}
    for path, text in texts:
        allowed = set(common if path[0] in BEFORE_A_CELL else anywhere)
        if path[0] == "texts":
            allowed.update(markup.placeholders_in(defaults.get(str(path[1]), "")))
        for name in markup.placeholders_in(text):
            quote = f"{{{name}}}"
            if name in anywhere - allowed:
                message = f"`{quote}` differs between cells, and this text cannot."
                yield Problem(path, message, "Remove it.", quote=quote)
            elif name not in allowed:
                fix = f"{suggest(name, sorted(allowed))} For a brace itself, write two."
                yield Problem(path, f"The placeholder `{quote}` is unknown.", fix, quote=quote)
