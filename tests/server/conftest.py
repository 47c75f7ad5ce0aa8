from contextlib import closing

import pytest

from kabe_server.http.app import create_app
from kabe_server.services import WebServices
from kabe_server.settings import Settings
from kabe_server.store.database import Database
from kabe_server.store.feedback import FeedbackStore
from kabe_server.store.tallies import TallyStore
from tests.server.backends import Postgres, Redis
from tests.server.processes import Gate


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with closing(Redis(tmp_path)) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    """With an empty database of each sort in turn."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return Settings(
        data_dir=tmp_path / "data",
        database_url=url,
        workers=1,
        spare_workers=0,
        daily_ahead=0,
        rate_limit=None,
    )


@pytest.fixture
def database(settings):
    with closing(Database(settings)) as database:
        yield database


@pytest.fixture(scope="session")
def services(tmp_path_factory):
    settings = Settings(
        data_dir=tmp_path_factory.mktemp("data"), workers=1, spare_workers=0, time_limit=60, rate_limit=None
    )
    with closing(WebServices(settings)) as services:
        yield services


@pytest.fixture(scope="session")
def client(services):
    return create_app(services).test_client()


@pytest.fixture
def gate(tmp_path, monkeypatch):
    gate = Gate(tmp_path, monkeypatch)
    yield gate
    gate.open()  # or a failed test could leave a process waiting for ever


@pytest.fixture
def feedback(database):
    return FeedbackStore(database)


@pytest.fixture
def tallies(database):
    return TallyStore(database)


@pytest.fixture
def environment(settings):
    return {"KABE_DATA_DIR": str(settings.data_dir), "KABE_DATABASE_URL": settings.database_url or ""}
