import io
import math

import openpyxl
import pytest
import xlsxwriter

from causelab.errors import UserError
from causelab.tabular import read_table, reading

CLEAN = "id,w_c,note\np1,0.5,a\np2,1.25,b\n"


def read(text, **options):
    return read_table(text.encode(), expect=["id", "w_c"], **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (CLEAN, [2, 3]),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), [2, 3]),
        (CLEAN.replace("\n", "\r"), [2, 3]),
        (CLEAN.replace(",", "\t"), [2, 3]),
        (CLEAN.replace(",", ", "), [2, 3]),
        (CLEAN.replace("\n", ",\n") + ",,,\n", [2, 3]),
        ("sep=;\nID;W C;note, long, free\np1;0,5;a, b\np2;1,25;b\n", [3, 4]),
        ("Study 2, pilot, Monday, room 4\n\n" + CLEAN.replace("a\n", "a\n  \n"), [4, 6]),
        ('id,w_c,note\np1,5E-1,"two\nlines"\nid,w_c,note\n p2 ,１.25,b', [2, 4]),
        ('id,w_c\nWho?,How strong?\n"{""ImportId"":""a""}","{""ImportId"":""b""}"\np1,.5\np2,1.25', [4, 5]),
        (
            "StartDate,EndDate,id,w_c\nStart Date,End Date,Who?,How?\n2024,2024,p1,.5\n2024,2024,p2,1.25",
            [3, 4],
        ),
        ("CASE\tQUESTNNR\tid\tw_c\nInterview\tForm\tWho?\tHow?\n7\tq\tp1\t0,5\n8\tq\tp2\t1,25", [3, 4]),
    ],
)
def test_files_as_people_save_them_give_the_clean_result_and_their_own_row_numbers(text, rows):
    table = read(text)
    assert (table.texts("id"), table.numbers("w_c"), table.row_numbers) == (["p1", "p2"], [0.5, 1.25], rows)


def test_the_header_is_found_without_expected_names():
    assert read_table(("Title\n" + CLEAN).encode()).columns == ["id", "w_c", "note"]


def test_another_encoding_is_refused_until_it_is_named():
    with pytest.raises(UserError, match="--encoding"):
        read_table(CLEAN.encode("utf-16"))
    assert read_table(CLEAN.encode("utf-16"), encoding="utf-16").numbers("w_c") == [0.5, 1.25]


@pytest.mark.parametrize(
    ("text", "decimal", "expected"),
    [
        ("id;w_c\n0,5;1,600", None, 1.6),
        ("id,w_c\na,1.600", None, 1.6),
        ("id;w_c\na;1.600", ",", 1600),
        ('id,w_c\na,"1,600"', ".", 1600),
        ("id;w_c\na;−1.600,5", None, -1600.5),
    ],
)
def test_the_decimal_mark_comes_from_the_file_or_the_user(text, decimal, expected):
    assert read(text, decimal=decimal).numbers("w_c") == [expected]


def test_missing_values_and_the_users_codes_are_nan():
    values = read("id,w_c\na,\nb,NA\nc,-99.0\nd,Skipped\ne,0").numbers("w_c", missing=["-99", "skipped"])
    assert [math.isnan(value) for value in values] == [True, True, True, True, False]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("id;w_c\na;1.600", "row 2, column 'w_c': '1.600' could be 1.6 or 1600"),
        ("id;w_c\n0,5;1.600", "could be 1.6 or 1600"),
        ('id,w_c\na,"1,600"', "could be 1.6 or 1600"),
        ("id,w_c\n\na,about 3", "row 3, column 'w_c': 'about 3' is not a number"),
        ("id,w_c\na,1e999", "not a number"),
        ("id,w_c\na,50%", "not a number"),
        ("id,w_c\na,0,5", "row 2: 3 cells, but the header has 2"),
        (CLEAN + "p3,0.", "row 4: 2 cells"),
        ('id,w_c\na,1\n"b,2\nc,3', "row 3: a quotation mark"),
        (CLEAN + "Total,1.75,", "row 4: 'Total' looks like a summary"),
        ("id,w_c,w_c\na,1,2", "columns 2 and 3 are both named"),
        ("id,w_cc\na,1", "no column 'w_c'. Did you mean 'w_cc'"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_with_its_place(text, message):
    with pytest.raises(UserError, match=message):
        read(text).numbers("w_c")


def test_oversized_and_absent_files_are_refused(monkeypatch, tmp_path):
    with pytest.raises(UserError, match="Cannot read"):
        read_table(tmp_path / "none.csv")
    monkeypatch.setattr(reading, "MAX_CELLS", 5)
    with pytest.raises(UserError, match="more than 5 cells"):
        read(CLEAN)


def test_a_workbook_is_read_from_the_sheet_with_the_expected_columns():
    data = workbook(notes=[["Read me"]], data=[["Title"], [], ["id", "w_c"], [7, 1.234], [], [8, "0,5"], [9]])
    table = read_table(data, expect=["w_c"])
    assert (table.texts("id"), table.row_numbers) == (["7", "8", "9"], [4, 6, 7])
    assert table.numbers("w_c") == pytest.approx([1.234, 0.5, math.nan], nan_ok=True)


def test_two_fitting_sheets_need_a_choice():
    data = workbook(pilot=[["w_c"], [1]], main=[["w_c"], [2]])
    with pytest.raises(UserError, match="'pilot', 'main'"):
        read_table(data, expect=["w_c"])
    assert read_table(data, sheet="Main").numbers("w_c") == [2]


def test_a_formula_gives_its_stored_result_and_is_refused_without_one():
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        page = book.add_worksheet()
        page.write_column(0, 0, ["w_c", 1])
        page.write_formula(2, 0, "=1/4", value=0.25)
    assert read_table(buffer.getvalue()).numbers("w_c") == [1, 0.25]
    with pytest.raises(UserError, match="'=1/4' is not a number"):
        read_table(workbook(data=[["w_c"], ["=1/4"]])).numbers("w_c")


def test_a_cut_off_workbook_is_called_damaged():
    with pytest.raises(UserError, match="damaged"):
        read_table(workbook(data=[["w_c"]])[:900])
