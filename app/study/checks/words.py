"""Checks of the texts: every placeholder has a value, and every label is given."""

from collections.abc import Iterator

from causelab.spec import Path, Problem, suggest
from causelab.study import markup
from causelab.study.design import PLACEHOLDERS, Design
from causelab.study.interface import default_texts
from causelab.study.items.source import split_heading
from causelab.study.occasion import BLOCK
from causelab.study.plan import QUOTE
from causelab.study.schema import Study

BEFORE_A_CELL = {"public_title", "consent", "texts"}
SHOWN = {*BEFORE_A_CELL, "debriefing", "steps", "words", "factors", "within", "counterbalance"}
OF_ITEM, OF_ANSWER = "item.", QUOTE
BONUS = "bonus"


def strings_in(value: object, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from strings_in(inner, (*path, key))


def shown_columns(study: Study) -> set[str]:
    """The items' columns that some step takes."""
    names = (name for step in study.steps for _, name in placeholders_of(study, step, OF_ITEM))
    return {name.removesuffix("?") for name in names}


def shown_texts(study: Study) -> Iterator[tuple[Path, str]]:
    """Every string that can reach a participant, with its place in the file."""
    yield from strings_in(study.model_dump(include=SHOWN))
    used = shown_columns(study) if study.item_tables else set()
    for name, table in study.item_tables.items():
        for heading, cells in table.texts.items():
            if split_heading(heading)[0] in used:
                yield from ((("items", name, row, heading), text) for row, text in enumerate(cells))


def placeholders_of(study: Study, step: str, start: str) -> Iterator[tuple[Path, str]]:
    """Those of a step, and of the pages that it shows again, that begin so. Each comes without that start."""
    for name in (step, *study.steps[step].borrows):
        for path, text in strings_in(
            study.steps[name].model_dump() if name in study.steps else "", ("steps", name)
        ):
            yield from (
                (path, each.removeprefix(start))
                for each in markup.placeholders_in(text)
                if each.startswith(start)
            )


def problems(design: Design) -> Iterator[Problem]:
    study, paradigm, defaults = design.study, design.paradigm, default_texts()
    for name, meaning in paradigm.words.items():
        if name not in study.words:
            yield Problem(("words", name), f"`{name}` is missing. {meaning}", "Add it under `words`.")
    for name in sorted(
        study.words.keys() & {*PLACEHOLDERS, *paradigm.placeholders, *[BONUS] * bool(study.bonus)}
    ):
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
    anywhere = {*common, "round", *by_level, *paradigm.placeholders, *[BLOCK] * bool(design.items.blocks)}
    for path, text in texts:
        allowed = common if path[0] in BEFORE_A_CELL else anywhere
        if path[0] == "texts":
            allowed = allowed.union(markup.placeholders_in(defaults.get(str(path[1]), "")))
        elif path[0] == "debriefing" and study.bonus:
            allowed = allowed | {BONUS}
        for name in markup.placeholders_in(text):
            quote = f"{{{name}}}"
            if name.startswith((OF_ITEM, OF_ANSWER)):
                if path[0] != "steps":
                    yield Problem(
                        path,
                        f"`{quote}` has a value only in a step's own texts.",
                        "Move it there.",
                        quote=quote,
                    )
            elif name in anywhere - allowed:
                message = f"`{quote}` differs between cells, and this text cannot."
                yield Problem(path, message, "Remove it.", quote=quote)
            elif name not in allowed:
                fix = f"{suggest(name, sorted(allowed))} For a brace itself, write two."
                yield Problem(path, f"The placeholder `{quote}` is unknown.", fix, quote=quote)
