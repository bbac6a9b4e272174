from contextlib import closing

import pytest
from flask import request

from causelab.errors import UserError
from causelab.lab import Lab
from causelab.web import create_app

FORWARDED = {"X-Forwarded-For": "192.0.2.9, 192.0.2.1", "X-Forwarded-Proto": "https"}


def seen(environment, path="/who", **settings):
    with closing(Lab(environment | settings)) as lab:
        app = create_app(lab)
        app.get("/who")(lambda: [request.remote_addr, request.url])
        return app.test_client().get(path, headers=FORWARDED).json


def test_forwarded_headers_count_only_as_far_as_configured(environment):
    assert seen(environment) == ["127.0.0.1", "http://localhost/who"]
    assert seen(environment, CAUSELAB_PROXIES="1") == ["192.0.2.1", "https://localhost/who"]


@pytest.mark.parametrize(("mount", "path"), [("/lab", "/lab/who"), ("/lab", "/who"), ("/w", "/who")])
def test_a_sub_path_holds_whether_or_not_the_proxy_takes_it_off(environment, mount, path):
    _, url = seen(environment, path, CAUSELAB_PUBLIC_URL=f"https://example.org{mount}/")
    assert url == f"http://localhost{mount}/who"


@pytest.mark.parametrize(
    ("name", "value"), [("CAUSELAB_PROXIES", "yes"), ("CAUSELAB_PUBLIC_URL", "example.org")]
)
def test_a_mistaken_setting_is_named(environment, name, value):
    with pytest.raises(UserError, match=name):
        seen(environment, **{name: value})
