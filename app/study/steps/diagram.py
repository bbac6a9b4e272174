"""A causal diagram, laid out from its nodes and arrows."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal

from pydantic import Field

from causelab.spec import Json, Line, Name, Path, Problem, Spec, Wording, suggest
from causelab.study.levels import When
from causelab.study.markup import fill, plain_line
from causelab.study.stage import Drafting, DraftingError, Stage
from causelab.study.steps.base import ParadigmClass, Step
from causelab.study.steps.figure import Figure


class Node(Spec):
    """A variable in a causal diagram."""

    label: Line
    """Its name, as participants read it."""
    art: Name | None = None
    """One of the paradigm's drawings, to stand above the label."""
    above: Name | None = None
    """Put it above this node, as suits a disabler. By default it stands to the right of its causes."""
    junction: Annotated[Wording, Field(max_length=300)] = ""
    """A word between the arrows that meet here, such as `and`."""
    when: dict[Name, list[str] | str] = {}
    """Show it, and its arrows, only at these levels."""


class Arrow(Spec):
    """A causal link. It is shown where both of its nodes are."""

    cause: Name
    """The node that it leaves."""
    effect: Name
    """The node that it points to."""
    sign: Literal["plus", "minus"] = "plus"
    """Whether the cause makes the effect more likely, or less."""
    when: dict[Name, list[str] | str] = {}
    """Show it only at these levels."""


class Diagram(Figure):
    """A causal diagram, with causes to the left of their effects."""

    type: Literal["diagram"]
    nodes: Annotated[dict[Name, Node], Field(max_length=30)] = {}
    """The variables, by name. Those in one column stand in this order."""
    arrows: Annotated[list[Arrow], Field(max_length=60)] = []
    """The links between them."""
    like: Name | None = None
    """Another diagram step, whose nodes and arrows this one shows again."""
    marks: dict[Name, Line] = {}
    """Nodes to highlight, each with a short tag, as in `{gene: Present}`."""

    def conditions(self) -> Iterator[tuple[Path, When]]:
        yield from ((("nodes", name, "when"), node.when) for name, node in self.nodes.items())
        yield from ((("arrows", place, "when"), arrow.when) for place, arrow in enumerate(self.arrows))

    def outline(self) -> object:
        nodes = {name: node.when for name, node in self.nodes.items()}
        return [nodes, self.model_dump(include={"arrows", "like"}), sorted(self.marks), super().outline()]

    def problems(self, paradigm: ParadigmClass, steps: Mapping[str, Step]) -> Iterator[Problem]:
        yield from super().problems(paradigm, steps)
        drawn = {name: step for name, step in steps.items() if isinstance(step, Diagram) and step.nodes}
        if self.like and (self.nodes or self.arrows):
            yield Problem(("like",), "This step has a diagram of its own too.", "Keep one of the two.")
        elif self.like and self.like not in drawn:
            yield Problem(("like",), f"There is no diagram `{self.like}`.", suggest(self.like, drawn))
        elif self.like or self.nodes:
            yield from self._naming_problems(paradigm, drawn[self.like].nodes if self.like else self.nodes)
        else:
            fix = "List them under `nodes`, or name another diagram under `like`."
            yield Problem((), "This diagram has no nodes.", fix)

    def _naming_problems(self, paradigm: ParadigmClass, nodes: Mapping[str, Node]) -> Iterator[Problem]:
        used: list[tuple[Path, str]] = [(("marks", name), name) for name in self.marks]
        for place, arrow in enumerate(self.arrows):
            used += [(("arrows", place, end), getattr(arrow, end)) for end in ("cause", "effect")]
        for name, node in self.nodes.items():
            used += [(("nodes", name, "above"), node.above)] if node.above else []
            if node.art and node.art not in paradigm.art:
                message = f"{paradigm.called} has no drawing `{node.art}`."
                yield Problem(("nodes", name, "art"), message, suggest(node.art, paradigm.art))
        for path, name in used:
            if name not in nodes:
                yield Problem(path, f"There is no node `{name}`.", suggest(name, nodes))

    @property
    def worded(self) -> set[str]:
        return super().worded | {"mark", "junction"}

    @property
    def borrows(self) -> list[str]:
        return [self.like] if self.like else []

    def _drawn(self, stage: Stage, steps: Mapping[str, object]) -> tuple[dict[str, Node], list[Arrow]]:
        other = steps.get(self.like or "")
        source = other if isinstance(other, Diagram) else self
        nodes = {name: node for name, node in source.nodes.items() if stage.meets(node.when)}
        return nodes, [
            a for a in source.arrows if stage.meets(a.when) and {a.cause, a.effect} <= nodes.keys()
        ]

    def methods(self, stage: Stage, steps: Mapping[str, Step]) -> str:
        def read(text: str) -> str:
            return plain_line(fill(text, stage.words, keep_unknown=True))

        nodes, arrows = self._drawn(stage, steps)
        links = [
            read(f"{nodes[a.cause].label} → {nodes[a.effect].label}") + " (preventive)" * (a.sign == "minus")
            for a in arrows
        ]
        linked = {end for arrow in arrows for end in (arrow.cause, arrow.effect)}
        links += (read(node.label) for name, node in nodes.items() if name not in linked)
        joins = (
            f" The arrows into {read(node.label)} were joined by “{word}”."
            for node in nodes.values()
            if (word := read(node.junction))
        )
        return f"A causal diagram showed {'; '.join(links)}.{''.join(joins)}"

    def figure(self, drafting: Drafting) -> Json:
        nodes, arrows = self._drawn(drafting.stage, drafting.steps)
        places, names = lay_out(nodes, arrows), list(nodes)
        # The browser gets places in a list, since a node's name could give the condition away.
        return {
            "nodes": [
                {
                    "label": drafting.line(node.label),
                    "art": node.art,
                    "junction": drafting.line(node.junction),
                    "mark": drafting.line(self.marks.get(name, "")),
                    "column": places[name][0],
                    "row": places[name][1],
                }
                for name, node in nodes.items()
            ],
            "arrows": [
                {"cause": names.index(arrow.cause), "effect": names.index(arrow.effect), "sign": arrow.sign}
                for arrow in arrows
            ],
        }


