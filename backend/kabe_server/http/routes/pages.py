"""The routes of the page at `/` and `/embed/`, and of the API's reference at `/docs`."""

from flask import Flask, Response
from werkzeug.routing import PathConverter

from kabe_server.export.site import build_site
from kabe_server.export.site.build import DEEP_EMBED, EMBED
from kabe_server.http.middleware.headers import framable
from kabe_server.http.reference import build_docs
from kabe_server.http.routes.context import shared_entry
from kabe_server.http.static_files import StaticFolder
from kabe_server.settings import Settings


class FileName(PathConverter):
    """Matches a path with an extension. If any path matched, a route's wrong method would be a 404."""

    regex = r"[^/].*\.[a-z0-9]+"


def install(app: Flask, settings: Settings) -> StaticFolder:
    """Add the routes, and give the page's folder so that the caller can build it early."""
    page, docs = StaticFolder(lambda: build_site(branding=settings.branding)), StaticFolder(build_docs)

    def embed_puzzle(kind: str, code: str) -> Response:
        shared_entry(kind, code)
        return framable(page.reply(DEEP_EMBED), settings)

    app.url_map.converters["file"] = FileName
    app.add_url_rule("/", "page", lambda: page.reply("index.html"))
    app.add_url_rule("/<file:name>", "page_file", page.reply)
    app.add_url_rule("/embed/", "embed", lambda: framable(page.reply(EMBED), settings))
    app.add_url_rule("/embed/<kind>/<code>", "embed_puzzle", embed_puzzle)
    app.add_url_rule("/docs", "docs", lambda: docs.reply("index.html"))
    app.add_url_rule("/docs/<name>", "docs_file", docs.reply)
    return page
