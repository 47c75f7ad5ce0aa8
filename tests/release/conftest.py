import pytest

from tests.live_server import LiveServer
from tests.release.recordings import restore_database


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Today's server, started on the released database."""
    with LiveServer(data_dir=restore_database(tmp_path_factory.mktemp("data")), time_limit=60) as live:
        yield live
