"""A Psych-DS dataset in a ZIP file: every table, the codebook, the frozen study, row counts and checksums."""

import hashlib
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import orjson

from causelab.results.formats import Contents, csv
from causelab.results.selection import Selection
from causelab.results.tables import DESCRIPTIONS
from causelab.results.tables.cells import cells
from causelab.results.tables.columns import Table, timestamp
from causelab.spec import Json
from causelab.store import files

CHECKSUMS = "documentation/SHA256SUMS"
_MODES = {
    "live": "The runs are live: people took part.",
    "preview": "These are PREVIEW runs, not participants' data.",
    "simulated": "These data are SIMULATED: nobody took part.",
}


def write(contents: Contents, path: Path) -> None:
    sums = []
    with ZipFile(path, "w") as archive:

        def add(name: str, chunks: Iterable[bytes]) -> None:
            entry, digest = ZipInfo(name, time.gmtime(contents.selection.now)[:6]), hashlib.sha256()
            entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
            with archive.open(entry, "w", force_zip64=name.startswith("data/")) as file:
                for chunk in chunks:
                    file.write(chunk)
                    digest.update(chunk)
            sums.append(f"{digest.hexdigest()}  {name}\n".encode())

        for name, chunks in _files(contents):
            add(name, chunks)
        add(CHECKSUMS, sums.copy())


def _files(contents: Contents) -> Iterator[tuple[str, Iterable[bytes]]]:
    """Each file must be written before the next is asked for, since rows are counted on the way."""
    selection, data = contents.selection, dict(contents.tables)
    yield "documentation/codebook.csv", csv.chunks(data.pop("codebook"))
    yield "documentation/cells.csv", csv.chunks(cells(selection.design))
    listed = []
    for name, table in data.items():
        # File names may hold nothing but letters and digits between their keywords.
        study = re.sub("[^a-z0-9]", "", selection.study.name)
        file, counted = f"data/study-{study}_description-{name}_data.csv", _Counted(table)
        yield file, csv.chunks(Table(table.columns, iter(counted)))
        listed.append(f"| `{file}` | {counted.rows} | {DESCRIPTIONS[name]} |")
    for version in selection.listed_versions:
        folder = f"materials/version-{version.number}"
        yield f"{folder}/study.yaml", [version.source.encode()]
        yield f"{folder}/study.json", [version.study.model_dump_json(indent=2).encode()]
        for name, digest in version.files.items():
            yield f"{folder}/{name}", files.parts(selection.conn, digest)
    description = _description(selection, data.values())
    yield "dataset_description.json", [orjson.dumps(description, option=orjson.OPT_INDENT_2)]
    yield "README.md", [_readme(selection, listed).encode()]


class _Counted:
    def __init__(self, table: Table) -> None:
        self.table, self.rows = table, 0

    def __iter__(self) -> Iterator[Sequence[object]]:
        for row in self.table.rows:
            self.rows += 1
            yield row


def _description(selection: Selection, tables: Iterable[Table]) -> Json:
    study, meanings = selection.design.study, dict[str, str]()
    for table in tables:
        for column in table.columns:
            meanings.setdefault(column.name, column.description)
    author = {"author": {"@type": "Organization", "name": study.lab.name}} if study.lab else {}
    return {
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": study.title if selection.mode == "live" else f"{study.title} ({selection.mode})",
        "description": f"{study.summary} {_MODES[selection.mode]}".strip(),
        "dateCreated": timestamp(selection.now),
        "keywords": list(filter(None, ["causal learning", study.paradigm])),
        **author,
        "variableMeasured": [
            {"@type": "PropertyValue", "name": name, "description": text} for name, text in meanings.items()
        ],
    }


def _readme(selection: Selection, listed: Iterable[str]) -> str:
    study, lines = selection.design.study, "\n".join(listed)
    versions = ", ".join(str(version.number) for version in selection.versions) or "none"
    chosen = f"those with the status {', '.join(selection.statuses)}" if selection.statuses else ""
    return f"""# {study.title}

{study.summary}

{_MODES[selection.mode]}
Exported from the causelab study `{selection.study.name}` at {timestamp(selection.now)}.
Runs: {chosen or "those analysed; `participants` and `events` hold the others too"}.
Versions analysed together: {versions}.

| File | Rows | Holds |
|---|---|---|
{lines}

- `documentation/codebook.csv` explains every column, and `documentation/cells.csv` lists the cells.
- `materials/` has each version's study file as written (`study.yaml`) and in full (`study.json`).
- `sha256sum -c {CHECKSUMS}` checks that no file has changed.
- An empty cell is a missing value. Text that would be read as a formula or as missing, such as `=1+1` or
  `NA`, has an apostrophe before it.
"""
