"""Pictures that are refused, and refused from their first bytes."""

import struct
import zlib
from random import Random

import pytest
from PIL import Image, ImageFile

from kabe_rules import BadPuzzle, TooLarge
from kabe_server.errors import NotInstalled
from kabe_server.scanning import header
from kabe_server.scanning.picture import decode
from tests.server.scanning.pictures import NURIKABE, drawn, encoded

SMALL = Image.new("RGB", (30, 20), "white")


def refusal(data, error_type=BadPuzzle):
    with pytest.raises(error_type) as caught:
        decode(data)
    return caught.value.cause


def png_claiming(width, height, padding=0):
    data = encoded(SMALL)
    chunk = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + chunk + struct.pack(">I", zlib.crc32(chunk)) + data[33:] + bytes(padding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png_claiming(8000, 6251, padding=10**6), "too-many-pixels"),
        (png_claiming(10**5, 10**5), "too-many-pixels"),
        (png_claiming(32_001, 2), "too-many-pixels"),
        (png_claiming(7000, 7000), "too-compressed"),
        (png_claiming(30, 20, padding=15 * 2**20), "too-many-bytes"),
        (b"RIFF\0\0\0\0WEBPVP8X" + bytes(8) + b"\xfe\x3f\0" * 2, "too-many-pixels"),
    ],
    ids=range(6),
)
def test_a_picture_past_a_limit_is_not_decoded(data, cause, monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("it was decoded"))
    assert refusal(data, TooLarge).id == f"scanning.{cause}"


def test_a_picture_at_the_limit_is_opened():
    assert header.open_picture(png_claiming(8000, 6250, padding=10**6)).size == (8000, 6250)


@pytest.mark.parametrize("options", [{}, {"lossless": True}, {"exif": b"Exif\0\0II*\0\x08\0\0\0\0\0"}])
def test_each_layout_of_webp_gives_its_size(options):
    assert header._webp_size(encoded(SMALL, "WEBP", **options)) == SMALL.size


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        *[(encoded(SMALL, name), name) for name in ("PDF", "GIF", "TIFF", "BMP")],
    ],
    ids=range(5),
)
def test_another_format_is_named(data, name):
    cause = refusal(data)
    assert (cause.id, cause.arguments) == ("scanning.other-format", {"format": name})


def test_text_and_half_a_picture_are_told_apart():
    data = encoded(drawn(NURIKABE))
    assert refusal(b"3x2:2e").id == "scanning.not-a-picture"
    assert refusal(data[: len(data) // 2]).id == "scanning.damaged"


@pytest.mark.parametrize("junk", [b"\0", b"\xff", b"\xff\xfe\0\x02"])
def test_a_jpeg_may_have_some_padding_but_its_header_must_end(junk):
    data = encoded(SMALL, "JPEG")
    tables = data.index(b"\xff\xdb")

    def padded(length):
        return data[:tables] + junk * (length // len(junk)) + data[tables:]

    assert decode(padded(20_000)).width == SMALL.width
    assert refusal(padded(200_000)).id == "scanning.damaged"


def test_without_opencv_the_extra_is_named(monkeypatch):
    monkeypatch.setattr(header, "find_spec", lambda name: name != "cv2")
    assert refusal(encoded(SMALL), NotInstalled).id == "scanning.not-installed"


@pytest.mark.filterwarnings("ignore::UserWarning")  # of damaged EXIF data
@pytest.mark.parametrize("file_format", header.READABLE)
def test_a_damaged_file_is_decoded_or_refused(file_format):
    exif, random = Image.Exif(), Random(1)
    exif[274] = 6
    whole, outcomes = encoded(SMALL, file_format, exif=exif), set()
    for _ in range(200):
        data = bytearray(whole)
        data[random.randrange(len(data))] = random.randrange(256)
        try:
            outcomes.add(decode(bytes(data)).width > 0)
        except BadPuzzle:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_pdf_has_advice_of_its_own():
    pdf, gif = (str(refusal(encoded(SMALL, name))).replace(name, "") for name in ("PDF", "GIF"))
    assert pdf != gif
