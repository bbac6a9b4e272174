"""The built-in study that a file's published results come from.

A copy of a built-in study keeps that study's `published` block when its design changes.
"""

from collections.abc import Iterator
from typing import NamedTuple

from causelab.study import catalog
from causelab.study.design import Design
from causelab.study.loading import extended, load
from causelab.study.published import Published


class Original(NamedTuple):
    """Published results, and the design whose participants gave them."""

    design: Design
    results: Published


def original_of(design: Design) -> Original | None:
    """Built-in results are known by their numbers or their source. Others belong to `design` itself."""
    block = design.study.published
    if not block or not block.means:
        return None
    cited = None
    for name, theirs in _built_in(design.study.name, block.source):
        if _numbers(block) <= _numbers(theirs):
            return Original(load(catalog.source(name)), theirs)
        if theirs.source == block.source:
            cited = cited or name
    return Original(load(catalog.source(cited)) if cited else design, block)


def questions_published(built_in: str) -> set[str]:
    """The questions for which a built-in study's own file gives means."""
    return set((catalog.data(built_in).get("published") or {}).get("means") or ())


def _built_in(study: str, source: str) -> Iterator[tuple[str, Published]]:
    """The built-in studies with published means. Reading one takes a while, so likely ones come first."""
    reference = " ".join(source.split())

    def unlikely(name: str) -> tuple[bool, bool]:
        return name != study, reference not in " ".join(catalog.source(name).split())

    for name in sorted(catalog.names(), key=unlikely):
        if questions_published(name):
            yield name, Published.model_validate(extended(catalog.data(name))["published"])


def _numbers(block: Published) -> set[tuple[float, float | None]]:
    return {pair for means in block.means.values() for pair in means.values()}