def lay_out(nodes: Mapping[str, Node], arrows: Sequence[Arrow]) -> dict[str, tuple[int, float]]:
    """Each node's column and row. Rows count downwards, and each column is centred on row 0."""
    if not nodes:
        raise DraftingError(Problem(("nodes",), "No node is shown.", "Check each `when`."))
    causes = {name: [arrow.cause for arrow in arrows if arrow.effect == name] for name in nodes}
    try:
        order = list(TopologicalSorter(causes).static_order())
    except CycleError as error:
        message = f"The arrows form a loop: {' to '.join(error.args[1])}."
        raise DraftingError(Problem(("arrows",), message, "Remove one, or give it a `when`.")) from None

    columns: dict[str, int] = {}
    for name in order:
        if not nodes[name].above:
            columns[name] = max((columns[cause] + 1 for cause in causes[name] if cause in columns), default=0)
    places: dict[str, tuple[int, float]] = {}
    for column in set(columns.values()):
        names = [name for name in nodes if columns.get(name) == column]
        places |= {name: (column, row - (len(names) - 1) / 2) for row, name in enumerate(names)}
    for name, node in nodes.items():
        if node.above:
            below = places.get(node.above)
            if not below or (below[0], below[1] - 1) in places.values():
                message = f"There is no free place above `{node.above}`."
                fix = "Name a node that is shown here and tops its column, or remove `above`."
                raise DraftingError(Problem(("nodes", name, "above"), message, fix))
            places[name] = (below[0], below[1] - 1)
    return places
