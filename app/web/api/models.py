"""The models' predictions for one case, as `causelab predict` gives them."""

import re

from flask import request

from causelab.errors import NotFoundError, UserError
from causelab.lab.tokens import Token
from causelab.modelling.request import FAMILIES, SERIES, Request, number, series, setting
from causelab.spec import suggest
from causelab.web.api.endpoint import Endpoint, Parameter, Reply

_LISTS = (*SERIES, "prior_c", "prior_a", "weights")


class Case(Reply):
    family: str
    models: dict[str, float | None]
    """Each model's prediction. Null where it is undefined or infinite."""
    notes: list[str]
    """What was assumed."""


def predict(_token: Token, family: str) -> Case:
    """Each model's prediction for one case."""
    from causelab.modelling import predictions

    if family not in FAMILIES:
        raise NotFoundError(f"There is no family `{family}`. {suggest(family, FAMILIES)}")
    values = {name: _value(name, text) for name, text in request.args.items()}
    if lacking := [name for name in FAMILIES[family].required if name not in values]:
        raise UserError(f"The family {family} needs {', '.join(lacking)}.")
    notes: list[str] = []
    try:
        models = predictions.predict(Request(family, values=values), notes.append).models
    except UserError as error:
        # Its messages name options, such as --w-c for w_c.
        raise UserError(re.sub(r"--([a-z-]+)", lambda m: m[1].replace("-", "_"), str(error))) from error
    return Case(family=family, models={name: float(one) for name, (one,) in models.items()}, notes=notes)


def _value(name: str, text: str) -> object:
    try:
        return (setting if name == "weights" else series if name in _LISTS else number)(text)
    except ValueError:
        wanted = "numbers with commas between" if name in _LISTS else "a number"
        raise UserError(f"`{name}` must be {wanted}.") from None


def _parameter(name: str) -> Parameter:
    users = " and ".join(key for key, family in FAMILIES.items() if name in family.inputs)
    if name in _LISTS:
        return Parameter(f"For {users}: as in `causelab predict`, with commas between numbers.")
    return Parameter(f"For {users}: as in `causelab predict`.", {"type": "number"})


_INPUTS = {name: _parameter(name) for family in FAMILIES.values() for name in family.inputs}
_FAMILY = {"family": Parameter("The family of models.", {"enum": [*FAMILIES]})}
ENDPOINTS = [Endpoint("predict", "/predictions/<family>", predict, _FAMILY | _INPUTS)]
