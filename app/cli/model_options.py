"""The arguments and options by which `predict` and `score` are given a family's inputs.

They are derived from the family that the command line names, so only running the command loads the models.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import click

from causelab import family_registry
from causelab.analysis.models.family import Family
from causelab.analysis.models.inputs import Input, Setting
from causelab.cli import family_help
from causelab.cli.repeats import refuse_repeats
from causelab.errors import UserError
from causelab.modelling import text
from causelab.modelling.request import READING, Request, foreign_input
from causelab.terms import CommandTerms, Terms


def context(command: click.Command, name: str | None, args: list[str], **extra: Any) -> click.Context:
    """Parse the arguments as `command` would if it had the options of the family that they name."""
    params = [*command.params, *_reading_options()]
    flags = ["--help", *(flag for one in params if isinstance(one, click.Option) for flag in one.opts)]
    terms = CommandTerms([flag.removeprefix("--").replace("-", "_") for flag in flags])
    family = _family_named(args, params)
    if family is None:
        # This ends in the help, or in the error that FAMILY is missing or unknown.
        params.insert(
            0, click.Argument(["family"], type=click.Choice(family_registry.names()), metavar="FAMILY")
        )
        whole = click.Command(
            command.name, params=params, help=command.help, epilog=family_help.of_all(terms)
        )
        return whole.make_context(name, args, ignore_unknown_options=True, allow_extra_args=True, **extra)

    choice = click.Choice([family.name], case_sensitive=False)
    params.insert(0, click.Argument(["family"], type=choice, metavar=family.name))
    params += (_input_option(one, terms) for one in family.inputs.values())
    run = partial(_run, command, family, terms)
    whole = click.Command(
        command.name, callback=run, params=params, help=command.help, epilog=family_help.of_one(family)
    )
    if not extra.get("resilient_parsing"):
        refuse_repeats(whole, args)
    try:
        return whole.make_context(name, args, **extra)
    except click.NoSuchOption as error:
        others = {terms.input(own) for other in family_registry.families().values() for own in other.inputs}
        if error.option_name in others:
            raise foreign_input(error.option_name, family, terms) from None
        raise


def _family_named(args: Sequence[str], params: Sequence[click.Parameter]) -> Family | None:
    """The first word that names a family and is not an option's value."""
    switches = {"--", "--help"}
    switches |= {flag for one in params if isinstance(one, click.Option) and one.is_flag for flag in one.opts}
    for before, word in pairwise(["", *args]):
        is_value = before.startswith("--") and "=" not in before and before not in switches
        if not is_value and family_registry.exists(word.casefold()):
            return family_registry.find(word.casefold())
    return None


def _run(command: click.Command, found: Family, terms: Terms, /, file: Path | None, **options: Any) -> None:
    """Call the command with a `Request`, and with its own options."""
    del options["family"]
    given = {name: options.pop(f"input_{name}") for name in found.inputs}
    reading = {name: options.pop(name) for name in READING}
    columns: dict[str, str] = {}
    for name, column in reading.pop("columns"):
        if columns.setdefault(name.lower().replace("-", "_"), column) != column:
            raise UserError(f"--column names two columns for {name}. Keep one.")
    values = {name: value for name, value in given.items() if value is not None}
    assert command.callback is not None
    command.callback(Request(found, terms, file, values, columns, **reading), **options)


def _pair(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals or not name.strip():
        raise ValueError(f"{typed!r} needs an equals sign between two parts.")
    return name.strip(), value


def _option(
    names: str, kind: Callable[[str], object], metavar: str, meaning: str, **more: Any
) -> click.Option:
    return click.Option(names.split(), type=kind, metavar=metavar, help=meaning, **more)


def _reading_options() -> list[click.Option]:
    repeatable = partial(_option, multiple=True)
    return [
        repeatable("--column columns", _pair, "INPUT=COLUMN", "The file's name for an input. Repeatable."),
        repeatable("--where", _pair, "COLUMN=VALUE", "Use only such rows. Repeatable."),
        repeatable("--missing", str, "CODE", "A code for no value, such as -99. Repeatable."),
        _option("--sheet", str, "NAME", "The workbook's sheet, if several could be meant."),
        _option("--encoding", str, "NAME", "A text file's encoding.  [default: utf-8]"),
        click.Option(
            ["--decimal"], type=click.Choice([".", ","]), help="The decimal mark, if it is unclear."
        ),
    ]


def _input_option(one: Input, terms: Terms) -> click.Option:
    names, words = f"{terms.input(one.name)} input_{one.name}", isinstance(one, Setting) and one.words
    if isinstance(one, Setting) and one.numbered and one.size and not words:
        return _option(names, text.number, " ".join("X" * one.size), text.describe(one), nargs=one.size)
    metavar = "VALUE" if words else "X,X,..." if one.numbered else "X"
    return _option(names, lambda typed: text.parse(one, typed), metavar, text.describe(one))
