import json
import re
from urllib.parse import urlencode

import pytest

from causelab.lab import lifecycle, passes
from causelab.store import fills
from causelab.study import plan
from tests.support.people import prolific_ids, script
from tests.support.studies import draft, opened, rows

VISIT = "a-key-that-the-browser-keeps"


def decide(client, ids, decision="agree", study="tiny"):
    return client.post(f"/s/{study}", data={"visit": VISIT, **ids, "decision": decision})


def token_from(response):
    assert response.status_code == 303
    return response.location.rpartition("/")[2]


def save(client, token, batch):
    return client.post(
        f"/r/{token}/events", data=json.dumps({"events": batch}), content_type="application/json"
    )


def boot(client, token):
    return json.loads(re.search(r'id="boot">(.*?)</script>', client.get(f"/r/{token}").text, re.DOTALL)[1])


def test_get_and_head_take_no_cell_and_set_no_cookie(lab, client):
    study = opened(lab)
    for method in (client.get, client.head):
        response = method("/s/tiny", query_string=prolific_ids())
        assert response.status_code == 200
        assert "Set-Cookie" not in response.headers
    assert rows(lab, study, "participants") == []


def test_no_response_holds_the_code_until_the_last_save(lab, client):
    study, ids = opened(lab), prolific_ids()
    seen = [client.get("/s/tiny", query_string=ids), decide(client, ids)]
    token = token_from(seen[-1])
    *most, last = script(lab, token)
    seen += [save(client, token, most), save(client, token, []), client.get(f"/r/{token}")]
    assert not any(code in response.text for response in seen for code in study.codes.values())

    code = study.codes["completed"]
    ending = save(client, token, [last]).json["ending"]
    assert (ending["code"], ending["return_url"]) == (
        code,
        f"https://app.prolific.com/submissions/complete?cc={code}",
    )
    assert "beat the other" in ending["html"]
    assert save(client, token, [last]).json["ending"] == boot(client, token)["state"]["ending"] == ending


def test_the_same_link_leads_back_to_the_same_run(lab, client):
    study, ids = opened(lab), prolific_ids()
    token = token_from(decide(client, ids))
    assert token_from(decide(client, ids)) == token_from(client.get("/s/tiny", query_string=ids)) == token
    stranger = client.get("/s/tiny", query_string=ids | {"SESSION_ID": "guessed"})
    assert (stranger.status_code, token in stranger.text) == (200, False)
    assert len(rows(lab, study, "participants")) == 1


@pytest.mark.parametrize("name", ["PROLIFIC_PID", "SESSION_ID"])
@pytest.mark.parametrize("value", ["", " ", "undefined", "NULL", "{{%PROLIFIC_PID%}}", "a\0b", "x" * 200])
def test_a_missing_or_unfilled_id_never_becomes_an_identity(lab, client, name, value):
    study, ids = opened(lab), prolific_ids() | {name: value}
    for response in (client.get(f"/s/tiny?{urlencode(ids)}"), decide(client, ids)):
        assert (response.status_code, "This link is incomplete" in response.text) == (400, True)
    assert rows(lab, study, "participants") == []


@pytest.mark.parametrize(
    ("decision", "ending"), [("decline", "no_consent"), ("wrong_device", "wrong_device")]
)
def test_leaving_at_the_door_has_its_own_code_and_takes_no_cell(lab, client, decision, ending):
    study = opened(lab)
    page = decide(client, prolific_ids(), decision).text
    assert [name for name, code in study.codes.items() if code in page] == [ending]
    assert rows(lab, study, "participants") == []


def test_consent_is_asked_again_only_if_its_terms_changed_meanwhile(lab, client):
    def read(page):
        return {"read": re.search(r'name="read" value="(\w+)"', page.text)[1]}

    study, ids = opened(lab, consent="The first terms."), prolific_ids()
    first = read(client.get("/s/tiny", query_string=ids))
    opened(lab, consent="Other terms.")
    again = decide(client, ids | first)
    assert "Other terms." in again.text
    assert rows(lab, study, "participants") == []
    opened(lab, consent="Other terms.", words={"kingdom": "Westmere"})
    assert decide(client, ids | read(again)).status_code == 303


def test_a_paused_study_says_so_in_its_own_language(lab, client):
    study = opened(lab, language="de")
    with lab.db.write() as conn:
        lifecycle.set_state(conn, study, "paused", "test")
    page = client.get("/s/tiny", query_string=prolific_ids()).text
    assert 'lang="de"' in page
    assert "paused" not in page
    assert study.codes["unavailable"] in page


def test_an_anonymous_link_needs_no_ids_and_resumes_by_the_browsers_key(lab, client):
    opened(lab, recruitment={"source": "anonymous"})
    assert client.get("/s/tiny").status_code == 200
    token = token_from(decide(client, {}))
    assert token_from(decide(client, {})) == token != token_from(decide(client, {"visit": VISIT.upper()}))


