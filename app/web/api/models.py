"""The families of models, and their predictions for one case, as `causelab predict` gives them."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property

from flask import request

from causelab import family_registry
from causelab.analysis.models.checks import Range
from causelab.analysis.models.family import Family
from causelab.analysis.models.inputs import Input, Setting
from causelab.errors import UserError
from causelab.lab.tokens import Token
from causelab.modelling import predictions, text
from causelab.modelling.request import Request, foreign_input
from causelab.spec import Json
from causelab.terms import Terms
from causelab.web.api.endpoint import Endpoint, Parameter, Reply


class _QueryTerms(Terms):
    lacking = "This family needs {}."


_TERMS = _QueryTerms(["family"])


class Case(Reply):
    family: str
    models: dict[str, float | None]
    """Each model's prediction. Null where it is undefined or infinite."""
    notes: list[str]
    """What was assumed."""


class Quantity(Reply):
    description: str
    values: Json
    """What it can be, as a JSON Schema."""


class FamilyFacts(Reply):
    summary: str
    inputs: dict[str, Quantity]
    """By the parameters of `/predictions/{family}`."""
    required: list[str]
    models: dict[str, Quantity]
    sources: list[str]


class Families(Reply):
    families: dict[str, FamilyFacts]
    faults: dict[str, str]
    """Why an installed family cannot be used."""


def predict(_token: Token, family: str) -> Case:
    """Each model's prediction for one case."""
    found = family_registry.find(family)
    inputs = {_TERMS.keyword(name): one for name, one in found.inputs.items()}
    values = {}
    for key, typed in request.args.items():
        if key not in inputs:
            raise foreign_input(_TERMS.option(key), found, _TERMS)
        try:
            values[inputs[key].name] = text.parse(inputs[key], typed)
        except ValueError as error:
            raise UserError(f"{_TERMS.option(key)}: {error}") from None
    notes: list[str] = []
    models = predictions.predict(Request(found, _TERMS, values=values), notes.append).models
    return Case(family=family, models={name: float(one) for name, (one,) in models.items()}, notes=notes)


def families(_token: Token) -> Families:
    """Each family's inputs, models, ranges and sources."""
    usable = {name: _facts(family) for name, family in family_registry.families().items()}
    return Families(families=usable, faults=family_registry.faults())


def _facts(family: Family) -> FamilyFacts:
    inputs = {_TERMS.keyword(name): one for name, one in family.inputs.items()}
    return FamilyFacts(
        summary=family.summary,
        inputs={
            key: Quantity(description=_describe(one), values=_schema(one)) for key, one in inputs.items()
        },
        required=[key for key, one in inputs.items() if one.required],
        models={
            n: Quantity(description=m.meaning, values=_number(m.range)) for n, m in family.models.items()
        },
        sources=list(family.sources),
    )


def _describe(one: Input) -> str:
    return text.describe(one) + " Put commas between numbers." * one.numbered


def _schema(one: Input) -> Json:
    words = one.words if isinstance(one, Setting) else ()
    if isinstance(one, Setting) and one.size == 0:
        return {"enum": list(words)}
    return {"type": "string"} if one.numbered or words else _number(one.range)


def _number(values: Range) -> Json:
    bounds = {"exclusiveMinimum" if values.above else "minimum": values.low, "maximum": values.high}
    kind = "integer" if values.whole else "number"
    return {"type": kind} | {key: bound for key, bound in bounds.items() if math.isfinite(bound)}


class _Parameters(Mapping[str, Parameter]):
    """The inputs of all families. They are gathered on first use, so that no plug-in loads at start-up."""

    @cached_property
    def _all(self) -> dict[str, Parameter]:
        uses: dict[str, dict[str, Quantity]] = {}
        for name, family in family_registry.families().items():
            for key, quantity in _facts(family).inputs.items():
                uses.setdefault(key, {})[name] = quantity
        parameters = {"family": Parameter("The family of models.", {"enum": [*family_registry.families()]})}
        for key, own in uses.items():
            schemas = list({str(quantity.values): quantity.values for quantity in own.values()}.values())
            description = "\n\n".join(f"For {name}: {quantity.description}" for name, quantity in own.items())
            parameters[key] = Parameter(description, schemas[0] if len(schemas) == 1 else {"anyOf": schemas})
        return parameters

    def __getitem__(self, key: str) -> Parameter:
        return self._all[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


ENDPOINTS = [
    Endpoint("families", "/families", families),
    Endpoint("predict", "/predictions/<family>", predict, _Parameters(), check_path=family_registry.find),
]
