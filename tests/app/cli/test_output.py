import sys

import pytest

from causelab.cli.output import print_table

COLUMNS = ["model", *(f"measure_{number}" for number in range(12))]


@pytest.fixture
def on_terminal(monkeypatch, capsys):
    def shown(rows):
        monkeypatch.setenv("COLUMNS", "60")
        monkeypatch.setenv("TERM", "dumb")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        print_table(COLUMNS, rows)
        return [line.split() for line in capsys.readouterr().out.splitlines()]

    return shown


def test_a_wide_table_continues_below_and_breaks_no_number(on_terminal):
    lines = on_terminal([["first", *[2 / 3] * 12], ["second", *[0.5] * 12]])
    assert [word for line in lines if line[:1] == ["first"] for word in line[1:]] == ["0.6667"] * 12


def test_one_wide_row_is_shown_as_a_list(on_terminal):
    assert ["measure_11", "0.6667"] in on_terminal([["first", *[2 / 3] * 12]])
