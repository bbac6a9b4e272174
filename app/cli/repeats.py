"""Click keeps only the last value of an option that is given twice. Here that is an error."""

import click


def refuse_repeats(command: click.Command, arguments: list[str]) -> None:
    """Read the arguments once with every option repeatable. Other slips are left to the command itself."""
    if isinstance(command, click.Group):
        if arguments and (inner := command.commands.get(arguments[0])):
            refuse_repeats(inner, arguments[1:])
        return
    options = [each for each in command.params if isinstance(each, click.Option) and not each.is_flag]
    lenient = click.Command(
        command.name,
        params=[
            click.Option([*each.opts, f"value_{n}"], multiple=True, nargs=each.nargs)
            for n, each in enumerate(options)
        ],
        add_help_option=False,
    )
    given = lenient.make_context(
        command.name, list(arguments), resilient_parsing=True, ignore_unknown_options=True
    ).params
    for n, option in enumerate(options):
        if not option.multiple and len(set(given[f"value_{n}"] or ())) > 1:
            raise click.UsageError(
                f"{option.opts[-1]} is given more than once, and takes one value. Keep one."
            )
