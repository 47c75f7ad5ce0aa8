"""The server's puzzles. All that is fetched is kept, so that it is there offline."""

from __future__ import annotations

from kabe_rules.kinds.registry import KINDS, puzzle_type_of
from kabe_rules.model.errors import BadField
from kabe_rules.text.words import quoted
from kabe_web.model.codes import DAILY, is_code
from kabe_web.model.session import progress, record_name
from kabe_web.platform import api, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PAGE_SIZE = 200
MOST_PUZZLES = 100_000
OPENING_SIZE = 8
"""Enough entries to reach past the example and the demos."""

_counted: set[str] = set()
_listings: dict[str, list[dict[str, Any]]] = {}
_level_starts: dict[str, int] = {}
"""The first code to solve, by 'KIND/LEVEL'."""


def progress_of(kind: str, code: str) -> str:
    """'solved', 'started' or ''."""
    return progress(storage.load(record_name(kind, code)))


def total(kind: str) -> int:
    """The number of puzzles when the server last said, or else 0."""
    number = storage.load(f"total:{kind}")
    return number if isinstance(number, int) and 0 < number < MOST_PUZZLES else 0


def next_code(kind: str, code: str | None, level: str | None) -> str | None:
    """The first unsolved puzzle after this one, going round; the finished example does not count.

    After a puzzle from outside the catalogue comes one of its level, once `find_level` has found that.
    """
    count = total(kind)
    here = int(code) if code is not None and code.isdigit() else _level_starts.get(f"{kind}/{level}", 1) - 1
    for number in [*range(here + 1, count), *range(1, min(here, count))]:
        if progress_of(kind, str(number)) != "solved":
            return str(number)
    return None


async def opening(kind: str) -> dict[str, Any]:
    """The puzzle that a newcomer starts with. Raises ApiError, as do those below."""
    entries = await _page(kind, 1, OPENING_SIZE)
    return _first_to_solve(entries) or entries[-1]


async def find_level(kind: str, level: str) -> None:
    if f"{kind}/{level}" not in _level_starts:
        reply = await api.get_kept(f"{_path(kind, 1, OPENING_SIZE)}&level={level}")
        first = _first_to_solve(reply["puzzles"])
        _level_starts[f"{kind}/{level}"] = int(first["code"]) if first else 1


async def count(kind: str) -> int:
    if kind not in _counted:
        await _page(kind, 1, OPENING_SIZE)
    return total(kind)


async def find(kind: str, code: str) -> dict[str, Any]:
    """Raises BadField for a code that cannot exist."""
    title = puzzle_type_of(kind).title
    if not is_code(code):
        raise BadField(f"{quoted(code)} is not the code of a {title} puzzle")
    if not code.isdigit():
        return dict(await api.get_kept(f"daily/{kind}" if code == DAILY else f"puzzles/{kind}/{code}"))
    number = int(code)
    if number >= total(kind) and number >= await count(kind):
        raise BadField(f"{title} codes run from 0 to {total(kind) - 1}, so there is no puzzle {number}")
    try:
        return dict(await api.get_kept(f"puzzles/{kind}/{number}"))
    except api.ApiError as error:
        kept = await _recall(kind, number) if error.may_pass else None
        if kept is None:
            raise
        return kept


async def entries(kind: str) -> list[dict[str, Any]]:
    if kind not in _listings:
        found = await _page(kind, 1, PAGE_SIZE)
        for page in _page_numbers(kind)[1:]:
            found += await _page(kind, page, PAGE_SIZE)
        _listings[kind] = found
    return _listings[kind]


async def keep_for_offline() -> None:
    """Fetch every puzzle, unless this browser has as many already."""
    for kind in KINDS:
        if storage.load(f"kept:{kind}") != await count(kind):
            for page in _page_numbers(kind):
                await api.prefetch(_path(kind, page, PAGE_SIZE))
            storage.save(f"kept:{kind}", total(kind))


async def _page(kind: str, page: int, size: int) -> list[dict[str, Any]]:
    reply = await api.get_kept(_path(kind, page, size))
    _counted.add(kind)
    storage.save(f"total:{kind}", reply["total"])
    return list(reply["puzzles"])


async def _recall(kind: str, number: int) -> dict[str, Any] | None:
    for size in (OPENING_SIZE, PAGE_SIZE):
        reply = await api.recall(_path(kind, number // size + 1, size))
        if reply and number % size < len(reply["puzzles"]):
            return dict(reply["puzzles"][number % size])
    return None


def _first_to_solve(entries: list[dict[str, Any]]) -> dict[str, Any] | None:
    """The first that is neither the finished example nor a demo."""
    return next((entry for entry in entries if entry["code"] != "0" and not entry["demo"]), None)


def _page_numbers(kind: str) -> range:
    return range(1, (total(kind) + PAGE_SIZE - 1) // PAGE_SIZE + 1)


def _path(kind: str, page: int, size: int) -> str:
    return f"puzzles?kind={kind}&page={page}&page_size={size}"
