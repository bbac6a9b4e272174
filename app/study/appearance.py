"""What participants see up to their last rating, and how that differs between two versions.

No rule can tell a mended typo from a reversed meaning, so this only finds differences. A person judges them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from causelab.spec import Json, Path
from causelab.study import markup
from causelab.study.checks.words import OF_ITEM, placeholders_of
from causelab.study.conditions import choice_outcomes
from causelab.study.design import Design
from causelab.study.interface import texts
from causelab.study.items.source import split_heading
from causelab.study.loading import estimate_minutes
from causelab.study.order import Order, fold, up_to_last, walk
from causelab.study.schema import Study

Levels = tuple[tuple[str, str], ...]
Values = Mapping[Levels, str]
"""What stands at one place: by the levels of a cell and round, or under none if it is always the same."""

LATER_TEXTS = ("code_", "return_link", "mode_", "preview_")
"""Interface texts that start so are not read before a live rating. Nor are the pages that end a visit."""
CONTEXT_WORDS = 5


@dataclass(frozen=True)
class Difference:
    place: str
    levels: str
    """Those that it holds for. Empty if it holds for everyone."""
    before: str
    after: str

    def __str__(self) -> str:
        before, after = (f"“{text}”" if text else "nothing" for text in (self.before, self.after))
        return f"{self.place}{f' ({self.levels})' if self.levels else ''}: {before} became {after}"


def differences(
    old: Design, old_files: Mapping[str, str], new: Design, new_files: Mapping[str, str]
) -> list[Difference]:
    """The files are each one's digest by its name."""
    (before, shown_before), (after, shown_after) = _appearance(old), _appearance(new)
    found = [
        difference
        for place in {**before, **after}
        for difference in _at(place, before.get(place, {(): ""}), after.get(place, {(): ""}))
    ]
    replaced = (
        name for name in sorted(shown_before & shown_after) if old_files.get(name) != new_files.get(name)
    )
    return found + [Difference(f"file {name}", "", "one file", "another") for name in replaced]


def _at(place: Path, before: Values, after: Values) -> Iterator[Difference]:
    if before == after:
        return
    stages = before if () in after else after if () in before else [each for each in after if each in before]
    pairs: dict[tuple[str, str], list[Levels]] = {}
    for levels in stages:
        pairs.setdefault(
            (before.get((), before.get(levels, "")), after.get((), after.get(levels, ""))), []
        ).append(levels)
    alike: dict[tuple[str, str], list[Levels]] = {}
    for (old, new), where in pairs.items():
        # An added or removed key is reported at its own place, and not as a change of order too.
        if old != new and (place[-1] != "(order)" or sorted(old.split(", ")) == sorted(new.split(", "))):
            alike.setdefault(_excerpts(old, new), []).extend(where)
    for excerpts, where in alike.items():
        shared = set.intersection(*map(set, where)) - set.intersection(*map(set, stages))
        named = ", ".join(f"{factor}: {level}" for factor, level in where[0] if (factor, level) in shared)
        yield Difference(".".join(map(str, place)), named, *excerpts)


def _excerpts(old: str, new: str) -> tuple[str, str]:
    """The two without what they share at either end, but for a few words."""
    words = [text.split() for text in (old, new)]
    if words[0] == words[1]:
        before, after = (" ¶ ".join(text.splitlines()) for text in (old, new))
        return before, after
    head = _shared_start(*words)
    tail = _shared_start(*(own[head:][::-1] for own in words))
    start, spare = max(0, head - CONTEXT_WORDS), max(0, tail - CONTEXT_WORDS)
    before, after = (
        " ".join(["…"] * bool(start) + own[start : len(own) - spare] + ["…"] * bool(spare)) for own in words
    )
    return before, after


def _shared_start(*texts: list[str]) -> int:
    return sum(1 for _ in takewhile(lambda words: len(set(words)) == 1, zip(*texts, strict=False)))


