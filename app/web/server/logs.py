"""Logs that say what failed and where, but never for whom. There is no access log."""

import logging
import re
import traceback

_PRIVATE = re.compile(
    r"""
      (?<=\S)\?\S+                               # a query, which holds a recruiter's ids
    | [\w-]{24,}                                 # a token, or a Prolific id
    | \d{1,3}(\.\d{1,3}){3}                      # addresses
    | ([0-9a-f]{1,4}:){7}[0-9a-f]{1,4} | [0-9a-f:]*::[0-9a-f:]+
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        # A library may put the error's message into its own.
        message = (
            record.getMessage().replace(str(error), "…") if error and str(error) else record.getMessage()
        )
        line = f"{self.formatTime(record)} {record.levelname} [{record.process}] {_PRIVATE.sub('…', message)}"
        return f"{line}\n{_trace(error)}" if error else line


def _trace(error: BaseException) -> str:
    """A traceback without the errors' messages, which may quote anything that a person sent."""
    cause = f"{_trace(error.__cause__)}\nwhich caused:\n" if error.__cause__ else ""
    kind = type(error)
    return f"{cause}{''.join(traceback.format_tb(error.__traceback__))}{kind.__module__}.{kind.__qualname__}"


def configure() -> None:
    """Call it once gunicorn has made its own handlers."""
    logging.basicConfig(level=logging.WARNING)
    for name in ("", "gunicorn.error"):
        for handler in logging.getLogger(name).handlers:
            handler.setFormatter(Discreet())
