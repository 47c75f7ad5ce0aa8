import re
import urllib.request
from io import BytesIO
from xml.etree import ElementTree

import pytest
from PIL import Image

from kabe_server.http.reference import build_docs, decode_data_url


def test_the_docs_page_needs_nothing_but_our_own_files(client):
    links = re.findall(r'(?:src|href)="([^"]+)"', client.get("/docs").text)
    images = re.findall(r"url\(([^)]+)\)", client.get("/docs/swagger-ui.css").text)
    assert len(links) > 3 < len(images)
    assert {client.get(f"/{link}").status_code for link in links} == {200}
    assert {client.get(f"/docs/{image}").mimetype.partition("/")[0] for image in images} == {"image"}


@pytest.mark.parametrize(
    ("url", "media_type", "content"),
    [
        ("data:image/png;base64,AP8+/w==", "image/png", b"\x00\xff\x3e\xff"),
        ("data:image/svg+xml;charset=utf-8;base64,PHN2Zy8%2B", "image/svg+xml", b"<svg/>"),
        (
            "data:image/svg+xml;utf8,%3Ca b='#1,2+3;base64'/>é",
            "image/svg+xml",
            "<a b='#1,2+3;base64'/>é".encode(),
        ),
    ],
)
def test_a_data_url_is_decoded(url, media_type, content):
    assert decode_data_url(url) == (media_type, content)


def test_every_image_is_whole_and_none_is_opened_as_a_url(monkeypatch):
    monkeypatch.setattr(urllib.request.OpenerDirector, "open", lambda *_: pytest.fail("urlopen was called"))
    images = {name: content for name, content in build_docs().items() if name.startswith("image-")}
    assert images
    for name, content in images.items():
        if name.endswith(".svg"):
            assert ElementTree.fromstring(content).tag.endswith("svg")
        else:
            Image.open(BytesIO(content)).verify()