@lru_cache(maxsize=32)
def _appearance(design: Design) -> tuple[dict[Path, Values], set[str]]:
    """What stands at each place, and the names of the files that are shown."""
    if design.study.minutes == estimate_minutes(design):
        # An estimated duration changes with every text, even the debriefing, so it is not compared.
        design = Design(design.study.model_copy(update={"minutes": None}))
    study = design.study
    outcomes = {*study.ratings, *choice_outcomes(design)}
    order = up_to_last(study.order, lambda name: not outcomes.isdisjoint(study.steps[name].asked))
    rounds = [None, *range(len(design.rounds))] if study.within else [None]
    every = (design.stage(cell.number, index) for cell in design.cells for index in rounds)
    stages = {tuple(stage.levels.items()): stage for stage in every}

    interface = texts(design)
    pages = {key.removesuffix("_text") for key in interface if key.endswith("_text")}
    first = {
        **{key: markup.fill(getattr(study, key), design.common_words) for key in ("public_title", "consent")},
        "language": study.language,
        "art": study.art,
        "order": _spelled(order),
        "texts": {
            key: text
            for key, text in sorted(interface.items())
            if not key.startswith(LATER_TEXTS) and key.rpartition("_")[0] not in pages
        },
    }
    found: dict[Path, dict[Levels, str]] = {place: {(): text} for place, text in _leaves(first, ())}
    # An item's cell may use them.
    in_cells = {w for _, text in _cells_shown(design, order) for w in markup.placeholders_in(text)}
    found |= {
        ("words", w): {levels: stage.words.get(w, "") for levels, stage in stages.items()}
        for w in sorted(in_cells)
    }
    for name in _with_those_borrowed(study, order):
        unseen = {("steps", name, *path) for path in study.steps[name].unseen}
        for place, text in _leaves(study.steps[name].model_dump(), ("steps", name)):
            if any(place[:length] in unseen for length in range(len(place) + 1)):
                continue
            found[place] = (
                {(): markup.fill(text, {}, keep_unknown=True)}
                if not markup.placeholders_in(text)
                else {
                    levels: markup.fill(text, stage.words, keep_unknown=True)
                    for levels, stage in stages.items()
                }
            )
    found |= {place: {(): text} for place, text in _cells_shown(design, order)}
    for levels, stage in stages.items():
        for place, text in _leaves({"words": stage.scene_words, "task": stage.task.as_shown()}, ()):
            found.setdefault(place, {})[levels] = text
    distinct = {place: set(values.values()) for place, values in found.items()}
    pictures = {name for own in distinct.values() for text in own for name in markup.pictures_in(text)}
    values: dict[Path, Values] = {
        place: {(): min(own)} if len(own) == 1 else found[place] for place, own in distinct.items()
    }
    return values, {*pictures, *study.art.values(), *study.attached}


def _cells_shown(design: Design, order: Order) -> Iterator[tuple[Path, str]]:
    """The items' cells that these steps show, or that decide who gets which item."""
    used = {
        (p.loop.for_each, column.removesuffix("?"))
        for name, p in walk(order)
        if p.loop
        for _, column in placeholders_of(design.study, name, OF_ITEM)
    }
    used |= {
        (g.for_each, column)
        for g in design.items.loops
        for column in (*g.where, *g.most_in_a_row, g.per or "")
    }
    whens = {
        factor
        for name, p in walk(order)
        for when in (*p.conditions, *(q.when for q in design.study.steps[name].shown.values()))
        for factor in when
    }
    for name, own in design.items.lists.items():
        for heading, cells in own.table.texts.items():
            column = split_heading(heading)[0]
            if (name, column) in used or design.items.exported[column] in whens:
                yield from (
                    (("items", name, item, heading), text)
                    for item, text in zip(own.names, cells, strict=True)
                )


def _with_those_borrowed(study: Study, order: Order) -> dict[str, None]:
    names = [name for name, _ in walk(order)]
    return dict.fromkeys([*names, *(other for name in names for other in study.steps[name].borrows)])


def _spelled(order: Order) -> str:
    def group(rules: Json, inner: list[str]) -> str:
        return f"[{', '.join(inner)}]{f' {rules}' if rules else ''}"

    return ", ".join(fold(order, lambda name, _: name, group))


def _leaves(value: object, place: Path) -> Iterator[tuple[Path, str]]:
    if isinstance(value, dict):
        yield (*place, "(order)"), ", ".join(map(str, value))
        for key, inner in value.items():
            yield from _leaves(inner, (*place, key))
    elif isinstance(value, list) and any(isinstance(inner, dict) for inner in value):
        for number, inner in enumerate(value):
            yield from _leaves(inner, (*place, number))
    else:
        yield place, "" if value is None else str(value)
