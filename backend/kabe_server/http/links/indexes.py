"""The Atom feed of a kind's daily puzzles, and the sitemap."""

from collections.abc import Iterable, Sequence
from itertools import islice
from xml.etree.ElementTree import Element, SubElement, tostring

from markupsafe import Markup

from kabe_rules.kinds.registry import kind_name
from kabe_server.catalogue import Entry
from kabe_server.http.links.addresses import Site

MOST_IN_SITEMAP = 50_000
"""The sitemap protocol allows no more addresses in one file."""
CONTENT = Markup('<p><a href="{}"><img src="{}" alt="{}" width="400"></a></p><p>{}</p>')


def atom_feed(site: Site, kind: str, dailies: Sequence[Entry]) -> bytes:
    """Write the feed of these daily puzzles, of which the newest is first."""
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": site.language})
    title = site.say("links.feed", site=site.name, kind=kind_name(kind))
    _add_texts(feed, id=site.feed(kind), title=title, updated=_midnight(dailies[0]))
    _add_texts(SubElement(feed, "author"), name=site.name)
    SubElement(feed, "link", rel="self", href=site.feed(kind))
    SubElement(feed, "link", href=f"{site.address}/")
    for daily in dailies:
        entry, link, words = SubElement(feed, "entry"), site.preview(daily), site.description(daily)
        _add_texts(entry, id=link, title=site.title(daily), updated=_midnight(daily), summary=words)
        if author := daily.credit.get("author"):
            _add_texts(SubElement(entry, "author"), name=author)
        SubElement(entry, "link", href=link)
        content = CONTENT.format(link, site.picture(daily), site.say("links.picture"), words)
        SubElement(entry, "content", type="html").text = str(content)
    return bytes(tostring(feed, "utf-8", xml_declaration=True))


def sitemap(site: Site, entries: Iterable[Entry]) -> bytes:
    addresses = Element("urlset", xmlns="http://www.sitemaps.org/schemas/sitemap/0.9")
    for address in [f"{site.address}/", *map(site.preview, islice(entries, MOST_IN_SITEMAP - 1))]:
        _add_texts(SubElement(addresses, "url"), loc=address)
    return bytes(tostring(addresses, "utf-8", xml_declaration=True))


def _add_texts(parent: Element, **texts: str) -> None:
    for name, text in texts.items():
        SubElement(parent, name).text = text


def _midnight(daily: Entry) -> str:
    return f"{daily.code}T00:00:00Z"
