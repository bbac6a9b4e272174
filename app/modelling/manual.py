"""The manual's page on the built-in families, written from their declarations. `make docs` saves it."""

from collections.abc import Iterator

from causelab import family_registry
from causelab.analysis.models.family import Family
from causelab.analysis.models.inputs import Input, Series
from causelab.modelling import text
from causelab.study.reference import markdown_table

_INTRODUCTION = """\
# Families of models

<!-- Written by `make docs` from each module's FAMILY. Do not edit. -->

These are the inputs and models of each family that [`predict` and `score`](other-data.md) take. An input
such as `w_c` is a column of that name, the option `--w-c`, a parameter of the [API](data.md) and a keyword of
the [library](library.md). [Models and scoring](models.md) has the equations, and a lab can
[add a family](adding-a-family.md).
"""


def manual() -> str:
    sections = (part for family in family_registry.built_in().values() for part in _section(family))
    return "\n".join([_INTRODUCTION, *sections])


def _section(family: Family) -> Iterator[str]:
    yield f"## `{family.name}`\n\n{family.summary}\n"
    inputs = [
        (_columns(one), one.meaning, text.takes(one), text.default(one)) for one in family.inputs.values()
    ]
    yield markdown_table(("Input", "Meaning", "Takes", "Needed"), inputs)
    models = [(f"`{name}`", m.meaning, m.range.bounds or "unbounded") for name, m in family.models.items()]
    yield markdown_table(("Model", "Meaning", "Range"), models)
    yield f"Sources: {'; '.join(family.sources)}.\n"


def _columns(one: Input) -> str:
    return f"`{one.name}_1` … `{one.name}_k`" if isinstance(one, Series) else f"`{one.name}`"


if __name__ == "__main__":
    print(manual(), end="")
