import click
import pytest
from click.testing import CliRunner

from causelab.cli import main


def single_options(command, path=()):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from single_options(command.get_command(context, name), (*path, name))
        return
    for option in command.params:
        if isinstance(option, click.Option) and not (option.is_flag or option.multiple):
            yield path, option


def test_no_option_of_any_command_drops_a_value():
    found = list(single_options(main))
    assert {("score",), ("prolific", "draft"), ("token", "create")} <= {path for path, _ in found}
    for path, option in found:
        first, second = (
            [name, *[value] * option.nargs] for name, value in ((option.opts[0], "1"), (option.opts[-1], "2"))
        )
        result = CliRunner().invoke(main, [*path, "study", *first, *second])
        assert f"{option.opts[-1]} is given more than once" in result.stderr, path


@pytest.mark.parametrize("more", [["--w-c", "1"], ["--onset-gap=-2", "--latency-c", "1", "--latency-a", "1"]])
def test_the_same_value_again_is_no_conflict(more):
    assert CliRunner().invoke(main, ["predict", "race", "--w-c", "1", "--w-a", "1", *more]).exit_code == 0
