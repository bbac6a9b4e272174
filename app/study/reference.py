"""The study file's reference page, written from its JSON Schema. `make docs` saves it."""

import json
from collections.abc import Iterator, Mapping, Sequence

from causelab.paradigms import paradigms
from causelab.paradigms.base import Paradigm
from causelab.spec import Json
from causelab.study.design import PLACEHOLDERS
from causelab.study.interface import default_texts
from causelab.study.json_schema import EXTENDS, definitions

INTRODUCTION = """# Study file reference

Every key of a study file. [Write a study](study-file.md) explains how they work together.
This page is generated from the JSON Schema by `make docs`.
"""
KINDS = {"string": "text", "integer": "whole number", "number": "number", "boolean": "true or false"}


def reference() -> str:
    parts = definitions()
    parts["Study"]["properties"] = {"extends": EXTENDS, **parts["Study"]["properties"]}
    written: set[str] = set()
    blocks = [INTRODUCTION, *_sections("Study", parts, written, level=2)]
    blocks += [
        "## Placeholders\n",
        markdown_table(("Placeholder", "Meaning"), _meanings(PLACEHOLDERS, "`{{{}}}`")),
    ]
    for name, paradigm in paradigms().items():
        blocks += [f"## Paradigm `{name}`\n", *_sections(paradigm.__name__, parts, written, level=3)]
        blocks += _vocabulary(paradigm)
    blocks += [
        "## Interface texts\n",
        markdown_table(("Key under `texts`", "English"), _meanings(default_texts())),
    ]
    return "\n".join(blocks)


def _sections(name: str, parts: Mapping[str, Json], written: set[str], level: int) -> Iterator[str]:
    """A part's table, then those of the parts that it refers to."""
    if name in written:
        return
    written.add(name)
    schema = parts[name]
    rows = [
        (
            f"`{key}`",
            _kind(field),
            _default(field, key in schema.get("required", ())),
            field.get("description", ""),
        )
        for key, field in schema.get("properties", {}).items()
    ]
    yield f"{'#' * level} {name}\n\n{schema.get('description', '')}\n"
    yield markdown_table(("Key", "Value", "Default", "Meaning"), rows)
    for inner in _references(schema):
        yield from _sections(inner, parts, written, level=3)


def _references(schema: object) -> Iterator[str]:
    if isinstance(schema, dict) and "$ref" in schema:
        yield schema["$ref"].rpartition("/")[2]
    elif isinstance(schema, dict | list):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            yield from _references(inner)


def _kind(schema: Json) -> str:
    if "$ref" in schema:
        name = next(_references(schema))
        return f"[{name}](#{name.lower()})"
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(dict.fromkeys(_kind(option) for option in options if option.get("type") != "null"))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return ", ".join(f"`{value}`" for value in values)
    if schema.get("type") == "array":
        return f"list of {_kind(schema.get('items') or schema['prefixItems'][0])}"
    if schema.get("type") == "object":
        inner = next(iter(schema.get("patternProperties", {}).values()), schema.get("additionalProperties"))
        return f"name: ({_kind(inner)})" if isinstance(inner, dict) else "parameters"
    low, high = schema.get("minimum", schema.get("exclusiveMinimum")), schema.get("maximum")
    bounds = f", {low:,g} to {high:,.0f}" if low is not None and high is not None and high < 1e9 else ""
    return KINDS.get(schema.get("type", ""), "anything") + bounds


def _default(schema: Json, required: bool) -> str:
    if required:
        return "required"
    return (
        ""
        if schema.get("default") in (None, "", [], {})
        else f"`{json.dumps(schema['default'])}`".replace('"', "")
    )


def _vocabulary(paradigm: type[Paradigm]) -> Iterator[str]:
    listed = {
        "Phase": _meanings(paradigm.phases),
        "Scene": _meanings(paradigm.scenes),
        "Variable": _meanings(paradigm.variables),
        "Required under `words`": _meanings(paradigm.words),
        "Placeholder": _meanings(paradigm.placeholders, "`{{{}}}`"),
        "Model": _meanings(paradigm.models),
    }
    yield from (markdown_table((heading, "Meaning"), rows) for heading, rows in listed.items() if rows)
    if paradigm.art:
        yield f"Keys under `art`: {', '.join(f'`{slot}`' for slot in paradigm.art)}.\n"


def _meanings(meanings: Mapping[str, str], form: str = "`{}`") -> list[tuple[str, str]]:
    return [(form.format(name), meaning) for name, meaning in meanings.items()]


def markdown_table(header: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = [header, ("---",) * len(header), *rows]
    return "".join(
        f"| {' | '.join(' '.join(cell.replace('|', '&#124;').split()) for cell in line)} |\n"
        for line in lines
    )


if __name__ == "__main__":
    print(reference(), end="")
