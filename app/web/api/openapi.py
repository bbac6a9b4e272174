"""The API's description, in OpenAPI 3.1."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import get_type_hints

from pydantic.json_schema import models_json_schema

from causelab.spec import Json
from causelab.web.api.endpoint import Endpoint, Problem

_FAILURE = "400: a bad parameter. 401: no valid token. 403: not for tokens. 404: unknown to this token."
_FILE_HEADERS = {
    "Content-Length": "A download that ends before this many bytes was cut.",
    "Repr-Digest": "The file's SHA-256, as in RFC 9530.",
    "Causelab-Note": "Which runs are left out for their design or mode, if any are.",
}


def describe(endpoints: Sequence[Endpoint], base: str) -> Json:
    replies = {one.name: get_type_hints(one.view)["return"] for one in endpoints if not one.media_types}
    references, schemas = models_json_schema(
        [(model, "serialization") for model in (Problem, *replies.values())],
        ref_template="#/components/schemas/{model}",
    )

    def content(model: type[Problem]) -> Json:
        return {"content": {"application/json": {"schema": references[model, "serialization"]}}}

    def operation(endpoint: Endpoint) -> Json:
        reply = _file(endpoint) if endpoint.media_types else content(replies[endpoint.name])
        return {
            "operationId": endpoint.name,
            "summary": endpoint.view.__doc__,
            "parameters": _parameters(endpoint),
            "responses": {
                "200": {"description": "Success.", **reply},
                "default": {"description": _FAILURE, **content(Problem)},
            },
        }

    return {
        "openapi": "3.1.0",
        "info": {"title": "causelab", "version": version("causelab"), "description": "Read studies' data."},
        "servers": [{"url": base}],
        "security": [{"token": []}],
        "paths": {one.rule.replace("<", "{").replace(">", "}"): {"get": operation(one)} for one in endpoints},
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas["$defs"],
        },
    }


def _parameters(endpoint: Endpoint) -> list[Json]:
    return [
        {
            "name": name,
            "in": "query" if endpoint.in_query(name) else "path",
            "required": not endpoint.in_query(name),
            "description": parameter.description,
            "schema": parameter.schema,
        }
        for name, parameter in endpoint.parameters.items()
    ]


def _file(endpoint: Endpoint) -> Json:
    headers = {
        name: {"description": text, "schema": {"type": "string"}} for name, text in _FILE_HEADERS.items()
    }
    return {"headers": headers, "content": {media_type: {} for media_type in endpoint.media_types}}
