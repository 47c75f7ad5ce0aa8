"""The server's puzzles. Everything that is fetched is cached, so that it is there offline."""

from __future__ import annotations

from kabe_rules.kinds.registry import KINDS, kind_name
from kabe_rules.model.errors import BadField
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_web.model.codes import DAILY, is_code
from kabe_web.model.saved_games import load_game, progress, record_name
from kabe_web.platform import api

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.platform.storage import Storage


EXAMPLE = "0"
"""The code of the finished example."""
PAGE_SIZE = 200
MOST_PUZZLES = 100_000
SHORT_PAGE_SIZE = 8
"""This many entries reach past the finished example and the demos, to the first puzzle to solve."""


class Catalogue:
    """The page's view of the catalogue. Its coroutines raise ApiError if the server and the cache fail."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._listings: dict[str, list[dict[str, Any]]] = {}
        self._suggested: dict[str, list[str]] = {}
        """For each kind, the codes to offer, easiest first. A reply cached by an older page has none."""
        self._level_starts: dict[str, str | None] = {}
        """The first code to solve at each level, by 'KIND/LEVEL'."""

    def progress_of(self, kind: str, code: str) -> str:
        """Return how far the player has got with a puzzle: 'solved', 'started' or ''."""
        return progress(load_game(self._storage, record_name(kind, code)))

    def total(self, kind: str) -> int:
        """Return the number of puzzles that the server last reported, or 0 if it never has."""
        number = self._storage.load(f"total:{kind}")
        return number if isinstance(number, int) and 0 < number < MOST_PUZZLES else 0

    def next_code(self, kind: str, code: str | None, level: str | None) -> str | None:
        """Return the first unsolved puzzle after this one, going round those that the server suggests.

        After a puzzle that is not among them comes one of its level, once `find_level` has found that.
        """
        codes = self._suggested.get(kind) or [str(number) for number in range(1, self.total(kind))]
        first = code if code in codes else self._level_starts.get(f"{kind}/{level}")
        here = codes.index(first) if first in codes and code != EXAMPLE else 0
        for other in codes[here:] + codes[:here]:
            if other != code and self.progress_of(kind, other) != "solved":
                return other
        return None

    def is_suggested(self, kind: str, code: str | None) -> bool:
        return code in self._suggested.get(kind, ())

    async def first_puzzle(self, kind: str) -> dict[str, Any]:
        """Return the entry that a newcomer starts with."""
        entries = await self._page(kind, 1, SHORT_PAGE_SIZE)
        return _first_to_solve(entries) or entries[-1]

    async def find_level(self, kind: str, level: str) -> None:
        """Learn where a level starts, for `next_code`."""
        if f"{kind}/{level}" not in self._level_starts:
            reply = await api.get_cached(f"{_path(kind, 1, SHORT_PAGE_SIZE)}&level={level}")
            self._level_starts[f"{kind}/{level}"] = next(iter(reply.get("suggested", ())), None)

    async def count(self, kind: str) -> int:
        """Return the number of puzzles, asking the server once in each visit."""
        if kind not in self._suggested:
            await self._page(kind, 1, SHORT_PAGE_SIZE)
        return self.total(kind)

    async def find(self, kind: str, code: str) -> dict[str, Any]:
        """Return the entry with this code. Raises BadField for a code that cannot exist."""
        name = kind_name(kind)
        if not is_code(code):
            raise BadField(Message("page.catalogue.bad-code", code=quoted(code), kind=name))
        if not code.isdigit():
            return dict(await api.get_cached(f"daily/{kind}" if code == DAILY else f"puzzles/{kind}/{code}"))
        number = int(code)
        if number >= self.total(kind) and number >= await self.count(kind):
            last = self.total(kind) - 1
            raise BadField(Message("page.catalogue.past-last", kind=name, last=last, code=number))
        try:
            return dict(await api.get_cached(f"puzzles/{kind}/{number}"))
        except api.ApiError as error:
            cached = await _entry_in_cached_page(kind, number) if error.is_temporary else None
            if cached is None:
                raise
            return cached

    async def entries(self, kind: str) -> list[dict[str, Any]]:
        """Return the finished example and the demos, then the suggested puzzles in order, then the rest."""
        if kind not in self._listings:
            found = await self._page(kind, 1, PAGE_SIZE)
            for page in self._page_numbers(kind)[1:]:
                found += await self._page(kind, page, PAGE_SIZE)
            places = {code: place for place, code in enumerate(self._suggested[kind])}
            found.sort(
                key=lambda entry: -1 if _is_revealed(entry) else places.get(entry["code"], len(places))
            )
            self._listings[kind] = found
        return self._listings[kind]

    async def cache_all(self) -> None:
        """Fetch every puzzle for offline play, unless this browser has as many already."""
        for kind in KINDS:
            if self._storage.load(f"kept:{kind}") != await self.count(kind):
                for page in self._page_numbers(kind):
                    await api.prefetch(_path(kind, page, PAGE_SIZE))
                self._storage.save(f"kept:{kind}", self.total(kind))

    async def _page(self, kind: str, page: int, size: int) -> list[dict[str, Any]]:
        reply = await api.get_cached(_path(kind, page, size))
        self._suggested[kind] = reply.get("suggested", [])
        self._storage.save(f"total:{kind}", reply["total"])
        return list(reply["puzzles"])

    def _page_numbers(self, kind: str) -> range:
        return range(1, (self.total(kind) + PAGE_SIZE - 1) // PAGE_SIZE + 1)


async def _entry_in_cached_page(kind: str, number: int) -> dict[str, Any] | None:
    for size in (SHORT_PAGE_SIZE, PAGE_SIZE):
        reply = await api.cached_reply(_path(kind, number // size + 1, size))
        for entry in reply["puzzles"] if reply else ():
            if entry["code"] == str(number):
                return dict(entry)
    return None


def _first_to_solve(entries: list[dict[str, Any]]) -> dict[str, Any] | None:
    """Return the first entry that a newcomer can solve, and whose solution the page does not show."""
    return next(
        (entry for entry in entries if not _is_revealed(entry) and entry.get("small_steps", True)), None
    )


def _is_revealed(entry: dict[str, Any]) -> bool:
    return bool(entry["code"] == EXAMPLE or entry["demo"])


def _path(kind: str, page: int, size: int) -> str:
    return f"puzzles?kind={kind}&page={page}&page_size={size}"
