import pytest
from jinja2 import FileSystemBytecodeCache

from causelab.web import create_app
from tests.support import studies
from tests.support.dashboard import Visitor, account


@pytest.fixture(scope="session")
def _compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(lab, _compiled_templates):
    made = create_app(lab)
    made.jinja_env.bytecode_cache = _compiled_templates
    return made


@pytest.fixture
def study(lab):
    return studies.opened(lab)


@pytest.fixture
def join(lab, app, study):
    """A new person with this role in `study`, logged in."""

    def logged_in(role, name=None):
        account(lab, name or role, study, role)
        return Visitor(app).log_in(name or role)

    return logged_in


@pytest.fixture
def owner(join):
    return join("owner")


@pytest.fixture
def admin(lab, app):
    account(lab, "admin", admin=True)
    return Visitor(app).log_in("admin")
