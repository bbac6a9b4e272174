"""What a command printed."""

import io

import pandas as pd


def table(result):
    """The table of a command that ended well."""
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout))
