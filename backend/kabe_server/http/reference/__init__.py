"""The interactive reference at `/docs`: Swagger UI, served from our own files."""

import base64
import re
from importlib.resources import files
from urllib.parse import unquote_to_bytes

EMBEDDED_IMAGE = re.compile(r"""url\((?:"(data:(?:[^"\\]|\\.)*)"|(data:[^)]*))\)""")
"""A `data:` URL in a style sheet, with quotes (group 1) or without (group 2)."""


def build_docs() -> dict[str, bytes]:
    """Give the reference's files by name.

    Our content policy forbids `data:` images, so each one in Swagger UI's style sheet moves to a file.
    """
    swagger = files("flask_swagger_ui") / "dist"
    folder = {path.name: path.read_bytes() for path in (files(__name__) / "static").iterdir()}
    folder["swagger-ui-bundle.js"] = (swagger / "swagger-ui-bundle.js").read_bytes()
    folder["icon.png"] = (swagger / "favicon-32x32.png").read_bytes()

    def move_to_file(match: re.Match[str]) -> str:
        media_type, content = decode_data_url(match[2] or match[1].replace('\\"', '"'))
        name = f"image-{len(folder)}.{media_type.partition('/')[2].removesuffix('+xml')}"
        folder[name] = content
        return f"url({name})"

    styles = (swagger / "swagger-ui.css").read_text("utf-8")
    folder["swagger-ui.css"] = EMBEDDED_IMAGE.sub(move_to_file, styles).encode()
    return folder


def decode_data_url(url: str) -> tuple[str, bytes]:
    """Give the media type and the content of a `data:` URL (RFC 2397).

    `urlopen` can read these too, but it first asks the system for its proxies, and on macOS that is not
    safe in a forked process such as gunicorn's.
    """
    header, _, data = url.removeprefix("data:").partition(",")
    content = unquote_to_bytes(data)
    return header.partition(";")[0], base64.b64decode(content) if header.endswith(";base64") else content
