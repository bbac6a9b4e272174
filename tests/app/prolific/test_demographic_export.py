import io

import openpyxl
import pytest

from causelab.errors import UserError
from causelab.prolific.demographic_export import upload
from causelab.runs import review
from tests.support import both_databases, people
from tests.support.studies import rows

HEADER = "Submission id,Participant id,Status,Started at,Time taken,Completion code,Age,Country of birth,Note"


@pytest.fixture
def three(lab, study):
    """Three runs, and an export in which the last has returned and a fourth person has no data."""
    ids = [people.prolific_ids() for _ in range(4)]
    code = study.codes["completed"]
    ends = [
        f"APPROVED,2026-05-04T09:00:00Z,301.5,{code},31,Côte d'Ivoire,{ids[0]['PROLIFIC_PID']}",
        "TIMED-OUT,2026-05-04T09:01:00Z,,,44,DATA_EXPIRED,",
        "RETURNED,2026-05-04T09:02:00Z,,,CONSENT_REVOKED,CONSENT_REVOKED,",
        f"AWAITING REVIEW,2026-05-04T09:03:00Z,12,{code},19,Peru,",
    ]
    lines = [f"{e['SESSION_ID']},{e['PROLIFIC_PID']},{end}" for e, end in zip(ids, ends, strict=True)]
    return [people.complete(lab, study, each) for each in ids[:3]], "\n".join([HEADER, *lines])


def joined(lab, study, table="participants"):
    return [{k: v for k, v in row.items() if k.startswith("prolific_")} for row in rows(lab, study, table)]


def as_workbook(text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([int(cell) if cell.isdigit() else cell for cell in line.split(",")])
    book.save(file)
    return file.getvalue()


def as_german_excel(text):
    text = text.replace(",", ";").replace("301.5", "301,5").replace("2026-05-04T", "04.05.2026 ")
    return (text.replace("\n", "\r\n") + "\r\n;;;;;;;;\r\n").encode("utf-8-sig")


@pytest.mark.parametrize("saved", [str.encode, as_german_excel, as_workbook])
def test_an_export_reconciles_and_joins_without_ids_however_it_was_saved(
    causelab, lab, study, three, tmp_path, saved
):
    (tmp_path / "export").write_bytes(saved(three[1]))
    said = causelab("prolific", "upload", "tiny", tmp_path / "export").stderr
    assert "Submissions: 4. With a run: 3. Returned: 1." in said
    expected = [(31, "Côte d'Ivoire"), (44, None), (None, None)]
    expected = [{"prolific_age": age, "prolific_country_of_birth": country} for age, country in expected]
    assert (joined(lab, study), joined(lab, study, "wide")) == (expected, expected[:2])
    listed = causelab("prolific", "review", "tiny").stdout
    assert all(
        words in listed for words in ("there are no data", "Timed out on Prolific, but", "then returned")
    )


@both_databases
def test_erasure_and_withdrawal_delete_demographics_for_good(lab, study, three):
    (first, second, _), text = three
    upload(lab, study, text.encode(), "test")
    review.erase(lab, first.id, "test")
    assert [row["prolific_age"] for row in joined(lab, study)] == [None, 44, None]
    people.send(lab, second.token, [people.note("withdraw")])
    upload(lab, study, text.encode(), "test")
    assert joined(lab, study) == [{}] * 3


def test_an_older_file_undoes_no_return(lab, study, three):
    older = three[1].replace("RETURNED", "ACTIVE").replace("CONSENT_REVOKED", "50")
    for text in (older, three[1], older):
        upload(lab, study, text.encode(), "test")
    last = rows(lab, study, "participants")[2]
    assert (last["returned"], last["prolific_age"]) == (True, None)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text.replace("Participant id", "Who"), "no column 'Participant id'"),
        (lambda text: f"{text}\n5.91234E+23,a,ACTIVE,,,,,,", "row 6.*turned this id into a number"),
        (
            lambda text: f"{text}\n{text.splitlines()[1].replace('APPROVED', 'RETURNED')}",
            "row 6.*earlier row",
        ),
        (lambda text: f"{HEADER}\na1,b2,APPROVED,,,COTHER,20,Peru,", "another study"),
    ],
)
def test_a_wrong_file_is_refused_whole_with_its_cause(lab, study, three, spoil, said):
    with pytest.raises(UserError, match=said):
        upload(lab, study, spoil(three[1]).encode(), "test")
    assert [row["returned"] for row in rows(lab, study, "participants")] == [False] * 3


def test_with_a_token_the_export_is_fetched(causelab, lab, study, finish):
    finish()
    causelab("prolific", "sync", "tiny", "--demographics")
    assert joined(lab, study) == [{"prolific_age": 30}]
