"""A page to read."""

from collections.abc import Iterator
from typing import Literal

from causelab.study.markup import reading_seconds
from causelab.study.stage import Drafting
from causelab.study.steps.base import Illustrated, Planned
from causelab.study.steps.paced import Paced


class _Text(Illustrated):
    def build(self, drafting: Drafting) -> Iterator[Planned]:
        show = self.heading(drafting)
        yield Planned(show, {}, 2 + reading_seconds(show["html"]))


class Page(Paced, _Text):
    """A text, with a picture or a clip if you like, and a Next button."""

    type: Literal["page"]
