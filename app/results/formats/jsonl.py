"""JSON Lines: an object per row, with every value exactly as it is stored."""

import re
from pathlib import Path
from typing import Any

import orjson

from causelab.results.formats import Contents

# JSON allows these inside a string, but some readers end a line at them.
_LINE_BREAKS = re.compile("\x85|\u2028|\u2029".encode())


def write(contents: Contents, path: Path) -> None:
    table = contents.only
    names, nested = table.names, [column.name for column in table.columns if column.kind == "json"]
    with path.open("wb") as file:
        for row in table.rows:
            record: dict[str, Any] = dict(zip(names, row, strict=True))
            for name in nested:
                record[name] = record[name] and orjson.Fragment(record[name])
            line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)
            file.write(line if line.isascii() else _LINE_BREAKS.sub(_escaped, line))


def _escaped(found: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % ord(found[0].decode())
