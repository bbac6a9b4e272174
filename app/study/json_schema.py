"""The study file's JSON Schema, for editors and for the reference page."""

from typing import Any

from pydantic.json_schema import models_json_schema

from causelab.paradigms import paradigms
from causelab.spec import Json, Spec
from causelab.study.interface import default_texts
from causelab.study.schema import Study

EXTENDS = {
    "type": "string",
    "description": "A built-in study to start from. This file lists only what differs.",
}


def definitions() -> dict[str, Json]:
    """The schema of the study, of each paradigm's task, and of all their parts, by class name."""
    models: list[type[Spec]] = [Study, *paradigms().values()]
    _, schema = models_json_schema([(model, "validation") for model in models])
    found: dict[str, Json] = schema["$defs"]
    return found


def json_schema() -> Json:
    parts = definitions()
    study = parts.pop("Study")
    study["properties"]["texts"]["propertyNames"] = {"enum": list(default_texts())}
    study["properties"]["paradigm"]["enum"] = list(paradigms())
    # Levels supply the rest of a task, so none of its parameters is required in one place.
    tasks = [
        {
            "if": {"properties": {"paradigm": {"const": name}}, "required": ["paradigm"]},
            "then": {"properties": {"task": _partial(parts[paradigm.__name__], parts)}},
        }
        for name, paradigm in paradigms().items()
    ]
    # A file that extends another may leave out anything, or remove it with null.
    top_level = {
        key: {"description": value.get("description", "")} for key, value in study["properties"].items()
    }
    schema: Json = _numbers_are_text(
        {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "causelab study",
            "if": {"required": ["extends"]},
            "then": {"properties": top_level | {"extends": EXTENDS}, "additionalProperties": False},
            "else": study | {"allOf": tasks},
            "$defs": parts,
        }
    )
    return schema


def _partial(schema: Json, parts: dict[str, Json]) -> Json:
    own = {key: value for key, value in schema.items() if key != "$ref"}
    resolved = parts[schema["$ref"].rpartition("/")[2]] | own if "$ref" in schema else own
    if "properties" not in resolved:
        return resolved
    properties = {key: _partial(value, parts) for key, value in resolved["properties"].items()}
    return resolved | {"properties": properties, "required": []}


def _numbers_are_text(schema: Any) -> Any:
    """YAML reads a bare `10` as a number, and causelab takes it wherever it takes free text."""
    if isinstance(schema, list):
        return [_numbers_are_text(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    if schema.get("type") == "string":
        return schema | {"type": ["string", "number"]}
    return {key: _numbers_are_text(value) for key, value in schema.items()}
