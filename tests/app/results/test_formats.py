"""Each format, read back by a reader that shares no code with its writer (but for SPSS: see `read_sav`)."""

import csv
import hashlib
import io
import json
import re
import zipfile
from dataclasses import replace
from datetime import datetime

import openpyxl
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape

from causelab.errors import UserError
from causelab.results.csv_format import Copied, csv_chunks
from causelab.results.export import export
from causelab.results.formats import FORMATS
from causelab.results.formats.csv import chunks
from causelab.results.selection import Filters
from causelab.results.tables import TABLES
from causelab.results.tables.columns import Column, Table
from causelab.runs.simulation import simulate
from causelab.study.loading import load
from tests.support import both_databases
from tests.support.awkward import KEYS, awkward, take_part
from tests.support.people import prolific_ids
from tests.support.studies import TINY, draft, opened, rows

WORLD = "👩‍🔬🐦 因果关系 السببية"
TEXTS = [
    'a, "b"\nc\r\nd;\te',
    '=HYPERLINK("x")',
    WORLD,
    WORLD * 40,
    "<r>&</r>",
    "'=1\u2028\x01_x0041_",
    "N/A",
    "-1+1",
]


def exported(lab, study, name, form, mode="live", **options):
    with export(lab, study, name, form, Filters(mode), "test", **options).file as file:
        return file.read()


def unguarded(text):
    """Undo the apostrophe by the rule in the manual."""
    return re.sub(r"^'(?='*(?:(?![+-][\d.,]+\Z)[=+\-@\t\r]|(?:NA|N/A|None|null)\Z))", "", text)


def read_csv(content, kinds):
    parse = {"integer": int, "number": float, "boolean": {"TRUE": True, "FALSE": False}.__getitem__}
    return [
        {name: parse.get(kinds[name], unguarded)(cell) if cell else None for name, cell in row.items()}
        for row in csv.DictReader(io.StringIO(content.decode(), newline=""), strict=True)
    ]


def read_jsonl(content, kinds):
    return [json.loads(line) for line in content.decode().splitlines()]


def read_xlsx(content, kinds):
    header, *body = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    assert all(cell.data_type != "f" for row in body for cell in row)
    values = [[unescape(cell.value) if cell.data_type == "s" else cell.value for cell in row] for row in body]
    return [dict(zip([cell.value for cell in header], row, strict=True)) for row in values]


def read_sav(content, kinds):
    """ReadStat's reader, which is another part of the library that wrote the file."""
    frame, _ = pyreadstat.read_sav(io.BytesIO(content), apply_value_formats=True)
    truth = {"TRUE": True, "FALSE": False}
    return [
        {
            name: None if pd.isna(value) or value == "" else truth[value] if kind == "boolean" else value
            for (name, kind), value in zip(kinds.items(), row, strict=True)
        }
        for row in frame.itertuples(index=False)
    ]


def comparable(value, kind):
    if isinstance(value, str) and kind == "json":
        return json.loads(value)
    if value is not None and kind == "time":
        moment = datetime.fromisoformat(value) if isinstance(value, str) else value
        return round(pd.Timestamp(moment).tz_localize(None).value / 1e6)
    return value


@both_databases
@pytest.mark.parametrize("read", [read_csv, read_jsonl, read_xlsx, read_sav])
def test_every_table_reads_back_whatever_people_typed(lab, read):
    study = awkward(lab, target=8)
    for place in range(0, len(TEXTS), 2):
        said = {"remark": TEXTS[place : place + 2], "with": -50, "mood": "1"}
        take_part(lab, study, comments="a\0b\ud83d", **said)
    take_part(lab, study, stop_at="check")
    book = rows(lab, study, "codebook")
    for name in TABLES.keys() - {"codebook"}:
        kinds = {row["column"]: row["type"] for row in book if row["table"] == name and not row["event"]}
        found = read(exported(lab, study, name, read.__name__.removeprefix("read_")), kinds)
        for got, stored in zip(found, rows(lab, study, name), strict=True):
            assert list(got) == list(stored)
            for column, kind in kinds.items():
                expected = comparable(stored[column], kind)
                # A workbook keeps 16 digits.
                close = pytest.approx(expected, rel=1e-15) if kind == "number" and expected else expected
                assert comparable(got[column], kind) == close, (name, column)
        if name == "wide":
            assert [row[f"remark_weather{n}"] for row in found for n in (1, 2)] == TEXTS
            assert {(row["with_weather1"], row["comments"]) for row in found} == {(-50, "a\ufffdb\ufffd")}


