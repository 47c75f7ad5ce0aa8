"""Putting the Flask application together."""

import threading

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from werkzeug.middleware.proxy_fix import ProxyFix

from kabe_server.http import openapi, problems
from kabe_server.http.middleware import headers, rate_limits, tracing
from kabe_server.http.routes import (
    boards,
    engine,
    health,
    jobs,
    learning,
    links,
    pages,
    puzzles,
    scan,
    setting,
)
from kabe_server.services import WebServices


class JsonProvider(DefaultJSONProvider):
    """Keeps a reply's fields in the order in which they were written, which reads better."""

    sort_keys = False


def create_app(services: WebServices, *, build_page: bool = False) -> Flask:
    """Make the application. The caller closes `services`.

    With `build_page`, the page is built now, in the background, and not at its first request. The
    caller must then call `stop_precompiling` before it exits.
    """
    settings = services.settings
    app = Flask(__name__, static_folder=None)
    app.json = JsonProvider(app)
    app.url_map.merge_slashes = False  # 404, not a redirect in HTML
    app.extensions["kabe"] = services
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]

    tracing.install(app, services)
    headers.install(app, settings)
    rate_limits.install(app, settings)
    openapi.install(
        app,
        [
            module.blueprint
            for module in (boards, engine, learning, setting, scan, puzzles, links, jobs, health)
        ],
    )
    problems.install(app)
    page = pages.install(app, settings)
    if build_page:
        threading.Thread(target=page.load, name="page", daemon=True).start()
    return app
