"""Arguments and options that several commands share. Light enough for `--help`."""

import click

from causelab.errors import UserError

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

study_argument = click.argument("study")
mode_option = click.option(
    "--mode",
    type=click.Choice(["live", "preview", "simulated"]),
    default="live",
    show_default=True,
    help="Whose runs to use.",
)


def refuse_unused(why: str, *names: str) -> None:
    """Refuse any of these options that was given, since it would do nothing."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is click.ParameterSource.COMMANDLINE:
            raise UserError(f"{option.opts[-1]} does nothing {why}. Leave it out.")
