"""Links as mail programs, chats and recruiters leave them."""

import re

import pytest

from causelab.store import identities
from causelab.study.document import StudyError
from causelab.study.loading import load
from tests.support.people import complete, prolific_ids, stored_run
from tests.support.studies import opened, rows, source

OTHER = {"source": "other"}


def follow(client, link, decision="agree"):
    """Open a link, and send its form as a browser that remembers nothing does."""
    page = client.get(link, follow_redirects=True)
    if page.status_code != 200:
        return page
    fields = dict(re.findall(r'<input type="hidden"[^>]* name="(\w+)" value="([^"]*)"', page.text))
    return client.post(re.search(r'action="([^"]*)"', page.text)[1], data=fields | {"decision": decision})


def identity(lab, response):
    assert response.status_code == 303
    run = stored_run(lab, response.location.rpartition("/")[2])
    with lab.db.read() as conn:
        return identities.of_run(conn, run.id)


def test_every_clear_form_of_a_prolific_link_is_one_person(lab, client):
    study = opened(lab)
    clean = "PROLIFIC_PID=5fa1&STUDY_ID=6ab2&SESSION_ID=7cd3"
    assert identity(lab, follow(client, f"/s/tiny?{clean}"))[1:] == ("5fa1", "7cd3", "6ab2")
    run_page = client.get(f"/s/tiny?{clean}").location
    queries = [
        *(
            clean.replace("&", each)
            for each in ("&amp;", "&amp;amp;", "&amp%3B", "%26", ";", "?", "\\u0026", "&%20")
        ),
        *(
            clean + each
            for each in (".", ").", "%20", "%C2%A0", "%E2%80%8B", "%3E", "%22", "/", "?utm=1", "&fbclid=x")
        ),
        clean.lower(),
        clean.replace("=", "%3D").replace("&", "%26"),
        f"ref=mail?{clean}",
        f"PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}&{clean}&{clean}",
    ]
    links = [f"/s/tiny?{query}" for query in queries]
    links += [
        start + clean
        for start in ("/s/tiny/?", "/s/Tiny?", "/s/tiny&", "/s/tiny%3F", "/s/tiny%20?", "/s//tiny?")
    ]
    links += [run_page + end for end in ("/", ".", ")%20")]
    for link in links:
        page = client.get(link, follow_redirects=True)
        assert (link, page.status_code, page.request.path) == (link, 200, run_page)
    assert len(rows(lab, study, "participants")) == 1


@pytest.mark.parametrize(
    ("query", "person"),
    [
        ("id=55501.", "55501"),
        ("ID=%2255501%22,", "55501"),
        ("id=a.b+c@x.org.", "a.b+c@x.org"),
        ("id=nana", "nana"),
        ("id=55501&back=%2Fportal%3Fid%3D9", "55501"),
        ("id=Ab_-", "Ab_-"),
        ("ID=7&id=55501", "55501"),
        ("id=SURVEY_CODE&id=55501", "55501"),
        ("id=55501&next=https%3A%2F%2Fx.org%2F%3Fid%3D9", "55501"),
    ],
)
def test_another_recruiters_id_is_read_without_what_clings_to_it(lab, client, query, person):
    opened(lab, recruitment=OTHER)
    assert identity(lab, follow(client, f"/s/tiny?{query}")).person == person


def test_a_placeholder_or_a_choice_of_two_ids_is_no_id(lab, client):
    study = opened(lab, recruitment=OTHER)
    values = [
        "SURVEY_CODE",
        "%SURVEY_CODE%",
        "survey-code.",
        "workerId",
        "XXXX",
        "id",
        "[id]",
        "${e://Field/id}",
    ]
    for value in [*values, "ResponseID", "12;34", "AB%2312", "1&id=2", "&next=https://x.org/?id=9"]:
        assert (value, follow(client, f"/s/tiny?id={value}").status_code) == (value, 400)
    assert rows(lab, study, "participants") == []


@pytest.mark.parametrize("path", ["/s/tiny.v2", "/s/tiny/other", "/s/tiny_2", "/s/.", "/s/tin"])
def test_a_link_that_may_mean_another_study_is_not_guessed_at(lab, client, path):
    opened(lab, recruitment={"source": "anonymous"})
    assert client.get(path, follow_redirects=True).status_code == 404


def test_each_way_of_having_taken_part_gets_advice_that_fits(lab, client):
    ids = prolific_ids()
    complete(lab, opened(lab, "earlier", extends="watchtower-2"), ids)
    opened(lab, recruitment=OTHER | {"not_after": ["earlier"]})
    assert "a related study" in follow(client, f"/s/tiny?id={ids['PROLIFIC_PID']}").text
    assert follow(client, "/s/tiny?id=55501").status_code == 303
    assert "the browser and the device on which you began" in follow(client, "/s/tiny?id=55501").text


def problem_with(url, source_name="other"):
    try:
        load(
            source(
                "tiny", recruitment={"source": source_name, "return_url": f"https://pool.example.org/{url}"}
            )
        )
    except StudyError as error:
        (problem,) = error.problems
        assert problem.key == "recruitment.return_url"
        return problem.message
    return None


@pytest.mark.parametrize(
    "placeholder",
    ["${e://Field/id}", "${id}", "{{id}}", "{ID}", "%SURVEY_CODE%", "[%id%]", "XXXX", "<id>", "%7Bid%7D"],
)
def test_a_way_back_with_another_tools_placeholder_is_refused(placeholder):
    assert "does not fill in" in problem_with(f"credit?who={{id}}&survey_code={placeholder}")


def test_a_way_back_names_the_person_if_and_only_if_there_is_an_id():
    assert "whom to credit" in problem_with("credit?survey_code={code}")
    assert "brings no id" in problem_with("credit?who={id}", "anonymous")
    for url in ("c?who={id}&code={code}", "done#{id}", "c?to=%2Fa%2Fb%C3%A9&f[a]=1&who={id}"):
        assert problem_with(url) is None
    assert problem_with("done?code={code}", "anonymous") is None
