"""Telling a picture from text by its first bytes."""

_SIGNATURES = (
    (0, b"\x89PNG\r\n\x1a\n", "PNG"),
    (0, b"\xff\xd8\xff", "JPEG"),
    (8, b"WEBPVP8", "WEBP"),
    (0, b"%PDF-", "PDF"),
    (4, b"ftypavi", "AVIF"),
    *[(4, b"ftyp" + brand, "HEIC") for brand in (b"hei", b"hev", b"mif1", b"msf1")],
    *[(0, start, "GIF") for start in (b"GIF87a", b"GIF89a")],
    *[(0, start, "TIFF") for start in (b"II*\0", b"MM\0*")],
)


def picture_format(start: bytes) -> str | None:
    """Name the format of the picture that begins with these bytes, even one that Kabe cannot read."""
    if start.startswith(b"BM") and start[6:10] == bytes(4):
        return "BMP"
    return next((name for offset, mark, name in _SIGNATURES if start.startswith(mark, offset)), None)
