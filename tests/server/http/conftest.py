from dataclasses import replace

import pytest

from kabe_server.export.site.build import PAGE_ROOTS
from kabe_server.http.app import create_app
from kabe_server.http.routes import pages

SCRIPT = b"let kabe;" * 100
SITE = {**dict.fromkeys(PAGE_ROOTS, b"<p>Kabe</p>"), "sw.js": SCRIPT, "assets/app.1234.js": SCRIPT}


@pytest.fixture
def client_with(services, monkeypatch):
    """`client_with(**settings)` gives a client of a new application, whose page is SITE."""
    monkeypatch.setattr(pages, "build_site", lambda branding: SITE)

    def make(**changes):
        monkeypatch.setattr(services, "settings", replace(services.settings, **changes))
        return create_app(services).test_client()

    return make
