"""The options by which `predict` and `score` are given a family's inputs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from causelab.cli.options import refuse_unused
from causelab.errors import UserError
from causelab.modelling.request import FAMILIES, Request, number, option, series, setting

FAMILY = click.Choice(list(FAMILIES), case_sensitive=False)
FILE = click.Path(dir_okay=False, path_type=Path)

_READING = ("where", "missing", "sheet", "encoding", "decimal")
_NUMBERS = {
    "w_c": "race: the target cause's strength.",
    "w_a": "race: the alternative's strength.",
    "b_c": "race: the target's base rate (default 1).",
    "b_a": "race: the alternative's base rate (default 1).",
    "onset_gap": "race: the alternative's onset minus the target's (default 0).",
    "shape_c": "race: shape of the target's gamma latency.",
    "scale_c": "race: scale of the target's gamma latency.",
    "shape_a": "race: shape of the alternative's gamma latency.",
    "scale_a": "race: scale of the alternative's gamma latency.",
    "latency_c": "race: the target's fixed latency.",
    "latency_a": "race: the alternative's fixed latency.",
    "alpha": "race, contingency: probability of preemption (default 1).",
    "effect_time": "causes: when the effect came, on the clock of the onsets.",
    "treated_with": "contingency: treated cases with the effect.",
    "treated_without": "contingency: treated cases without it.",
    "control_with": "contingency: control cases with the effect.",
    "control_without": "contingency: control cases without it.",
    "prior_link": "contingency: prior probability of the link (default 0.5).",
    "group_size": "rates: cases in each group.",
}
_PER_CAUSE = {
    "w": "causes: each cause's strength, the target first.",
    "gamma_shape": "causes: the shape of each latency.",
    "gamma_scale": "causes: the scale of each latency.",
    "b": "causes: each base rate (default 1).",
    "onset": "causes: each onset (default 0).",
}


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals or not name.strip():
        raise ValueError(f"{text!r} needs an equals sign between two parts.")
    return name.strip(), value


def _input(name: str, kind: Callable[[str], object], metavar: str, text: str, **more: Any) -> click.Option:
    return click.Option([option(name)], type=kind, metavar=metavar, help=text, **more)


def add_to(command: click.Command) -> click.Command:
    """Add the options, whose values the command passes on to `request`."""
    command.params += [
        _input("column", _pair, "INPUT=COLUMN", "The file's name for an input. Repeatable.", multiple=True),
        _input("where", _pair, "COLUMN=VALUE", "Use only such rows. Repeatable.", multiple=True),
        _input("missing", str, "CODE", "A code for no value, such as -99. Repeatable.", multiple=True),
        _input("sheet", str, "NAME", "The workbook's sheet, if several could be meant."),
        _input("encoding", str, "NAME", "A text file's encoding.", default="utf-8", show_default=True),
        click.Option(
            ["--decimal"], type=click.Choice([".", ","]), help="The decimal mark, if it is unclear."
        ),
        *(_input(name, number, "X", text) for name, text in _NUMBERS.items()),
        *(_input(name, series, "X,X,...", text) for name, text in _PER_CAUSE.items()),
        _input("treated", series, "N,N,...", "rates: new effects per period in the treated group."),
        _input("control", series, "N,N,...", "rates: new effects per period in the control group."),
        _input("weights", setting, "W", "rates: linear (default), flat, reversed, or a number per period."),
        _input("prior_c", number, "A B", "contingency: Beta prior on the cause's strength.", nargs=2),
        _input("prior_a", number, "A B", "contingency: Beta prior on the background's strength.", nargs=2),
    ]
    return command


def request(family: str, file: Path | None, options: dict[str, Any]) -> Request:
    """What the options of `add_to` ask for."""
    values = {name: value for name, value in options.items() if value is not None}
    columns: dict[str, str] = {}
    for name, column in values.pop("column"):
        if columns.setdefault(name.lower().replace("-", "_"), column) != column:
            raise UserError(f"--column names two columns for {name}. Keep one.")
    if file is None:
        refuse_unused("without a file", *_READING, "column")
    reading = {name: values.pop(name, None) for name in _READING}
    return Request(family, file, values, columns, **reading)
