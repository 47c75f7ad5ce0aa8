"""The routes that other sites read: pictures, link previews, oEmbed, feeds and the sitemap."""

import re
from functools import lru_cache, partial
from typing import Any

from flask import Response, jsonify, request

from kabe_rules import KINDS, Puzzle
from kabe_rules.formats.svg import render_svg
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server import catalogue
from kabe_server.catalogue import Entry
from kabe_server.errors import NotFound
from kabe_server.export.png import render_png
from kabe_server.http.language import reply_language
from kabe_server.http.links import indexes, preview
from kabe_server.http.links.addresses import Site
from kabe_server.http.openapi import CODE, KIND, LANG, new_blueprint
from kabe_server.http.routes.context import TODAY, engine_limits, known_kind, services, shared_entry
from kabe_server.http.schemas import replies
from kabe_server.http.schemas.requests import OembedQuery
from kabe_server.workers import engine

TEXT, BINARY = {"type": "string"}, {"type": "string", "format": "binary"}
FEED_DAYS = 30
PICTURES_KEPT = 512
MINUTES, WEEK = 300, 7 * 24 * 3600
"""How many seconds a reply may be cached if it changes with the day, and if its code fixes it."""

blueprint = new_blueprint("links", "Pictures, link previews and feeds. Here `daily` is a code too.")


@blueprint.get("/puzzles/<kind>/<code>/image.png", parameters=[KIND, CODE])
@blueprint.response(200, BINARY, content_type="image/png")
def png(kind: str, code: str) -> Response:
    """Get a puzzle's picture as a PNG, with no marks"""
    return _cached(Response(_png(shared_entry(kind, code).puzzle), mimetype="image/png"), code)


@blueprint.get("/puzzles/<kind>/<code>/image.svg", parameters=[KIND, CODE])
@blueprint.response(200, TEXT, content_type="image/svg+xml")
def svg(kind: str, code: str) -> Response:
    """Get a puzzle's picture as an SVG, with no marks"""
    return _cached(Response(render_svg(shared_entry(kind, code).puzzle), mimetype="image/svg+xml"), code)


@blueprint.get("/p/<kind>/<code>", parameters=[KIND, CODE, LANG])
@blueprint.response(200, TEXT, content_type="text/html")
def preview_page(kind: str, code: str) -> Response:
    """Get a page with Open Graph tags, which opens the puzzle"""
    page = preview.preview_page(_site(), shared_entry(kind, code))
    return _cached(Response(page, headers={"Content-Security-Policy": preview.CONTENT_POLICY}))


@blueprint.get("/oembed")
@blueprint.arguments(OembedQuery(), location="query")
@blueprint.response(200, replies.Oembed)
def oembed(fields: dict[str, Any]) -> Response:
    """Get the frame that embeds one of this site's /p/ addresses"""
    site = _site()
    path = re.split("[?#]", fields["url"])[0].partition("://")[2]
    match = re.fullmatch(rf"{re.escape(site.address.partition('://')[2])}/p/([^/]+)/([^/]+)", path)
    if not match:
        raise NotFound(Message("http.not-our-address", value=quoted(fields["url"]), site=site.address))
    entry = shared_entry(*match.groups())
    return _cached(jsonify(preview.oembed(site, entry, fields.get("maxwidth"), fields.get("maxheight"))))


@blueprint.get("/feeds/<kind>.atom", parameters=[KIND, LANG])
@blueprint.response(200, TEXT, content_type="application/atom+xml")
def feed(kind: str) -> Response:
    """Get the last 30 daily puzzles as an Atom feed"""
    content = indexes.atom_feed(_site(), kind, _dailies(known_kind(kind), FEED_DAYS))
    return _cached(Response(content, mimetype="application/atom+xml"))


@blueprint.get("/sitemap.xml")
@blueprint.response(200, TEXT, content_type="application/xml")
def sitemap() -> Response:
    """List every puzzle's /p/ address for search engines"""
    entries = [entry for source in (catalogue.entries, _dailies) for kind in KINDS for entry in source(kind)]
    entries += services().collections.listed()
    return _cached(Response(indexes.sitemap(_site(), entries), mimetype="application/xml"))


@blueprint.get("/robots.txt")
@blueprint.response(200, TEXT, content_type="text/plain")
def robots() -> Response:
    """Tell search engines where the sitemap is"""
    text = f"User-agent: *\nDisallow: /embed/\nSitemap: {_site().address}/sitemap.xml\n"
    return _cached(Response(text, mimetype="text/plain"))


def _site() -> Site:
    """Name the site by its setting, or else by the socket that it listens on. A client chooses `Host`."""
    settings = services().settings
    host, port = request.environ["SERVER_NAME"], request.environ["SERVER_PORT"]
    host = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    own_address = f"http://{host}" if port == "80" else f"http://{host}:{port}"
    return Site(settings.public_url or own_address, settings.site_name, reply_language())


def _dailies(kind: str, most: int | None = None) -> list[Entry]:
    calendar = services().calendars[kind]
    return [calendar.entry(day) for day in calendar.days()[::-1][:most]]


@lru_cache(PICTURES_KEPT)
def _png(puzzle: Puzzle) -> bytes:
    """Draw in an engine process, where the time is shared between clients like any other."""
    draw = partial(render_png, longest_side=preview.PICTURE_SIDE)
    return engine.call(services().pool, draw, puzzle, **engine_limits(services().settings.max_time_limit))


def _cached(reply: Response, code: str = TODAY) -> Response:
    reply.headers["Cache-Control"] = f"public, max-age={MINUTES if code == TODAY else WEEK}"
    reply.add_etag()
    reply.make_conditional(request)
    return reply
