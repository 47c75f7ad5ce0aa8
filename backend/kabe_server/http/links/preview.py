"""A puzzle's page for link previews, and its oEmbed reply."""

import base64
import hashlib
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from kabe_rules.text.catalogue import ENGLISH
from kabe_server.catalogue import Entry
from kabe_server.http.links.addresses import Site

PICTURE_SIDE = 1200
EMBED_WIDTH, EMBED_HEIGHT = 480, 680
SCRIPT = 'location.replace(document.getElementById("play").href)'
"""A crawler runs no script, and so reads the tags. A person goes straight on to the puzzle."""
STYLE = "body{margin:2rem;font-family:sans-serif;text-align:center}img{width:min(100%,28rem)}"

_template = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(
    files(__package__).joinpath("preview.html").read_text("utf-8")
)


def _source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


CONTENT_POLICY = (
    f"default-src 'none'; script-src {_source(SCRIPT)}; style-src {_source(STYLE)}; img-src 'self'; "
    "base-uri 'none'; frame-ancestors 'none'; form-action 'none'"
)


def preview_page(site: Site, entry: Entry) -> str:
    query = "" if site.language == ENGLISH else f"?lang={site.language}"
    return _template.render(
        site=site,
        entry=entry,
        play=f"../../{query}#/{entry.kind}/{entry.code}",
        oembed=f"{site.address}/oembed?{urlencode({'url': site.preview(entry)})}",
        script=Markup(SCRIPT),
        style=Markup(STYLE),
    )


def oembed(site: Site, entry: Entry, most_width: int | None, most_height: int | None) -> dict[str, Any]:
    """Describe the puzzle as a frame to play in, as oEmbed 1.0 describes a `rich` resource."""
    width, height = (
        min(EMBED_WIDTH, most_width or EMBED_WIDTH),
        min(EMBED_HEIGHT, most_height or EMBED_HEIGHT),
    )
    frame = Markup(
        '<iframe src="{}" title="{}" width="{}" height="{}" style="border:0;max-width:100%"></iframe>'
    )
    author = entry.credit.get("author")
    return {
        "version": "1.0",
        "type": "rich",
        "title": site.title(entry),
        **({"author_name": author} if author else {}),
        "provider_name": site.name,
        "provider_url": f"{site.address}/",
        "html": str(frame.format(site.embed(entry), site.title(entry), width, height)),
        "width": width,
        "height": height,
    }
