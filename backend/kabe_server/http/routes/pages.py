"""The page at `/`, and the API's docs at `/docs`."""

import re
from importlib.resources import files
from urllib.request import urlopen

from flask import Flask
from werkzeug.routing import PathConverter

from kabe_server.export.site import build_site
from kabe_server.http.static_files import Folder

EMBEDDED_IMAGE = re.compile(r"""url\((?:"(data:(?:[^"\\]|\\.)*)"|(data:[^)]*))\)""")


class FileName(PathConverter):
    """A path with an extension. Any path would do, but then a wrong method on a route would be a 404."""

    regex = r"[^/].*\.[a-z0-9]+"


def install(app: Flask) -> Folder:
    """Gives the page's folder, which takes seconds to build."""
    page, docs = Folder(build_site), Folder(_build_docs)
    app.url_map.converters["file"] = FileName
    app.add_url_rule("/", "page", lambda: page.reply("index.html"))
    app.add_url_rule("/<file:name>", "page_file", page.reply)
    app.add_url_rule("/docs", "docs", lambda: docs.reply("index.html"))
    app.add_url_rule("/docs/<name>", "docs_file", docs.reply)
    return page


def _build_docs() -> dict[str, bytes]:
    """Swagger UI, with its embedded images moved to files, as the content policy demands."""
    swagger = files("flask_swagger_ui") / "dist"
    folder = {path.name: path.read_bytes() for path in (files(__package__) / "docs_page").iterdir()}
    folder["swagger-ui-bundle.js"] = (swagger / "swagger-ui-bundle.js").read_bytes()
    folder["icon.png"] = (swagger / "favicon-32x32.png").read_bytes()

    def move_to_file(match: re.Match[str]) -> str:
        with urlopen((match[2] or match[1].replace('\\"', '"')).replace("#", "%23")) as image:
            name = f"image-{len(folder)}.{image.headers.get_content_subtype().removesuffix('+xml')}"
            folder[name] = image.read()
        return f"url({name})"

    styles = (swagger / "swagger-ui.css").read_text("utf-8")
    folder["swagger-ui.css"] = EMBEDDED_IMAGE.sub(move_to_file, styles).encode()
    return folder
