import shutil
from contextlib import closing

import httpx
import pytest
from click.testing import CliRunner
from hypothesis import settings

from causelab.cli import main
from causelab.lab import Lab
from causelab.web import create_app
from tests.support.offline import local_only
from tests.support.postgres import Cluster
from tests.support.server import Server

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("quick")
httpx.HTTPTransport.handle_request = local_only(httpx.HTTPTransport.handle_request)


@pytest.fixture(autouse=True)
def _own_installation(monkeypatch, tmp_path):
    """No test reaches a developer's own data, or Prolific."""
    for name in ("DATABASE_URL", "CAUSELAB_PUBLIC_URL", "PROLIFIC_TOKEN", "PROLIFIC_API_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("CAUSELAB_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def postgres():
    cluster = Cluster()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    home = tmp_path_factory.mktemp("migrated")
    Lab({"CAUSELAB_HOME": str(home)}).close()
    return home


@pytest.fixture
def database():
    """Put `@both_databases` on a test, or in `pytestmark`, to run it on PostgreSQL too."""
    return "sqlite"


@pytest.fixture
def environment(database, tmp_path, request, _migrated):
    home = tmp_path / "home"
    if database == "postgresql":
        return {
            "CAUSELAB_HOME": str(home),
            "DATABASE_URL": request.getfixturevalue("postgres").new_database(),
        }
    shutil.copytree(_migrated, home, dirs_exist_ok=True)
    return {"CAUSELAB_HOME": str(home)}


@pytest.fixture
def lab(environment):
    with closing(Lab(environment)) as opened:
        yield opened


@pytest.fixture
def client(lab):
    return create_app(lab).test_client()


@pytest.fixture
def server(environment):
    """Real gunicorn, on the same installation as `lab`."""
    with Server(environment) as running:
        yield running


@pytest.fixture
def causelab(environment):
    """Run a command, as into a pipe, and check how it ends."""

    def run(*arguments, fails=False, **options):
        result = CliRunner(env=environment).invoke(
            main, list(map(str, arguments)), catch_exceptions=False, **options
        )
        assert bool(result.exit_code) == fails, result.output
        return result

    return run
