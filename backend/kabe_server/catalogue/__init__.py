"""The puzzles that ship with Kabe.

Each data file is JSON Lines: a header with the format's version, then an entry on each line. An
entry's code is its place in the file, from 0, so the files only ever grow at the end.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from kabe_rules import KINDS, Board, Puzzle, read

DATA = Path(__file__).parent / "data"
HEADER = {"format": "kabe-catalogue", "version": 1}


@dataclass(frozen=True)
class Entry:
    """A puzzle that the site offers under a code, from the catalogue or as a daily puzzle."""

    kind: str
    code: str
    level: str
    puzzle: Puzzle
    demo: bool = False
    score: float | None = None
    board: Board | None = None
    """The solved board. Only the finished example, code 0, has one."""

    def to_dict(self) -> dict[str, Any]:
        """Give the entry in the API's shape."""
        return dict(self._shape)

    @cached_property
    def _shape(self) -> dict[str, Any]:
        shape = {"kind": self.kind, "code": self.code, "level": self.level, "score": self.score}
        board = {"board": self.puzzle.board_to_dict(self.board)} if self.board else {}
        return {**shape, "demo": self.demo, "puzzle": self.puzzle.to_dict(), **board}


def entries(kind: str) -> Sequence[Entry]:
    """Give a kind's catalogue by code: the finished example, the demos, then from easy to hard."""
    return _shipped(kind, is_reserve=False)


def reserve(kind: str) -> Sequence[Entry]:
    """Give the spare puzzles outside the catalogue, which serve on days that have no generated one."""
    return _shipped(kind, is_reserve=True)


def find(kind: str, code: str) -> Entry | None:
    return _by_code(kind).get(code) if kind in KINDS else None


def data_file(kind: str, is_reserve: bool, folder: Path = DATA) -> Path:
    return folder / (f"{kind}-reserve.jsonl" if is_reserve else f"{kind}.jsonl")


def load(kind: str, path: Path) -> tuple[Entry, ...]:
    """Read a data file. Raises ValueError if its format has another version."""
    header, *rows = map(json.loads, path.read_text("utf-8").splitlines())
    if header != HEADER:
        raise ValueError(f"{path.name} has the header {header}, and this version of Kabe reads {HEADER}")
    return tuple(_entry(kind, str(code), row) for code, row in enumerate(rows))


@cache
def _shipped(kind: str, is_reserve: bool) -> tuple[Entry, ...]:
    return load(kind, data_file(kind, is_reserve))


@cache
def _by_code(kind: str) -> dict[str, Entry]:
    return {entry.code: entry for entry in entries(kind)}


def _entry(kind: str, code: str, row: dict[str, Any]) -> Entry:
    puzzle = read(row["puzzle"], kind)
    board = puzzle.board_from_dict(row["board"]) if "board" in row else None
    return Entry(kind, code, row["level"], puzzle, row.get("demo", False), row["score"], board)
