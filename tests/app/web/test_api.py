import base64
import hashlib
import io
import re

import jsonschema
import numpy as np
import pandas as pd
import pytest
from sqlalchemy import select

from causelab.lab import tokens
from causelab.store.tables import audit
from tests.support import both_databases
from tests.support.awkward import awkward, take_part
from tests.support.studies import draft, opened

API = "/api/v1"
EXAMPLE = {"name": "tiny", "table": "ratings", "form": "csv", "family": "race"}


def bearer(lab, *studies):
    with lab.db.write() as conn:
        return {"Authorization": f"Bearer {tokens.create(conn, 'script', None, [s.id for s in studies])}"}


@pytest.fixture
def get(lab, client):
    headers = bearer(lab)

    def request(path, status=200, headers=headers):
        response = client.get(API + path, headers=headers, buffered=True)
        assert response.status_code == status, response.text
        return response

    return request


def documented(get):
    """Each operation of the description, with an address to try it at."""
    paths = get("/openapi.json", headers={}).json["paths"]
    query = {"/predictions/{family}": "?w_c=1&w_a=1"}
    return {path.format(**EXAMPLE) + query.get(path, ""): item["get"] for path, item in paths.items()}


def test_the_description_lists_every_route_and_is_true_of_each_reply(lab, client, get):
    study = awkward(lab)
    for _ in range(4):
        take_part(lab, study)
    description = get("/openapi.json").json
    rules = {rule.rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/api/")}
    listed = {
        description["servers"][0]["url"] + re.sub(r"{(\w+)}", r"<\1>", path) for path in description["paths"]
    }
    assert rules == listed | {f"{API}/openapi.json"}
    for path, item in description["paths"].items():
        in_path = [one["name"] for one in item["get"]["parameters"] if one["in"] == "path"]
        assert in_path == re.findall(r"{(\w+)}", path)
    for address, operation in documented(get).items():
        for response, key in ((get(address), "200"), (get(address, 401, {}), "default")):
            promised = operation["responses"][key]
            if schema := promised["content"][response.mimetype].get("schema"):
                jsonschema.validate(response.json, schema | {"components": description["components"]})
    choices = {
        one["name"]: one["schema"] for one in documented(get)["/studies/tiny/ratings.csv"]["parameters"]
    }
    for table in choices["table"]["enum"]:
        get(f"/studies/tiny/{table}.{'psychds' if table == 'all' else 'csv'}")
    for status in choices["status"]["items"]["enum"]:
        get(f"/studies/tiny/wide.jsonl?status={status}")


def test_a_token_reads_only_its_studies_and_cannot_tell_that_others_exist(lab, get):
    opened(lab)
    other = bearer(lab, draft(lab, "mouse-gene-1a"))
    assert [study["name"] for study in get("/studies", headers=other).json["studies"]] == ["mouse-gene-1a"]
    for address in documented(get):
        refused = get(address, 401, {"Authorization": "Bearer wrong"})
        assert refused.headers["WWW-Authenticate"] == "Bearer"
        if "tiny" in address:
            assert get(address, 404, other).json == get(address.replace("tiny", "none"), 404, other).json


@both_databases
def test_a_download_is_logged_and_can_be_checked(lab, get):
    take_part(lab, opened(lab), singular=3)
    response = get("/studies/tiny/ratings.csv?mode=live&version=1")
    assert pd.read_csv(io.BytesIO(response.data))["score"].tolist() == [0.3]
    assert response.headers["Content-Length"] == str(len(response.data))
    digest = base64.b64encode(hashlib.sha256(response.data).digest()).decode()
    assert response.headers["Repr-Digest"] == f"sha-256=:{digest}:"
    assert response.headers["Content-Disposition"] == "attachment; filename=tiny_ratings.csv"
    assert "1 live" in get("/studies/tiny/ratings.csv?mode=preview").headers["Causelab-Note"]
    with lab.db.read() as conn:
        first = conn.execute(
            select(audit.c.actor, audit.c.detail).filter_by(action="exported").order_by("id")
        ).first()
    assert first == ("command line (token script)", "ratings as csv; mode live; version 1")


@both_databases
def test_a_slow_reader_holds_no_connection(lab, client):
    take_part(lab, opened(lab))
    with client.get(f"{API}/studies/tiny/events.csv", headers=bearer(lab)) as unread:
        assert lab.db.engine.pool.checkedout() == 0
        assert unread.data.startswith(b"participant,")


def test_a_failure_midway_is_an_error_and_not_a_short_file(lab, get, monkeypatch):
    def fail(*_):
        raise RuntimeError

    take_part(lab, opened(lab))
    monkeypatch.setattr("causelab.store.reading.step_keys", fail)
    assert get("/studies/tiny/trials.csv", 500).json["status"] == 500


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/studies/tiny/recruiter_ids.csv", 403, "editors"),
        ("/studies/tiny/rating.csv", 404, "`ratings`"),
        ("/studies/tiny/ratings.pdf", 404, "no format `pdf`"),
        ("/studies/tiny/ratings", 404, "openapi.json"),
        ("/studies/%00/ratings.csv", 404, "no such study"),
        ("/studies/tiny/ratings.csv?mod=simulated", 400, "Did you mean `mode`"),
        ("/studies/tiny/ratings.csv?mode=live&mode=preview", 400, "only once"),
        ("/studies/tiny/fits?version=4", 400, "no version 4"),
        ("/predictions/races", 404, "`race`"),
        ("/predictions/race?w_c=1", 400, "needs `w_a`"),
        ("/predictions/race?w_c=1&w_a=nan", 400, "`w_a`: 'nan' is not a number"),
        ("/predictions/race?w_c=2&w_a=1", 400, "`w_c` must"),
        ("/predictions/race?w_c=1&w_a=1&group_size=4", 400, "`group_size` does not apply"),
        ("/predictions/rates?group_size=9&treated=1,2&control=1,2,3", 400, "period"),
        (
            "/predictions/contingency?treated_with=1&treated_without=1&control_with=1&control_without=1&prior_c=1",
            400,
            "prior_c",
        ),
    ],
)
def test_errors_are_json_and_name_the_cause(lab, get, address, status, cause):
    opened(lab)
    assert cause in get(address, status).json["error"]


