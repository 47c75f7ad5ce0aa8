import gzip
import json
import re
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kabe_rules.text.catalogue import LANGUAGES
from kabe_server.cli.commands.site import command
from kabe_server.export.site import build_site
from kabe_server.export.site.build import DEEP_EMBED, EMBED, PAGE_ROOTS
from kabe_server.export.site.modules import Module
from kabe_server.export.site.precompiling import precompiled

needs_node = pytest.mark.skipif(shutil.which("node") is None, reason="precompiling needs Node on PATH")
SMALL = Module("small", "def double(n: int) -> int:\n    return 2 * n\n", False)


@pytest.fixture(scope="module")
def site():
    return build_site()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KABE_SITE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_page_names_only_its_own_files_by_relative_paths(site):
    page = site["index.html"].decode()
    loaded = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"#]*)"', page)
    loaded += [re.search(f' data-{language}="(.+?)"', page)[1] for language in LANGUAGES]
    icons = [icon["src"] for icon in json.loads(site["manifest.webmanifest"])["icons"]]
    assert {*loaded, *icons, *fetched_on_demand(site), *PAGE_ROOTS, "sw.js"} == set(site)


def fetched_on_demand(site):
    (app,) = [content.decode() for name, content in site.items() if name.startswith("assets/app.")]
    return re.findall(r'"script": "(assets/[^"]+)"', app)


def test_a_feature_that_is_fetched_on_demand_is_in_its_own_script_alone(site):
    for part in (b'"kabe_web.features.editor.draft": [', b"page.editor."):
        assert [name.split(".")[0] for name, content in site.items() if part in content] == ["assets/editor"]


def test_nothing_inline_breaks_the_content_policy(site):
    assert not re.search(r"<style|<script(?![^>]* src=)| style=| on[a-z]+=", site["index.html"].decode())


def test_the_service_worker_keeps_every_asset(site):
    assert all(name.encode() in site["sw.js"] for name in site if name.startswith("assets/"))


def test_a_change_renames_its_asset_and_makes_a_new_service_worker(site):
    elsewhere = build_site("https://example.org/api/")
    assert b'data-api="https://example.org/api"' in elsewhere["index.html"]
    assert elsewhere["sw.js"] != site["sw.js"]
    from_source = build_site(precompile=False)
    assert all(
        site.get(name, content) == content for name, content in from_source.items() if "assets/" in name
    )


def test_the_api_address_stays_text():
    assert b"<blink" not in build_site('/"><blink>')["index.html"]


def test_the_page_is_under_600_kb_and_each_feature_that_it_fetches_later_under_60(site):
    sizes = {name: len(gzip.compress(content, 6)) for name, content in site.items()}
    del sizes[EMBED], sizes[DEEP_EMBED]  # A visit loads one page.
    assert max(sizes.pop(name) for name in fetched_on_demand(site)) < 60_000
    assert sum(sizes.values()) < 600_000


def test_building_imports_none_of_the_page():
    script = (
        "from kabe_server.export import site; import sys; site.build_site(); print('kabe_web' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_lean_source_keeps_only_what_runs():
    source = '''"""Doc."""
from __future__ import annotations
if TYPE_CHECKING:
    from typing import Any
class Empty:
    """Doc."""
    size: int
async def twice(n: int = 1, *rest: Any) -> int:
    total: int = 2 * n
    return total
'''
    lean = "class Empty:\n    pass\n\nasync def twice(n=1, *rest):\n    total = 2 * n\n    return total\n"
    assert Module("m", source, False).lean_source() == lean


@needs_node
def test_a_prebuilt_cache_serves_without_node_but_never_stale_code(cache, monkeypatch):
    built = precompiled([SMALL])
    assert "double" in built["small"]
    monkeypatch.setenv("PATH", "")
    assert precompiled([SMALL]) == built
    assert precompiled([Module("small", "changed = True", False)]) == {}


@needs_node
def test_the_output_is_repeatable_and_the_cache_does_not_grow(cache):
    module = Module("small", "double = lambda n: 2 * n", False)
    first = precompiled([module])
    precompiled([SMALL])
    assert precompiled([module]) == first
    assert len(list(cache.iterdir())) == 1


@needs_node
def test_a_module_compiles_alike_whatever_is_compiled_with_it(cache):
    """Otherwise two replicas whose caches differ would disagree on the script's hashed name."""
    alone = precompiled([SMALL])["small"]
    shutil.rmtree(cache)
    other = Module("other", "twice = [lambda n: n for _ in range(2)]", False)
    assert precompiled([other, SMALL])["small"] == alone


@needs_node
def test_a_disk_that_takes_no_cache_does_no_harm(cache):
    cache.write_text("a file, where the folder should be")
    assert list(precompiled([SMALL])) == ["small"]


def test_a_broken_node_leaves_the_source(cache, tmp_path, monkeypatch, caplog):
    (tmp_path / "node").write_text("#!/bin/sh\necho too old >&2\nexit 1\n")
    (tmp_path / "node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert precompiled([SMALL]) == {}
    assert "too old" in caplog.text


def test_the_command_writes_the_page_and_leaves_other_files(tmp_path):
    (tmp_path / "robots.txt").write_text("mine")
    result = CliRunner().invoke(command, [str(tmp_path), "--api", "https://example.org"])
    assert result.exit_code == 0, result.output
    written = {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in tmp_path.rglob("*.*")}
    assert written == {**build_site("https://example.org"), "robots.txt": b"mine"}


@pytest.mark.parametrize("url", ["example.org", "ftp://example.org", "https://", "http://[", "/api?x=1"])
def test_the_command_refuses_an_address_that_cannot_work(tmp_path, url):
    result = CliRunner().invoke(command, [str(tmp_path), "--api", url])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "--api" in result.output


def test_the_command_says_when_it_cannot_write(tmp_path):
    (tmp_path / "assets").write_text("in the way")
    result = CliRunner().invoke(command, [str(tmp_path)])
    assert result.exit_code == 2
    assert "cannot write" in result.output


def test_the_command_replaces_its_own_page_and_no_other(tmp_path, site):
    page = tmp_path / "index.html"
    page.write_text("mine")
    result = CliRunner().invoke(command, [str(tmp_path)])
    assert (result.exit_code, page.read_text(), list(tmp_path.iterdir())) == (2, "mine", [page])
    page.write_bytes(site["index.html"])
    assert CliRunner().invoke(command, [str(tmp_path)]).exit_code == 0
