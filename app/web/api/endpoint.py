"""What every endpoint has: a token, known parameters and a declared reply."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from flask import Response, g, request
from pydantic import BaseModel, ConfigDict
from werkzeug.exceptions import Unauthorized

from causelab.errors import NotFoundError, UserError
from causelab.lab import lifecycle, tokens
from causelab.lab.tokens import Token
from causelab.results.selection import ANY_STATUS, MODES
from causelab.spec import Json, suggest
from causelab.store.runs import STATUSES
from causelab.store.studies import StoredStudy
from causelab.web.context import lab


class Reply(BaseModel):
    """A field's docstring is its entry in the OpenAPI description."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Problem(Reply):
    status: int
    """The HTTP status."""
    error: str
    """What is wrong, and what to do."""


@dataclass(frozen=True)
class Parameter:
    description: str
    schema: Json = field(default_factory=lambda: {"type": "string"})


STUDY = {"name": Parameter("The study's name.")}
DESIGN = {
    "mode": Parameter("Whose runs to use.", {"enum": MODES, "default": "live"}),
    "version": Parameter(
        "Only these versions, which must share a design. By default, all with the current design.",
        {"type": "array", "items": {"type": "integer"}},
    ),
}
STATUS = {
    "status": Parameter(
        "Runs with these statuses, in place of the analysed ones.",
        {"type": "array", "items": {"enum": [*STATUSES, ANY_STATUS]}},
    )
}


@dataclass(frozen=True)
class Endpoint:
    """`view` gets the token and the rule's parameters. Its docstring and return type describe it."""

    name: str
    rule: str
    view: Callable[..., Reply | Response]
    parameters: Mapping[str, Parameter] = field(default_factory=dict)
    """Those of the rule, and those of the query."""
    media_types: Sequence[str] = ()
    """For a view that sends a file."""
    check_path: Callable[..., object] | None = None
    """Gets the rule's parameters, and may raise before the query is checked."""

    def in_query(self, name: str) -> bool:
        return f"<{name}>" not in self.rule

    def serve(self, **path: str) -> Response:
        token = g.token = _token()
        known = list(filter(self.in_query, self.parameters))
        if self.check_path:
            self.check_path(*path.values())
        for name in request.args:
            # A misspelt filter would otherwise give other data without a word.
            if name not in known:
                raise UserError(f"There is no parameter `{name}` here. {suggest(name, known)}")
            if len(request.args.getlist(name)) > 1 and self.parameters[name].schema.get("type") != "array":
                raise UserError(f"Give `{name}` only once.")
        reply = self.view(token, **path)
        if isinstance(reply, Response):
            return reply
        return Response(reply.model_dump_json(), mimetype="application/json")


def _token() -> Token:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthorized(
            "Send the header `Authorization: Bearer TOKEN`. `causelab token create` makes one."
        )
    with lab().db.read() as conn:
        if token := tokens.verify(conn, secret.strip()):
            return token
    raise Unauthorized("This token is unknown, expired or revoked. Make a new one.")


def readable(token: Token, name: str) -> StoredStudy:
    """A study that the token may not read looks like one that does not exist."""
    with lab().db.read() as conn:
        study = lifecycle.find(conn, name)
        if study and token.may_read(conn, study):
            return study
    raise NotFoundError("There is no such study, or this token may not read it.")
