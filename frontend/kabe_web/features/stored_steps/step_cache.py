"""The stored steps, in the browser's Cache Storage.

They are not in `localStorage`, so they take none of the saved games' room and are no part of an export.
The cache may be blocked or full, which only means that steps are not stored.
"""

from __future__ import annotations

from browser import document, window

from kabe_web.features.stored_steps.entries import LARGEST_ENTRY, Entry, displaced_by
from kabe_web.platform import dates

CACHE = "kabe-steps-1"


async def find(puzzle: str) -> tuple[Entry, str] | None:
    """Return the puzzle's entry and its text, if they are stored."""
    try:
        cache = await window.caches.open(CACHE)
        stored = await _entries()
        entries = [entry for entry in stored if entry.puzzle == puzzle]
        if not entries:
            return None
        reply = await cache.match(_url(entries[-1]))
        text = str(await reply.text())
    except Exception:  # no cache, or another tab has just replaced the entry
        return None
    return entries[-1], text


async def store(puzzle: str, language: str, is_whole: bool, text: str) -> None:
    """Store the text as the most recently used, and drop what no longer fits."""
    entry = Entry(puzzle, language, is_whole, window.Blob.new([text]).size, dates.now())
    if entry.size > LARGEST_ENTRY:
        return
    try:
        cache = await window.caches.open(CACHE)
        await cache.put(_url(entry), window.Response.new(text))
        stored = await _entries()
        for dropped in displaced_by(entry, stored):
            await cache.delete(_url(dropped))
    except Exception:  # full, or no cache
        return


async def _entries() -> list[Entry]:
    cache = await window.caches.open(CACHE)
    requests = await cache.keys()
    entries = [Entry.of_key(str(request.url).rpartition("/")[2]) for request in requests]
    return [entry for entry in entries if entry is not None]


def _url(entry: Entry) -> str:
    return str(window.URL.new(f"/steps/{entry.key}", document.baseURI).href)