def test_pandas_needs_no_options_and_a_spreadsheet_runs_nothing(lab):
    study = awkward(lab)
    take_part(lab, study, remark=["=1+1", WORLD], mood="1", gender=None, **{"with": -50})
    wide = pd.read_csv(io.BytesIO(exported(lab, study, "wide", "csv")))
    assert wide.loc[0, ["remark_weather1", "remark_weather2", "mood_weather1"]].tolist() == [
        "'=1+1",
        WORLD,
        "'NA",
    ]
    assert (wide["with_weather1"][0], wide["with_weather1"].dtype) == (-50, "int64")
    assert wide["singular_reversed_weather1"].dtype == bool
    assert wide["gender"].isna().all()
    ratings = pd.read_csv(io.BytesIO(exported(lab, study, "ratings", "csv")))
    assert ratings.groupby("weather").size().tolist() == [1, 1]
    assert b',"with","-50",-50,' in exported(lab, study, "answers", "csv")


def as_csv(found, **kinds):
    return b"".join(chunks(Table([Column(name, kind, "") for name, kind in kinds.items()], iter(found))))


PIECES = [*"'=+-@1.,;\"\\\r\n\t\x7f\x85 a🐦", "null", "true", "false", "],[", "NA"]
ROW = st.tuples(
    st.none() | st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join),
    st.none() | st.floats(allow_nan=False, allow_infinity=False),
    st.none() | st.booleans(),
)


@settings(max_examples=200)
@given(st.lists(ROW, max_size=3))
def test_any_row_reads_back_from_csv_and_no_text_is_a_formula(found):
    kinds = {"text": "string", "number": "number", "truth": "boolean"}
    content = as_csv(found, **kinds)
    assert [tuple(row.values()) for row in read_csv(content, kinds)] == found
    for cell, *_ in csv.reader(io.StringIO(content.decode(), newline="")):
        assert not re.match(r"[=+\-@\t\r]", cell) or re.fullmatch(r"[+-][\d.,]+", cell)


@pytest.mark.parametrize("piece", PIECES)
def test_a_row_is_written_alike_whatever_shares_its_batch(piece):
    kinds, row = {"text": "string", "number": "number", "truth": "boolean"}, (f"a{piece}", None, True)
    assert as_csv([row, ("=", 1, None)], **kinds).startswith(as_csv([row], **kinds))


def test_what_pandas_takes_for_missing_stays_text():
    words = sorted(pd._libs.parsers.STR_NA_VALUES - {""})
    content = as_csv([[word] for word in words], text="string")
    assert pd.read_csv(io.BytesIO(content))["text"].tolist() == [f"'{word}" for word in words]


def test_a_commands_table_takes_cells_of_any_type_and_quotes_only_where_it_must():
    found = [["=1", "NA", -5, True], ["a,\r", float("nan"), None, "-5"]]
    content = b"".join(csv_chunks("abcd", found)).decode()
    assert content == "a,b,c,d\n'=1,'NA,-5,TRUE\n\"a,\r\",,,-5\n"


@given(st.lists(ROW, max_size=3))
def test_a_commands_table_reads_back_like_an_export(found):
    kinds = {"text": "string", "number": "number", "truth": "boolean"}
    content = b"".join(csv_chunks(list(kinds), found))
    assert [tuple(row.values()) for row in read_csv(content, kinds)] == found


def test_a_level_called_na_is_the_same_text_in_the_design_and_in_an_export(lab, causelab):
    levels = {"NA": {"words": {"kingdom": "North"}}, "EU": {"words": {"kingdom": "East"}}}
    study = opened(lab, counterbalance=TINY["counterbalance"] | {"region": levels})
    simulate(lab, study, 4, seed=0)
    for printed in (causelab("design", "tiny"), causelab("export", "tiny", "ratings", "--mode", "simulated")):
        assert set(pd.read_csv(io.StringIO(printed.stdout))["region"]) == {"'NA", "EU"}


def test_a_cell_copied_from_a_users_file_stays_missing_but_is_no_formula():
    assert b"".join(csv_chunks("ab", [[Copied("NA"), Copied("=1")]])) == b"a,b\nNA,'=1\n"


def test_spss_gets_numbered_factors_labels_and_legal_names(lab):
    study = opened(
        lab,
        steps={**KEYS["steps"]},
        order=["story", "briefing", "check", *KEYS["order"][3]["steps"], "about_you"],
    )
    take_part(lab, study, mood="2", **{"with": 5})
    frame, meta = pyreadstat.read_sav(io.BytesIO(exported(lab, study, "wide", "sav")))
    assert meta.variable_value_labels["latency"] == {1: "G1/G5", 2: "G5/G1"}
    assert (frame["mood"][0], frame["with_2"][0]) == (2, 5)
    assert meta.column_names_to_labels["with_2"] == "Any number?"
    assert (meta.variable_measure["latency"], meta.variable_measure["singular_score"]) == ("nominal", "scale")


