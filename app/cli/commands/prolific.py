from causelab.cli.prolific import accounts, bonuses, command, recruiting, reviewing

__all__ = ["accounts", "bonuses", "command", "recruiting", "reviewing"]
