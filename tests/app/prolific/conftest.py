import pytest

from causelab.prolific import client, drafting, recruiting, sync
from causelab.prolific.pay.accounts import Books
from tests.support import people, studies
from tests.support.dashboard import logged
from tests.support.prolific import PUBLIC_URL, Prolific


@pytest.fixture(scope="session")
def _stand_in():
    with Prolific() as running:
        yield running


@pytest.fixture
def prolific(_stand_in, monkeypatch):
    monkeypatch.setattr(client, "WAITS", (0, 0, 0, 0))
    _stand_in.reset()
    return _stand_in


@pytest.fixture
def environment(environment, prolific):
    return environment | prolific.environment | {"CAUSELAB_PUBLIC_URL": PUBLIC_URL}


@pytest.fixture
def study(lab):
    return studies.opened(lab, minutes=6)


@pytest.fixture
def listing(publish):
    """The id of the study's published listing: 4 places at 0.80."""
    return publish()


@pytest.fixture
def publish(lab, study):
    def one(**wishes):
        made = drafting.draft(
            lab, study, PUBLIC_URL, drafting.Wishes(**{"reward": 80} | wishes), "test"
        ).listing
        recruiting.buy(lab, study, None, recruiting.order(lab, study).stamp, "test")
        return made.id

    return one


@pytest.fixture
def finish(lab, study, prolific, listing):
    """Someone takes the whole study, and Prolific lists them. Returns their ids and run."""

    def one(status="AWAITING REVIEW", **more):
        ids = prolific.submit(listing, status, **{"code": study.codes["completed"]} | more)
        return ids, people.complete(lab, study, ids)

    return one


@pytest.fixture
def synced(lab, study):
    return lambda: sync.sync_study(lab, study.id)


@pytest.fixture
def books(lab, study):
    def read():
        return Books.read(lab, study)

    return read


@pytest.fixture
def command(causelab):
    """Run `causelab prolific NAME tiny ...`, and return what it said."""
    return lambda name, *more, **options: causelab("prolific", name, "tiny", *more, **options).stderr


@pytest.fixture
def log(lab, study):
    """The log's entries since the study was published, as "action: detail"."""

    def read():
        entries = [f"{action}: {detail}" for _, action, detail in logged(lab, study)]
        return entries[next((n + 1 for n, each in enumerate(entries) if each.startswith("published")), 0) :]

    return read