def test_the_api_only_reads(client):
    response = client.post(f"{API}/studies")
    assert (response.json["status"], "GET" in response.allow) == (405, True)


def test_a_design_and_its_predictions_need_no_runs(lab, get):
    draft(lab, "mouse-gene-2")
    design = get("/studies/mouse-gene-2/design").json
    assert (design["version"], design["quota"], len(design["within"]["table"])) == (None, 41, 14)
    assert [cell["condition"] for cell in design["cells"]] == ["general", "singular"]
    found = get("/studies/mouse-gene-2/predictions").json["predictions"]
    strength = {row["levels"]["table"]: row["models"]["power"] for row in found}
    assert (len(found), strength["6 v 4"], strength["8 v 8"]) == (28, 0.5, None)


def test_fits_are_those_of_the_exported_ratings(lab, get, causelab):
    causelab("simulate", "watchtower-2", "-n", 10, "--seed", 1)
    ratings = pd.read_csv(io.BytesIO(get("/studies/watchtower-2/ratings.csv?mode=simulated").data))
    means = ratings.groupby("condition")[["score", "generalized"]].mean()
    fits = {fit["model"]: fit for fit in get("/studies/watchtower-2/fits?mode=simulated").json["fits"]}
    assert fits["generalized"]["r"] == pytest.approx(np.corrcoef(means.T)[0, 1])
    assert fits["standard"]["r"] is None
    assert get("/studies/watchtower-2").json["runs"] == {"live": 0, "preview": 0, "simulated": 10}
    assert "10 simulated" in get("/studies/watchtower-2/fits").json["notes"][0]


def test_one_case_is_predicted(get):
    race = get("/predictions/race?w_c=0.8&w_a=0.5&alpha=0.25").json["models"]
    assert race["generalized"] == pytest.approx((0.8 - 0.8 * 0.5 * 0.25) / (0.8 + 0.5 - 0.8 * 0.5))
    rates = get("/predictions/rates?group_size=10&treated=4,2&control=1,1&weights=flat").json["models"]
    assert rates["rate_power"] == pytest.approx((6 - 2) / (10 - 2))
    counts = "treated_with=8&treated_without=0&control_with=8&control_without=0"
    assert get(f"/predictions/contingency?{counts}").json["models"]["power"] is None


def test_an_input_is_read_as_its_own_family_declares_it(get):
    assert get("/predictions/chain?treated=0.49&control=0&links=2").json["models"]["link_delta_p"] == 0.7
    assert "`treated`: '4,2' is not a number" in get("/predictions/chain?treated=4,2", 400).json["error"]
    assert get("/predictions/omission?outcome=missed&noise=0").json["models"]["simulation"] == 1
    paths = "&".join(f"share_{x}=1,1&w_{x}=1,0&shape_{x}=1,1&scale_{x}=1,1" for x in "ca")
    assert get(f"/predictions/mechanisms?{paths}&possible_a=1,0").json["models"]["mechanism"] == 0.25


def test_the_families_are_listed_with_their_ranges(get):
    found = get("/families").json["families"]
    assert found["chain"]["inputs"]["links"]["values"] == {"type": "integer", "minimum": 1, "maximum": 10**6}
    assert found["race"]["inputs"]["shape_c"]["values"] == {"type": "number", "exclusiveMinimum": 0}
    assert found["omission"]["inputs"]["outcome"]["values"] == {"enum": ["through", "missed"]}
    assert found["rates"]["models"]["power"]["values"] == {"type": "number", "minimum": -1, "maximum": 1}
    assert found["race"]["required"] == ["w_c", "w_a"]