@pytest.mark.parametrize(("form", "read"), [("sav", read_sav), ("xlsx", read_xlsx), ("csv", read_csv)])
def test_a_table_without_rows_is_a_valid_file(lab, form, read):
    assert read(exported(lab, draft(lab), "participants", form), {}) == []


def test_spss_takes_the_conditions_of_an_earlier_design(lab):
    take_part(lab, opened(lab))
    study = opened(lab, choice="new", factors={"latency": {"G1/G5": None, "G3/G3": None, "G5/G1": None}})
    frame, _ = pyreadstat.read_sav(
        io.BytesIO(exported(lab, study, "participants", "sav")), apply_value_formats=True
    )
    assert frame["condition"][0] in ("G1/G5", "G5/G1")


def test_what_a_format_cannot_hold_is_refused_and_never_cut(lab, monkeypatch):
    study = awkward(lab)
    take_part(lab, study, remark="🐦" * 9000)
    with pytest.raises(UserError, match="`remark_weather1` has a longer"):
        exported(lab, study, "wide", "sav")
    take_part(lab, study, remark="\x01" * 9000)
    with pytest.raises(UserError, match=r"`data` in row \d+ of `events`"):
        exported(lab, study, "events", "xlsx")
    monkeypatch.setitem(FORMATS, "xlsx", replace(FORMATS["xlsx"], most_rows=4))
    assert exported(lab, study, "ratings", "xlsx")
    with pytest.raises(UserError, match="`trials` has over 4 rows"):
        exported(lab, study, "trials", "xlsx")
    assert not list(lab.home.glob(".export-*"))


def test_the_archive_follows_the_rules_of_psych_ds(lab):
    study = awkward(lab)
    for _ in range(2):
        take_part(lab, study, remark=TEXTS[:2])
    archive = zipfile.ZipFile(io.BytesIO(exported(lab, study, "all", "psychds")))
    files = {name: archive.read(name) for name in archive.namelist()}
    described = json.loads(files["dataset_description.json"])
    assert (described["@context"], described["@type"]) == ("https://schema.org/", "Dataset")
    assert all(described[key] for key in ("name", "description"))
    assert {variable["@type"] for variable in described["variableMeasured"]} == {"PropertyValue"}

    columns, counts = set(), {}
    for name in filter(lambda name: name.startswith("data/"), files):
        assert re.fullmatch(r"data/([a-z]+-[a-zA-Z0-9]+)(_[a-z]+-[a-zA-Z0-9]+)*_data\.csv", name)
        header, *body = csv.reader(io.StringIO(files[name].decode(), newline=""), strict=True)
        assert {len(row) for row in body} == {len(header)} == {len(set(header))}
        assert f"| `{name}` | {len(body)} |" in files["README.md"].decode()
        columns |= set(header)
        counts[name.split("-")[-1].removesuffix("_data.csv")] = len(body)
    assert sorted(columns) == sorted(variable["name"] for variable in described["variableMeasured"])
    assert counts.keys() == TABLES.keys() - {"codebook"}
    assert (counts["participants"], counts["wide"], counts["ratings"], counts["trials"]) == (2, 2, 4, 8)

    sums = files.pop("documentation/SHA256SUMS").decode().splitlines()
    assert sums == [f"{hashlib.sha256(content).hexdigest()}  {name}" for name, content in files.items()]
    assert files["documentation/codebook.csv"] == exported(lab, study, "codebook", "csv")
    assert files["materials/version-1/study.yaml"].decode() == study.draft
    assert load(files["materials/version-1/study.json"].decode()).fingerprint == load(study.draft).fingerprint


@pytest.mark.parametrize("form", ["psychds", "xlsx"])
def test_all_holds_no_recruiter_id_token_or_code(lab, form):
    study, ids = awkward(lab), prolific_ids()
    run = take_part(lab, study, ids)
    archive = zipfile.ZipFile(io.BytesIO(exported(lab, study, "all", form)))
    content = b"".join(map(archive.read, archive.namelist())).decode()
    assert run.participant in content
    for secret in (*ids.values(), run.token, study.link_key, *study.codes.values()):
        assert secret not in content


def test_a_simulated_archive_says_so(lab):
    study = draft(lab, "watchtower-2")
    simulate(lab, study, 1)
    made = export(lab, study, "all", "zip", Filters("simulated"), "test")
    with made.file, zipfile.ZipFile(made.file) as archive:
        assert made.name == "watchtower-2_simulated_all.zip"
        assert "data/study-watchtower2_description-ratings_data.csv" in archive.namelist()
        assert all(b"SIMULATED" in archive.read(name) for name in ("README.md", "dataset_description.json"))
