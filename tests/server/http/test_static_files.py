import gzip

import pytest

from kabe_server.http.app import create_app
from kabe_server.http.routes import pages
from tests.server.http.conftest import SCRIPT


def test_assets_are_compressed_and_kept_for_ever(client_with):
    client = client_with()
    packed = client.get("/assets/app.1234.js", headers={"Accept-Encoding": "br, gzip"})
    assert (packed.mimetype, packed.content_encoding) == ("text/javascript", "gzip")
    assert gzip.decompress(packed.data) == SCRIPT
    assert packed.cache_control.immutable
    assert "Accept-Encoding" in packed.vary
    assert client.get("/assets/app.1234.js", headers={"Accept-Encoding": "gzip;q=0"}).data == SCRIPT
    assert client.get("/assets/app.5678.js").json["code"] == "not-found"


@pytest.mark.parametrize("path", ["/", "/sw.js"])
def test_files_with_fixed_names_are_checked_each_time(client_with, path):
    client = client_with()
    reply = client.get(path)
    assert reply.cache_control.no_cache
    assert client.get(path, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304


def test_the_api_does_not_wait_for_the_page(services, monkeypatch):
    monkeypatch.setattr(pages, "build_site", lambda branding: pytest.fail("the page was built"))
    assert create_app(services).test_client().get("/puzzles/nurikabe/0").status_code == 200
