"""Pictures, link previews, oEmbed, feeds, the sitemap, and who may frame what."""

import re
from datetime import timedelta
from xml.etree import ElementTree

import pytest

from kabe_rules.formats.svg import render_svg
from kabe_server import catalogue
from kabe_server.daily.weekly_plan import utc_today

PUBLIC = "https://puzzles.example/kabe"
FORGED = {"Host": "evil.example", "X-Forwarded-Host": "evil.example"}
ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture
def site(client_with):
    return client_with(public_url=PUBLIC, site_name='<A & "B">')


def test_a_preview_has_its_tags_at_the_public_address_whatever_the_host(site):
    page = site.get("/p/nurikabe/12", headers=FORGED).text
    tags = dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page))
    assert (tags["title"], tags["url"]) == ("Nurikabe 12", f"{PUBLIC}/p/nurikabe/12")
    assert tags["image"] == f"{PUBLIC}/puzzles/nurikabe/12/image.png"
    assert tags["site_name"] == "&lt;A &amp; &#34;B&#34;&gt;"
    assert 'href="../../#/nurikabe/12"' in page
    assert "ぬりかべ 12" in site.get("/p/nurikabe/12?lang=ja").text


def test_a_picture_has_no_marks_and_is_cached_for_as_long_as_its_code_holds(site):
    example = catalogue.find("nurikabe", "0")
    assert example.board
    assert site.get("/puzzles/nurikabe/0/image.svg").text == render_svg(example.puzzle)
    png = site.get("/puzzles/nurikabe/0/image.png")
    assert (png.mimetype, png.data[:4], png.cache_control.max_age) == ("image/png", b"\x89PNG", 604800)
    assert site.get(png.request.path, headers={"If-None-Match": png.headers["ETag"]}).status_code == 304
    assert site.get("/puzzles/nurikabe/daily/image.svg").cache_control.max_age == 300


@pytest.mark.parametrize(
    "address",
    ["/p/{}", "/embed/{}", "/puzzles/{}/image.png", "/puzzles/{}/image.svg", f"/oembed?url={PUBLIC}/p/{{}}"],
)
def test_no_address_gives_a_coming_daily_or_a_puzzle_that_does_not_exist(site, address):
    assert site.get(address.format("nurikabe/daily")).status_code == 200
    for puzzle in (f"nurikabe/{utc_today() + timedelta(1)}", "nurikabe/99999", "sudoku/1", "nurikabe/none-1"):
        assert site.get(address.format(puzzle)).status_code == 404


def test_oembed_gives_a_frame_within_the_limits_for_this_site_only(site):
    reply = site.get("/oembed", query_string={"url": f"{PUBLIC}/p/nurikabe/12?x=1", "maxwidth": 320}).json
    assert (reply["type"], reply["width"], reply["height"]) == ("rich", 320, 680)
    assert reply["html"].startswith(
        f'<iframe src="{PUBLIC}/embed/nurikabe/12" title="Nurikabe 12" width="320"'
    )
    assert site.get("/oembed?url=https://evil.example/p/nurikabe/12", headers=FORGED).status_code == 404


def test_the_feed_ends_with_today_and_keeps_the_sites_name_as_text(site):
    feed = ElementTree.fromstring(site.get("/feeds/double-choco.atom", headers=FORGED).data)
    assert feed.findtext("title", namespaces=ATOM) == '<A & "B">: the daily Double Choco'
    newest = feed.find("entry", ATOM)
    assert newest.findtext("id", namespaces=ATOM) == f"{PUBLIC}/p/double-choco/{utc_today()}"
    assert feed.findtext("updated", namespaces=ATOM) == f"{utc_today()}T00:00:00Z"
    assert site.get("/feeds/sudoku.atom").status_code == 404


def test_the_sitemap_lists_the_catalogue_and_the_dailies_so_far(site):
    addresses = [node.text for node in ElementTree.fromstring(site.get("/sitemap.xml").data).findall("*/*")]
    assert {f"{PUBLIC}/", f"{PUBLIC}/p/double-choco/12", f"{PUBLIC}/p/nurikabe/{utc_today()}"} < {*addresses}
    assert f"{PUBLIC}/p/nurikabe/{utc_today() + timedelta(1)}" not in addresses
    assert f"Sitemap: {PUBLIC}/sitemap.xml" in site.get("/robots.txt").text


@pytest.mark.parametrize(
    ("origins", "allowed"),
    [(("*",), "'self' *"), (("https://blog.example",), "'self' https://blog.example"), ((), "'none'")],
)
def test_only_the_embed_may_be_framed_and_only_by_the_listed_sites(client_with, origins, allowed):
    client = client_with(embed_origins=origins)
    for address in ("/embed/", "/embed/nurikabe/12"):
        headers = client.get(address).headers
        assert f"frame-ancestors {allowed};" in headers["Content-Security-Policy"]
        assert ("X-Frame-Options" in headers) == (not origins)
    for address in (
        "/",
        "/index.html",
        "/p/nurikabe/12",
        "/puzzles/nurikabe/12/image.svg",
        "/embed/sudoku/1",
    ):
        headers = client.get(address).headers
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
        assert headers["X-Frame-Options"] == "DENY"
