"""The routes of the page at `/`, and of the API's reference at `/docs`."""

from flask import Flask
from werkzeug.routing import PathConverter

from kabe_server.export.site import build_site
from kabe_server.http.reference import build_docs
from kabe_server.http.static_files import StaticFolder


class FileName(PathConverter):
    """Matches a path with an extension. If any path matched, a route's wrong method would be a 404."""

    regex = r"[^/].*\.[a-z0-9]+"


def install(app: Flask) -> StaticFolder:
    """Add the routes, and give the page's folder so that the caller can build it early."""
    page, docs = StaticFolder(build_site), StaticFolder(build_docs)
    app.url_map.converters["file"] = FileName
    app.add_url_rule("/", "page", lambda: page.reply("index.html"))
    app.add_url_rule("/<file:name>", "page_file", page.reply)
    app.add_url_rule("/docs", "docs", lambda: docs.reply("index.html"))
    app.add_url_rule("/docs/<name>", "docs_file", docs.reply)
    return page
