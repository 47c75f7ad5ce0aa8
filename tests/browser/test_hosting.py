"""The page on a static host, without a network, from source, and across releases."""

import os
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from kabe_engine import solve
from kabe_server import catalogue
from kabe_server.cli.commands.site import command
from kabe_server.export.site import build_site
from tests.browser.driver import play_address
from tests.browser.replies import NO_NETWORK
from tests.live_server import wait_for


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(QuietFiles, directory=root))
        self.folder = root / "games" / "kabe"
        self.url = f"http://127.0.0.1:{self.server_port}/games/kabe/"
        threading.Thread(target=self.serve_forever, args=[0.05]).start()

    def publish(self, api):
        assert CliRunner().invoke(command, [str(self.folder), "--api", api]).exit_code == 0

    def stop(self):
        self.shutdown()
        self.server_close()


@pytest.fixture
def host(tmp_path):
    static = StaticHost(tmp_path)
    yield static
    static.stop()


def page_caches(tab):
    return [name for name in tab.page.evaluate("caches.keys()") if name.startswith("kabe-page")]


def test_after_one_visit_it_plays_offline_and_verifies_when_the_server_is_back(visit, host, server):
    host.publish(server.url)
    tab = visit(url=host.url, service_workers="allow")
    devtools = tab.page.context.new_cdp_session(tab.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    tab.page.wait_for_function(
        "() => navigator.serviceWorker.controller && localStorage['kabe:kept:double-choco']"
    )

    host.stop()
    tab.expected_errors = NO_NETWORK
    tab.page.context.set_offline(True)
    entry = [entry for entry in catalogue.entries("double-choco") if entry.puzzle.grid.size <= 64][-1]
    tab.reload().go(f"#/double-choco/{entry.code}")
    tab.fill_in(entry.puzzle, solve(entry.puzzle).solution)
    expect(tab("#detail")).to_contain_text("when the server is back")
    expect(tab.reload()("#detail")).to_contain_text("when the server is back")
    tab.page.context.set_offline(False)
    expect(tab("#detail")).to_have_text("Verified by the server.")
    tab.page.context.set_offline(True)
    expect(tab.open("?lang=ja#/about")("#menu")).to_have_attribute("aria-label", "メニュー")


def test_a_new_release_replaces_the_cached_one(visit, host, server):
    host.publish(server.url)
    tab = visit(url=host.url, service_workers="allow")
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    (old,) = page_caches(tab)
    new_api = server.url.replace("127.0.0.1", "localhost")
    host.publish(new_api)
    # The host compares times in whole seconds, which two releases of a test could share.
    for name in ("index.html", "sw.js"):
        os.utime(host.folder / name, (time.time() + 5,) * 2)
    expect(tab.reload()("html")).to_have_attribute("data-api", new_api)
    wait_for(lambda: len(names := page_caches(tab)) == 1 and names != [old], "the new cache alone")
    host.stop()
    expect(tab.reload()("html")).to_have_attribute("data-api", new_api)


def test_from_source_and_with_no_api_there_is_still_a_game(visit, host):
    for name, content in build_site(precompile=False).items():
        (host.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (host.folder / name).write_bytes(content)
    tab = visit(url=host.url, expected_errors=("Failed to load resource",))
    expect(tab("#toast")).to_contain_text("needs no server")
    tab.go(play_address("3x2:2e")).drag((0.5, 1.5), (2.5, 1.5), (2.5, 0.5))
    assert tab.status == "solved"
    expect(tab("#detail")).to_contain_text("when the server is back")