def test_another_recruiter_gets_its_id_back_on_completion(lab, client):
    address = "https://pool.example.org/credit?survey_code={id}"
    opened(lab, recruitment={"source": "other", "id_parameter": "sona", "return_url": address})
    token = token_from(decide(client, {"sona": "4+2"}))
    assert save(client, token, script(lab, token)).json["ending"]["return_url"].endswith("survey_code=4%2B2")


def test_a_preview_needs_a_signed_link_and_never_sees_a_live_code(lab, client):
    study = draft(lab)
    signed = passes.sign(study, passes.for_preview(lifecycle.freeze(lab, study), cell=2))
    assert client.get("/s/tiny", query_string=prolific_ids()).status_code == 404
    assert decide(client, {"pass": signed[:-3]}).status_code == 403
    token = token_from(decide(client, {"pass": signed}))
    ending = save(client, token, script(lab, token)).json["ending"]
    assert (ending["code"], ending["return_url"]) == ("PREVIEW", None)
    assert [row["cell"] for row in rows(lab, study, "participants", "preview")] == [2]
    assert rows(lab, study, "participants") == []


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 400, "not valid JSON"),
        (b"\xff\xfe\xfd", 400, "not valid JSON"),
        (b"[" * 100_000, 400, "not valid JSON"),
        (b"[]", 400, "must be an object"),
        (b'{"events": [' + b"{}," * 300 + b"{}]}", 413, "at most 200 events"),
        (b" " * 300_000, 413, "at most 256 kB"),
        (b'{"events": [{"load": 1, "seq": 0, "kind": "pay", "at_ms": 0, "data": {}}]}', 422, "kind"),
        (
            b'{"events": [{"load": 1, "seq": 0, "kind": "answer", "at_ms": 0, "data": {}}]}',
            422,
            "needs its step",
        ),
        (
            b'{"events": [{"load": 1, "seq": 0, "kind": "blur", "step": 99, "at_ms": 0, "data": {}}]}',
            422,
            "below 9",
        ),
        (
            b'{"events": [{"load": 1, "seq": 0, "kind": "blur", "at_ms": 0, "data": {"\\ud800": 1}}]}',
            422,
            "Event 0",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_or_oversized_save_gets_its_cause_and_changes_nothing(lab, client, body, status, cause):
    study = opened(lab)
    token = token_from(decide(client, prolific_ids()))
    save(client, token, script(lab, token)[:3])
    before = rows(lab, study, "events")
    response = client.post(f"/r/{token}/events", data=body, content_type="application/json")
    assert response.status_code == status
    assert cause in response.json["error"]
    assert rows(lab, study, "events") == before


@pytest.mark.parametrize("path", ["/s/nothing", "/s/%00", "/r/short", "/r/" + "x" * 32, "/pictures/0/a.png"])
def test_a_wrong_address_gets_a_page_for_people(client, path):
    response = client.get(path)
    assert (response.status_code, "There is no study here" in response.text) == (404, True)


def test_a_studys_texts_cannot_carry_script(lab, client):
    attack = "<script>alert(1)</script> [go](javascript:alert(1))"
    opened(lab, consent=attack, public_title="<script>alert(1)</script>", words={"kingdom": attack})
    ids = prolific_ids()
    entry = client.get("/s/tiny", query_string=ids)
    story = boot(client, token_from(decide(client, ids)))["plan"]["steps"][0]["html"]
    for html in (entry.text, story):
        assert "&lt;script&gt;alert(1)" in html
        assert "<script>alert" not in html
        assert 'href="javascript' not in html
    assert entry.headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_a_refusal_that_is_sent_again_is_counted_once(lab, client):
    study = opened(lab)
    for page in ("a" * 32, "a" * 32, "b" * 32):
        shown = decide(client, prolific_ids() | {"page": page}, "decline").text
    assert "Your code" in shown
    assert "completion code" not in shown
    with lab.db.read() as conn:
        assert fills.turned_away(conn, study.id, "live") == {"no_consent": 2}


def test_only_the_reply_to_an_answer_that_came_second_says_so(lab, client):
    opened(lab)
    token = token_from(decide(client, prolific_ids()))
    events = script(lab, token)
    assert "late" not in save(client, token, events).json
    page, questions = ({**event, "load": 7} for event in (events[1], events[-1]))
    assert "late" not in save(client, token, [page]).json
    assert save(client, token, [questions]).json["late"] is True


def test_a_plan_stored_without_a_text_gets_todays(lab, client, monkeypatch):
    opened(lab)
    monkeypatch.setattr(plan, "lines", lambda *_: {"next": "Onward"})
    texts = boot(client, token_from(decide(client, prolific_ids())))["plan"]["texts"]
    assert (texts["next"], texts["answer_clear"]) == ("Onward", "Clear my answer")
