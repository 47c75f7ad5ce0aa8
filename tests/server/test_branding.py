"""The settings that give a site its owner's name and look."""

import json
import random

import pytest

from kabe_server.branding import DARK_PAGE, LIGHT_PAGE, contrast, read_accent
from kabe_server.export.site import build_site
from kabe_server.settings import BadSetting, Settings

HOSTILE = '</title><i x="&">'


def test_the_page_has_the_owners_name_logo_colour_words_and_links_as_text(tmp_path):
    (tmp_path / "logo").write_text("<svg/>")
    environment = {
        "KABE_SITE_NAME": HOSTILE,
        "KABE_LOGO": str(tmp_path / "logo"),
        "KABE_ACCENT": "#164",
        "KABE_ABOUT": f"One.\\nTwo {HOSTILE}",
        "KABE_FOOTER_LINKS": '<b>Blog</b> = https://blog.example/?a="1" | Mail=mailto:me@blog.example',
    }
    site = build_site(precompile=False, branding=Settings.from_environment(environment).branding)
    page = site["index.html"].decode()
    assert "<title>&lt;/title&gt;&lt;i x=&#34;&amp;&#34;&gt;</title>" in page
    assert '<a href="https://blog.example/?a=&#34;1&#34;">&lt;b&gt;Blog&lt;/b&gt;</a>' in page
    assert '<p class="lead">One.</p>' in page
    assert not any(b"<i x=" in content for content in site.values())
    manifest = json.loads(site["manifest.webmanifest"])
    assert (manifest["name"], site[manifest["icons"][0]["src"]]) == (HOSTILE, b"<svg/>")
    [style] = [content for name, content in site.items() if name.endswith(".css")]
    assert b"--accent: light-dark(#116644, #" in style


def test_any_accent_is_legible_in_both_themes():
    rng = random.Random(0)
    for colour in ("fff", "000", "#FFFF00", *(rng.randbytes(3).hex() for _ in range(50))):
        for made, page in zip(read_accent(colour), (LIGHT_PAGE, DARK_PAGE), strict=True):
            assert contrast(tuple(bytes.fromhex(made[1:])), page) >= 4.5


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("KABE_SITE_NAME", "x" * 41),
        ("KABE_LOGO", "no/such/logo.png"),
        ("KABE_LOGO", __file__.replace("test_branding", "conftest")),
        ("KABE_ACCENT", "red;}body{display:none"),
        ("KABE_ABOUT", "a\x1bb"),
        ("KABE_FOOTER_LINKS", "Click=javascript:alert(1)"),
        ("KABE_FOOTER_LINKS", "https://blog.example"),
        ("KABE_PUBLIC_URL", "puzzles.example"),
        ("KABE_PUBLIC_URL", 'https://puzzles.example/"><b>'),
        ("KABE_EMBED_ORIGINS", "https://blog.example; script-src *"),
    ],
)
def test_a_bad_value_is_refused_by_name(variable, value):
    with pytest.raises(BadSetting, match=variable):
        Settings.from_environment({variable: value})


def test_addresses_read_as_people_write_them():
    settings = Settings.from_environment(
        {
            "KABE_PUBLIC_URL": "https://a.example/kabe/",
            "KABE_EMBED_ORIGINS": "https://*.b.example/, http://c:81",
        }
    )
    assert settings.public_url == "https://a.example/kabe"
    assert settings.embed_origins == ("https://*.b.example", "http://c:81")
    assert Settings.from_environment({"KABE_EMBED_ORIGINS": "None"}).embed_origins == ()
